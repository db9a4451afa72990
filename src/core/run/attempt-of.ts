/** What the executor and the verifier may know of a run: its screens and moves, and none of its goal. */

import type { Attempt, MadeMove } from '../execute/attempt.ts';
import { sceneOf } from '../execute/match/scene.ts';
import { rowsToCome } from '../execute/rounds.ts';
import type { PastStep, Situation } from '../planners/decision.ts';
import type { Course } from './course.ts';

export const madeOf = ({ choice, before, effect, after }: PastStep): MadeMove => ({
  move: choice.move,
  reaches: choice.reaches === true,
  before,
  effect,
  after,
});

/** A dialog that was there from the start, or whose window was gone to, is not the run's doing. */
function openedDialog({ snapshot, history }: Situation): boolean {
  const start = history[0]?.before;
  const { dialog } = sceneOf(snapshot);
  if (!start || sceneOf(start).dialog === dialog || start.others.some(({ id }) => id === snapshot.target?.id))
    return false;
  return history.some(
    ({ before, after, choice }) =>
      choice.move.verb !== 'open' &&
      sceneOf(before).dialog !== dialog &&
      (sceneOf(after).dialog === dialog || after === history.at(-1)?.after),
  );
}

export function attemptOf(course: Course, situation: Situation): Attempt {
  const { snapshot, history, platform, now, locale, timeZone } = situation;
  const previous = history.slice(0, course.since).findLast(({ choice }) => !choice.reaches);
  const base: Attempt = {
    scene: sceneOf(snapshot),
    made: history.slice(course.since).map(madeOf),
    previous: previous && madeOf(previous),
    ownDialog: openedDialog(situation),
    patient: !course.planned.tentative || previous !== undefined,
    values: course.values,
    time: { now, locale, timeZone },
    platform,
  };
  const round = course.rounds.at(-1);
  return round?.rest.length ? { ...base, current: rowsToCome(round, base)[0], list: round.list } : base;
}
