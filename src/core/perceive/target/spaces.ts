import type { WindowInfo } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';
import type { Desktop } from '../../ports.ts';
import { windowsNamed } from './naming.ts';

/** macOS lists only the windows of the Space in view, so an app with none may well be running, and have some. */
export async function requireOnThisSpace(
  desktop: Desktop,
  app: string,
  windows: WindowInfo[],
  signal: AbortSignal,
): Promise<void> {
  if (windowsNamed(app, windows).length > 0) return;
  const { apps } = await desktop.call('apps', {}, { signal });
  const running = apps.find(({ name, appId }) => [name, appId].some((own) => own.toLowerCase() === app.toLowerCase()));
  if (running) throw new Fault('usage', `${running.name} has no window on this Space: switch to it, then try again.`);
}
