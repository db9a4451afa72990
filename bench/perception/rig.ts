/** What the perception benchmark's measures share: a perceiver on a private desktop, and the baselines. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Session } from '../../e2e/perceive/session.ts';
import type { WindowInfo } from '../../native/protocol.ts';

const run = promisify(execFile);
/** Long enough for any of these programs to finish reacting, so that what is timed next is perception alone. */
const REACTION_MS = 500;

export const reaction = () => sleep(REACTION_MS);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function medianOf(rounds: number, measure: (round: number) => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let round = 0; round < rounds; round++) values.push(await measure(round));
  return median(values);
}

/** A walk of every node by pyatspi, without the time that Python takes to start. */
export async function fullWalk({ desktop }: Session, { pid }: WindowInfo): Promise<{ ms: number; nodes: number }> {
  const script = join(import.meta.dirname, '../tree/pyatspi_read.py');
  const { stdout } = await run('/usr/bin/python3', [script, String(pid), 'all'], {
    env: desktop.env,
    timeout: 180_000,
  });
  return JSON.parse(stdout);
}

/** The `tesseract` command on the whole window at twice its size. Capture and enlarging are left out. */
export async function wholeWindowOcr({ desktop }: Session, { bounds }: WindowInfo): Promise<number> {
  const file = join(desktop.folder, 'whole.png');
  const crop = `${bounds.width}x${bounds.height}+${bounds.x}+${bounds.y}`;
  await run('import', ['-window', 'root', '-crop', crop, '-resize', '200%', file], { env: desktop.env });
  return timed(() => run('tesseract', [file, '-', '--psm', '11'], { env: { ...desktop.env, OMP_THREAD_LIMIT: '1' } }));
}

export const ms = (value: number) => (value < 10 ? value.toFixed(1) : String(Math.round(value)));
export const times = (ratio: number) => `${ratio < 10 ? ratio.toFixed(1) : Math.round(ratio)}×`;

export function printTable(title: string, head: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]) => `| ${cells.join(' | ')} |`;
  console.log(
    [`\n### ${title}\n`, line(head), line(head.map((_, at) => (at ? '--:' : '---'))), ...rows.map(line)].join('\n'),
  );
}
