import { setTimeout as sleep } from 'node:timers/promises';

const WITHIN_MS = 15_000;
const POLL_MS = 40;

/** Looks until something is found, and else throws `failure`. */
export async function until<T>(
  failure: string,
  look: () => Promise<T | undefined | false>,
  withinMs = WITHIN_MS,
): Promise<T> {
  for (const ends = Date.now() + withinMs; Date.now() < ends; await sleep(POLL_MS)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(failure);
}
