import { difference } from '../effect/diff.ts';
import type { Outcome, Turn } from '../turn.ts';

/** One `wait`. The loop has a budget of them, so that a page that never loads is given up on. */
const WAIT_MS = 3000;

/** Ends as soon as the screen has changed and is not loading. */
export async function wait(turn: Turn): Promise<Outcome> {
  const before = turn.snapshot;
  await turn.until(async () => {
    // A narrower look than the last would itself seem a change.
    const now = await turn.look({ reach: before.reach });
    return !now.loading && (before.loading || difference(before, now).changes.length > 0);
  }, WAIT_MS);
  return {};
}
