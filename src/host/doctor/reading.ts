/** The primitives that change nothing, tried on the user's own windows. */
import { HelperError, type Result, type WindowInfo } from '../../../native/protocol.ts';
import { centre } from '../../core/geometry.ts';
import type { Desktop } from '../../core/ports.ts';
import { count } from '../../core/run/format.ts';
import type { Findings } from './finding.ts';

export const TREE_BUDGET = { scope: 'visible', maxNodes: 2000, budgetMs: 3000 } as const;
/** Enough of a window to hold some text, and quick to read. */
const OCR_SAMPLE_ROWS = 160;

function greySample({ parts: [part], pixels }: Result<'capture'>) {
  const width = part?.width ?? 0;
  const height = Math.min(part?.height ?? 0, OCR_SAMPLE_ROWS);
  const grey = new Uint8Array(width * height).map((_, index) => pixels[index * 4 + 1] ?? 0);
  return { width, height, pixels: grey, rects: [{ x: 0, y: 0, width, height }] };
}

export async function tryDesktop(desktop: Desktop, findings: Findings): Promise<void> {
  const call = desktop.call.bind(desktop);
  await findings.attempt('displays', async () => {
    const { displays } = await call('displays', {});
    return displays.map(({ bounds, scale }) => `${bounds.width}×${bounds.height} at scale ${scale}`).join(', ');
  });
  await findings.attempt('apps', async () => count((await call('apps', {})).apps.length, 'app'));
  await findings.attempt('windows', async () => count((await call('windows', {})).windows.length, 'window'));
  await findings.attempt('focus', async () =>
    (await call('focused', {})).window === null ? 'nothing has it' : 'found',
  );
  await findings.attempt('pointer', async () => {
    const { userIdleMs } = await call('pointer', {});
    return `read, ${userIdleMs === null ? 'without' : 'with'} the time since your last input`;
  });
  await findings.attempt('user input', async () => {
    await call('watchInput', { on: true });
    await call('watchInput', { on: false });
    return 'can be watched';
  });
  const recording = async () => {
    await call('recordInput', { on: true });
    await call('recordInput', { on: false });
    return `a job can be shown: ${desktop.platform === 'darwin' ? 'the event tap' : 'the RECORD extension'} starts`;
  };
  // Only teaching needs it.
  await findings.attempt('recording', recording, 'warning');
  await findings.attempt('launch', async () => {
    await call('launch', { app: crypto.randomUUID() }).catch((error: unknown) => {
      if (!(error instanceof HelperError && error.code === 'not-found')) throw error;
    });
    return 'installed apps can be searched; none was started';
  });
  if (desktop.platform !== 'darwin') return;
  const consent = async () =>
    `for Finder: ${(await call('automation', { appId: 'com.apple.finder', ask: false })).consent}`;
  await findings.attempt('Automation consent', consent, 'warning');
}

/** One app can fail these on a sound machine, so they only warn. */
export async function tryWindow(desktop: Desktop, target: WindowInfo, findings: Findings): Promise<void> {
  const call = desktop.call.bind(desktop);
  const attempt = (name: string, work: () => Promise<string>) => findings.attempt(name, work, 'warning');
  const window = target.id;
  await attempt('tree', async () => {
    const { roots, nodes } = await call('tree', { window, ...TREE_BUDGET });
    await call('nodes', { handles: roots, deep: false, ...TREE_BUDGET });
    await call('release', { handles: nodes.map((node) => node.handle) });
    return `${count(nodes.length, 'node')} in ${target.app}`;
  });
  await attempt('hit test', async () =>
    (await call('hitTest', { window, ...centre(target.bounds) })).node ? 'found a node' : 'found no node',
  );
  await attempt('events', async () => {
    const { damage } = await call('watch', { window });
    await call('watch', { window: null });
    return damage ? 'tree and pixels' : 'tree only';
  });
  await attempt('capture and OCR', async () => {
    const capture = await call('capture', { window, rects: null });
    const { results } = await call('recognize', { ...greySample(capture), layout: 'block', languages: ['en'] });
    return `${capture.pixels.length / 4} pixels, ${count(results.flat().length, 'line')} read at the top`;
  });
}
