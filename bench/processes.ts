/** Which processes a benchmark has started, and how busy they are. */
import { readdirSync, readFileSync } from 'node:fs';

/** Nothing, for a process or a thread that has just ended. */
function orGone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const threadsOf = (pid: number) =>
  orGone(() => readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`));
const wordsIn = (path: string) => orGone(() => readFileSync(path, 'utf8').split(/[ \0]/).filter(Boolean));

export const isHelper = (pid: number) => wordsIn(`/proc/${pid}/cmdline`).some((word) => word.includes('helper-linux'));

/** One that `skips` names is left out with all that it started. */
export function processesUnder(pid: number, skips = (_pid: number) => false): number[] {
  return threadsOf(pid)
    .flatMap((thread) => wordsIn(`${thread}/children`).map(Number))
    .filter((child) => !skips(child))
    .flatMap((child) => [child, ...processesUnder(child, skips)]);
}

export const isAtWork = (pid: number) =>
  threadsOf(pid).some((thread) =>
    orGone(() => [readFileSync(`${thread}/stat`, 'utf8')]).some((stat) => /\) [RD] /.test(stat)),
  );

/** The scheduler counts in nanoseconds, where `stat` counts in hundredths of a second. */
export function cpuMs(pid: number): number {
  return threadsOf(pid).reduce((sum, thread) => sum + Number(wordsIn(`${thread}/schedstat`)[0] ?? 0), 0) / 1e6;
}
