/** What a job's input events cost with no looking: the time from each until the program is ready for the next. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Method } from '../../native/protocol.ts';
import type { Desktop } from '../../src/core/ports.ts';
import { isAtWork, isHelper, processesUnder } from '../processes.ts';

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

/** Gives the time at which the rest began. */
async function cameToRest(processes: number[]): Promise<number> {
  const began = performance.now();
  let since = began;
  while (performance.now() - since < REST_MS && since - began < LONGEST_MS) {
    if (processes.some(isAtWork)) since = performance.now();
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
    // The desktop, its programs and their servers.
    const processes = processesUnder(process.pid, isHelper);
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
