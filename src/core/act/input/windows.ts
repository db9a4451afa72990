import type { WindowInfo } from '../../../../native/protocol.ts';
import { Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';

/** The target itself, or a menu or list that hangs from it. */
export function isPartOf(window: WindowInfo | undefined, target: WindowInfo): boolean {
  if (!window) return false;
  return (
    window.id === target.id || (window.kind === 'popup' && (window.owner === target.id || window.pid === target.pid))
  );
}

export async function hasKeyboard(turn: Turn, focused: number | null): Promise<boolean> {
  if (focused === turn.window.id) return true;
  const { windows } = await turn.ask('windows', {});
  return isPartOf(
    windows.find(({ id }) => id === focused),
    turn.window,
  );
}

/** Brings the target to the front and gives it the keyboard. */
export async function raise(turn: Turn): Promise<void> {
  const target = turn.window;
  const { windows } = await turn.ask('windows', {});
  if (!windows.some(({ id }) => id === target.id)) throw new Refused('stale', 'The window has closed.');
  const front = windows.find(({ focused }) => focused);
  if (front && front.pid !== target.pid) turn.borrowedFrom ??= front;
  await turn.send('window', { window: target.id, op: 'raise' });
  const raised = await turn.until(async () => hasKeyboard(turn, (await turn.ask('focused', {})).window));
  if (!raised)
    throw new Refused('focus', `${target.app} did not take the keyboard: close what holds it and try again.`);
}
