/** What the perception benchmark's measures share: a perceiver on a private desktop, and the baselines. */
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Session } from '../../e2e/perceive/session.ts';
import type { WindowInfo } from '../../native/protocol.ts';
import type { Desktop } from '../../src/core/ports.ts';

const run = promisify(execFile);
/** Long enough for any of these programs to finish reacting, so that what is timed next is perception alone. */
const REACTION_MS = 350;

export const reaction = () => sleep(REACTION_MS);

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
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
export async function fullWalk(
  { desktop }: Pick<Session, 'desktop'>,
  { pid }: Pick<WindowInfo, 'pid'>,
): Promise<{ ms: number; nodes: number }> {
  const script = join(import.meta.dirname, '../tree/pyatspi_read.py');
  const { stdout } = await run('/usr/bin/python3', [script, String(pid), 'all'], {
    env: desktop.env,
    timeout: 180_000,
  });
  return JSON.parse(stdout);
}

/** The helper's own warm engine, given a capture of the window as it is, to find the lines by itself. */
export function wholeWindowOcr(helper: Desktop, { id }: WindowInfo): Promise<number> {
  return timed(async () => {
    const { parts, pixels: colours } = await helper.call('capture', { window: id, rects: null });
    const [{ width, height }] = parts;
    const pixels = new Uint8Array(width * height);
    for (let at = 0; at < pixels.length; at++) pixels[at] = colours[4 * at + 1];
    const request = { width, height, pixels, rects: [{ x: 0, y: 0, width, height }], languages: ['en'] };
    await helper.call('recognize', { ...request, layout: 'block' }, { timeoutMs: 120_000 });
  });
}

/** The one helper that this process has started. */
export function helperPid(): number {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, 'utf8').trim().split(' ');
  return Number(children.find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes('helper-linux')));
}

export const ms = (value: number) => (value < 10 ? value.toFixed(1) : String(Math.round(value)));
export const times = (ratio: number) => `${ratio < 10 ? ratio.toFixed(1) : Math.round(ratio)}×`;

export function printTable(title: string, head: string[], rows: (string | number)[][], method: string): void {
  const line = (cells: (string | number)[]) => `| ${cells.join(' | ')} |`;
  const rule = line(head.map((_, at) => (/^[\d-]/.test(String(rows[0]?.[at])) ? '--:' : '---')));
  console.log([`### ${title}\n`, line(head), rule, ...rows.map(line), `\n${method}\n`].join('\n'));
}
