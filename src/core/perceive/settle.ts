import type { Clock, Progress } from '../ports.ts';
import type { Activity } from './activity.ts';
import type { SettleOptions } from './perceiver.ts';

/** How long a move may take to show any sign at all before it is taken to have done nothing. */
const FIRST_SIGN_MS = 400;
/** Two frames with no change, once tree and pixels have both spoken. */
const LEAST_QUIET_MS = 32;
/** With word from only one of them, the other may be on its way: Chromium holds tree updates back for up to 150 ms. */
const LAGGING_QUIET_MS = 200;
/** Chromium sends no event for a box that was scrolled, and holds the new places back for up to 500 ms. */
const SCROLLED_QUIET_MS = 600;
/** A change is painted within this time of the tree telling of it. */
const SAME_FRAME_MS = 20;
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
  /** Which signs this window can give, and whether its tree can lag behind its pixels. */
  expects: { tree: boolean; pixels: boolean; lag: boolean };
  /** Brings tree and picture up to date, which an app that is still at work holds up. */
  look(): Promise<{
    loading: boolean;
    /** What a dialog can give, once the move has opened it and its tree tells of all that it shows. */
    opened?: Settling['expects'];
  }>;
}

/** A toolkit's tree has it all while the window is still fading. */
export const isPrompt = ({ tree, lag }: Settling['expects']) => tree && !lag;

const lastSign = ({ signs }: Activity) => Math.max(signs.tree ?? -Infinity, signs.pixels ?? -Infinity);

/** When the window will have been quiet for long enough, if nothing more happens. */
function quietAt({ activity, began, expects }: Settling, waitingSince: number): number {
  const { first, tree, windows, pixels, described, scrolled } = activity.signs;
  if (scrolled !== null) return Math.max(scrolled + SCROLLED_QUIET_MS, lastSign(activity) + LAGGING_QUIET_MS);
  if (first === null) return waitingSince + FIRST_SIGN_MS;
  // A window that closes draws nothing more.
  const oneSided =
    (expects.tree && tree === null && described !== null) || (expects.pixels && pixels === null && windows === null);
  // An app that was slow to respond is as slow between one change and the next.
  const quiet = Math.min(MOST_QUIET_MS, Math.max(oneSided ? LAGGING_QUIET_MS : LEAST_QUIET_MS, first - began));
  // Pixels that changed after the tree last spoke are in its next batch.
  const behind = expects.lag && tree !== null && described !== null && described - tree > SAME_FRAME_MS;
  return Math.max(lastSign(activity) + quiet, waitingSince + LEAST_QUIET_MS, behind ? tree + LAGGING_QUIET_MS : 0);
}

/** Waits until events and damage have gone quiet and nothing is loading, or until the deadline. */
export async function settle(
  settling: Settling,
  progress: Progress,
  { deadlineMs, isReadBack }: SettleOptions = {},
): Promise<{ quiet: boolean }> {
  const { clock, activity, expects } = settling;
  const since = clock.now();
  let byTree = isReadBack && isPrompt(expects);
  const last = () => (byTree ? (activity.signs.told ?? -Infinity) : lastSign(activity));
  const due = () => (byTree ? Math.max(last(), since) + LEAST_QUIET_MS : quietAt(settling, since));
  let deadline = since + (deadlineMs ?? SETTLE_DEADLINE_MS);
  activity.recount();
  try {
    for (;;) {
      const wait = Math.min(due(), deadline) - clock.now();
      if (wait > 0) {
        await clock.sleep(Math.min(wait, TICK_MS), progress.signal);
        continue;
      }
      const before = last();
      const { loading, opened } = await settling.look();
      if (opened) byTree = isPrompt(opened);
      // What was heard during the look may not be in it.
      if (!loading && last() === before && due() <= clock.now()) return { quiet: true };
      if (loading && deadlineMs === undefined)
        deadline = Math.min(since + LOADING_DEADLINE_MS, clock.now() + SETTLE_DEADLINE_MS);
      if (clock.now() >= deadline) return { quiet: false };
      if (loading) await clock.sleep(LOADING_TICK_MS, progress.signal);
    }
  } finally {
    activity.end();
  }
}
