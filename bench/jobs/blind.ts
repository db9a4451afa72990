/** What a job's input events cost with no looking: the time from each until the program is ready for the next. */
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Method } from '../../native/protocol.ts';
import type { Desktop } from '../../src/core/ports.ts';

const MAY_OPEN: Method[] = ['perform', 'click', 'chord', 'launch', 'window'];
const INPUT: Method[] = [
  ...MAY_OPEN,
  ...(['setValue', 'focus', 'select', 'selectText', 'reveal', 'movePointer', 'drag', 'scroll', 'typeText'] as const),
];
/** A program is at rest once none of its threads has been found at work for this long. */
const REST_MS = 5;
/** One that plays or animates never is. */
const LONGEST_MS = 3000;
/** A window can come after a rest, as when a button is first shown pressed. */
const WINDOW_WITHIN_MS = 350;

/** Nothing, for a process or a thread that has just ended. */
function orGone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const threadsOf = (pid: string) =>
  orGone(() => readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`));
const wordsIn = (path: string) => orGone(() => readFileSync(path, 'utf8').split(/[ \0]/).filter(Boolean));
const isAtWork = (thread: string) =>
  orGone(() => [readFileSync(`${thread}/stat`, 'utf8')]).some((stat) => /\) [RD] /.test(stat));

/** The desktop, its programs and their servers: all that this process has started, but for Farthing's helper. */
function processesUnder(pid: string): string[] {
  return threadsOf(pid)
    .flatMap((thread) => wordsIn(`${thread}/children`))
    .filter((child) => !wordsIn(`/proc/${child}/cmdline`).some((word) => word.includes('helper-linux')))
    .flatMap((child) => [child, ...processesUnder(child)]);
}

/** Gives the time at which the rest began. */
async function cameToRest(processes: string[]): Promise<number> {
  const began = performance.now();
  let since = began;
  while (performance.now() - since < REST_MS && since - began < LONGEST_MS) {
    if (processes.some((pid) => threadsOf(pid).some(isAtWork))) since = performance.now();
    await sleep(1);
  }
  return since;
}

/** From now on each input event is held back until the program rests, and timed until it rests again. Looks are not timed. */
export function timeInput(desktop: Desktop): { ms: number; events: number } {
  const spent = { ms: 0, events: 0 };
  const call = desktop.call.bind(desktop);
  const windows = async () => (await call('windows', {})).windows.map(({ id, title }) => `${id} ${title}`).join();
  desktop.call = async (method, params, options) => {
    if (!INPUT.includes(method)) return call(method, params, options);
    const processes = processesUnder(String(process.pid));
    await cameToRest(processes);
    const sent = performance.now();
    const result = await call(method, params, options);
    let ready = await cameToRest(processes);
    let open = await windows();
    while (MAY_OPEN.includes(method) && performance.now() - ready < WINDOW_WITHIN_MS && ready - sent < LONGEST_MS) {
      await sleep(REST_MS);
      const now = await windows();
      if (now !== open) ready = await cameToRest(processes);
      open = now;
    }
    spent.ms += ready - sent;
    spent.events++;
    return result;
  };
  return spent;
}
