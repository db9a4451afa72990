import type { Clock, Progress } from '../ports.ts';
import type { Activity } from './activity.ts';

/** How long a move may take to show any sign at all before it is taken to have done nothing. */
const FIRST_SIGN_MS = 400;
/** Two frames with no change, once tree and pixels have both spoken. */
const LEAST_QUIET_MS = 32;
/** With word from only one of them, the other may be on its way: Chromium holds tree updates back for up to 150 ms. */
const LAGGING_QUIET_MS = 200;
const MOST_QUIET_MS = 300;
/** What keeps changing for this long is an animation or a video. */
export const SETTLE_DEADLINE_MS = 2500;
/** A page that says it is loading gets this long, after which the snapshot says so and waiting is a move of its own. */
const LOADING_DEADLINE_MS = 10_000;
const TICK_MS = 4;
const LOADING_TICK_MS = 50;

export interface Settling {
  clock: Clock;
  activity: Activity;
  /** When the move began. */
  began: number;
  /** Which signs this window can give. */
  expects: { tree: boolean; pixels: boolean };
  /** Brings tree and picture up to date, which an app that is still at work holds up. */
  look(): Promise<{ loading: boolean }>;
}

/** When the window will have been quiet for long enough, if nothing more happens. */
function quietAt({ activity, began, expects }: Settling, waitingSince: number): number {
  const { tree, pixels, last } = activity.signs;
  if (last === null) return waitingSince + FIRST_SIGN_MS;
  const lagging = (expects.tree && tree === null) || (expects.pixels && pixels === null);
  // An app that was slow to respond is as slow between one change and the next.
  const response = Math.max(tree ?? began, pixels ?? began) - began;
  const quiet = Math.min(MOST_QUIET_MS, Math.max(lagging ? LAGGING_QUIET_MS : LEAST_QUIET_MS, response));
  return Math.max(last + quiet, waitingSince + LEAST_QUIET_MS);
}

/** Waits until events and damage have gone quiet and nothing is loading, or until the deadline. */
export async function settle(settling: Settling, progress: Progress, deadlineMs?: number): Promise<{ quiet: boolean }> {
  const { clock, activity } = settling;
  const since = clock.now();
  let deadline = since + (deadlineMs ?? SETTLE_DEADLINE_MS);
  activity.recount();
  try {
    for (;;) {
      const wait = Math.min(quietAt(settling, since), deadline) - clock.now();
      if (wait > 0) {
        await clock.sleep(Math.min(wait, TICK_MS), progress.signal);
        continue;
      }
      const { loading } = await settling.look();
      if (!loading && quietAt(settling, since) <= clock.now() && (activity.signs.last ?? 0) < clock.now())
        return { quiet: true };
      if (loading && deadlineMs === undefined)
        deadline = Math.min(since + LOADING_DEADLINE_MS, clock.now() + SETTLE_DEADLINE_MS);
      if (clock.now() >= deadline) return { quiet: false };
      if (loading) await clock.sleep(LOADING_TICK_MS, progress.signal);
    }
  } finally {
    activity.end();
  }
}
