import { access, constants, mkdir } from 'node:fs/promises';
import { arch, release, type } from 'node:os';
import { PROTOCOL_VERSION, type Result } from '../../native/protocol.ts';
import { messageOf } from '../core/errors.ts';
import { centre } from '../core/geometry.ts';
import { count } from '../core/run/format.ts';
import type { Host } from './host.ts';
import { packageVersion } from './paths.ts';
import { FOLDER_MODE } from './storage/private-files.ts';

export interface Finding {
  name: string;
  /** `skipped`: there was nothing to try it on, or trying it would change something. */
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
  ms: number;
}

export interface Report {
  ok: boolean;
  version: string;
  system: string;
  home: string;
  checks: Finding[];
}

/** Enough of a window to hold some text, and quick to read. */
const OCR_SAMPLE_ROWS = 160;

function greySample({ parts: [part], pixels }: Result<'capture'>) {
  const width = part?.width ?? 0;
  const height = Math.min(part?.height ?? 0, OCR_SAMPLE_ROWS);
  const grey = new Uint8Array(width * height).map((_, index) => pixels[index * 4 + 1] ?? 0);
  return { width, height, pixels: grey, rects: [{ x: 0, y: 0, width, height }] };
}

type Try = (name: string, work: () => Promise<string>, otherwise?: Finding['status']) => Promise<void>;

/** Each primitive that changes nothing. Only counts are told, never a title or a label, so the report can be shared. */
async function tryPrimitives(host: Host, attempt: Try, findings: Finding[]): Promise<void> {
  const call = host.desktop.call.bind(host.desktop);
  const skip = (name: string, detail: string) => findings.push({ name, status: 'skipped', detail, ms: 0 });
  await attempt('displays', async () => {
    const { displays } = await call('displays', {});
    return displays.map(({ bounds, scale }) => `${bounds.width}×${bounds.height} at scale ${scale}`).join(', ');
  });
  await attempt('apps', async () => count((await call('apps', {})).apps.length, 'app'));
  await attempt('windows', async () => count((await call('windows', {})).windows.length, 'window'));
  await attempt('focus', async () => ((await call('focused', {})).window === null ? 'nothing has it' : 'found'));
  await attempt('pointer', async () => {
    const { x, y } = await call('pointer', {});
    await call('movePointer', { x, y });
    return 'read, and moved to where it is';
  });
  await attempt('user input', async () => {
    await call('watchInput', { on: true });
    await call('watchInput', { on: false });
    return 'can be watched';
  });
  skip('keys, clicks and actions', 'they would change your windows');

  const target = (await host.targets().catch(() => [])).find((window) => !window.minimized);
  if (!target) {
    skip('tree, events, capture and OCR', 'no window is open to try them on');
    return;
  }
  const window = target.id;
  const budget = { scope: 'visible', maxNodes: 2000, budgetMs: 3000 } as const;
  const onWindow: Try = (name, work) => attempt(name, work, 'warning');
  await onWindow('tree', async () => {
    const { roots, nodes } = await call('tree', { window, ...budget });
    await call('nodes', { handles: roots, deep: false, ...budget });
    await call('release', { handles: nodes.map((node) => node.handle) });
    return `${count(nodes.length, 'node')} in ${target.app}`;
  });
  await onWindow('hit test', async () =>
    (await call('hitTest', { window, ...centre(target.bounds) })).node ? 'found a node' : 'found no node',
  );
  await onWindow('events', async () => {
    const { damage } = await call('watch', { window });
    await call('watch', { window: null });
    return damage ? 'tree and pixels' : 'tree only';
  });
  await onWindow('capture and OCR', async () => {
    const capture = await call('capture', { window, rects: null });
    const { results } = await call('recognize', { ...greySample(capture), layout: 'block', languages: ['en'] });
    return `${capture.pixels.length / 4} pixels, ${count(results.flat().length, 'line')} read at the top`;
  });
}

/** Tries what Farthing needs on this machine, for a report fit for a bug. */
export async function examine(host: Host): Promise<Report> {
  const findings: Finding[] = [];
  const attempt: Try = async (name, work, otherwise = 'failed') => {
    const start = performance.now();
    const outcome = await work().then(
      (detail) => ({ status: 'ok' as const, detail }),
      (error) => ({ status: otherwise, detail: messageOf(error) }),
    );
    findings.push({ name, ...outcome, ms: Math.round(performance.now() - start) });
  };

  await attempt('helper', async () => {
    const { protocol } = await host.desktop.call('hello', {});
    if (protocol !== PROTOCOL_VERSION) throw new Error('The helper is from another version: run `npm run setup`.');
    return `protocol ${protocol}`;
  });
  for (const { id, ok, required, text } of await host.checks()) {
    if (id !== 'helper')
      findings.push({ name: id, status: ok ? 'ok' : required ? 'failed' : 'warning', detail: text, ms: 0 });
  }
  const ready = findings.every((finding) => finding.status !== 'failed');
  await attempt('storage', async () => {
    await mkdir(host.home, { recursive: true, mode: FOLDER_MODE });
    await access(host.home, constants.W_OK);
    return 'writable';
  });
  const settings = async () => {
    await host.settings.load();
    if (host.settings.problems.length > 0) throw new Error(host.settings.problems.join(' '));
    return 'read';
  };
  await attempt('settings', settings, 'warning');
  const model = async () => {
    if ((await host.encoder.state()).state === 'ready' && (await host.encoder.embed(['save']))) return 'loads';
    throw new Error('It is missing, so goals are matched by their words alone: run `farthing download`.');
  };
  await attempt('sentence model', model, 'warning');
  if (ready) await tryPrimitives(host, attempt, findings);

  return {
    ok: findings.every((finding) => finding.status !== 'failed'),
    version: packageVersion(),
    system: `${type()} ${release()} ${arch()}, Node ${process.versions.node}`,
    home: host.home,
    checks: findings,
  };
}
