/** A demonstration as a routine. */

import { Fault } from '../errors.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import { checksInWords } from '../plan/in-words.ts';
import type { Check } from '../plan/schema.ts';
import { excessOf } from '../plan/validate.ts';
import { type Deed, type Demonstration, situationOn } from '../planners/demonstration/demonstration.ts';
import { deedsOf } from '../planners/demonstration/fold.ts';
import { resultsOf, withStates } from '../planners/demonstration/result.ts';
import { learnRoutine } from '../planners/routine/learn.ts';
import { standsIn } from '../planners/routine/reworded.ts';
import { type Routine, slotsOf } from '../planners/routine/routine.ts';
import { keepsSecret } from '../planners/routine/secrecy.ts';
import { attemptOn } from '../planners/step-of.ts';
import { maskPlan } from '../secrets/plan.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { firstFailure } from '../verify/checks.ts';

export interface Taught {
  routine: Routine;
  /** What the user did that is in no step. */
  gaps: string[];
}

const MOST_CHECKS = 2;

/** Only what is so at the end, and was not at the start, can tell that the job is done. */
function checksOf(deeds: Deed[], shown: Demonstration): Check[] {
  const end = shown.frames.at(-1)?.snapshot as Snapshot;
  const start = shown.frames.find(({ snapshot }) => snapshot.app === end.app)?.snapshot ?? end;
  const holds = (check: Check, snapshot: Snapshot) => !firstFailure([check], attemptOn(situationOn(snapshot, shown)));
  const all = new Map(resultsOf(deeds, end, shown.goal).map((check) => [checksInWords([check]), check]));
  return [...all.values()].filter((check) => holds(check, end) && !holds(check, start)).slice(0, MOST_CHECKS);
}

export const stepsSoFar = (shown: Demonstration) => deedsOf(shown).flatMap(({ steps }) => steps);

export function taughtBy(shown: Demonstration, secrets: Secrets): Taught {
  const deeds = deedsOf(shown);
  const gaps = deeds.flatMap(({ gap }) => gap ?? []);
  const start = deeds.find(({ steps }) => steps.length > 0)?.before;
  const end = shown.frames.at(-1)?.snapshot;
  if (!start || !end) {
    const seen = gaps.length > 0 ? `All that was seen is ${gaps.join(', and ')}` : 'No step was seen';
    throw new Fault('refused', `${seen}, so nothing was saved.`);
  }
  const expect = checksOf(deeds, shown);
  const plan = { steps: deeds.flatMap((deed) => withStates(deed, end)), ...(expect.length > 0 && { expect }) };
  const excess = excessOf(plan);
  if (excess) throw new Fault('refused', `It was not saved, as ${excess.text}.`);
  const moves = deeds.flatMap(({ move, before, after }) => (move ? { before, after, choice: { move } } : []));
  const learned = learnRoutine(shown.goal, maskPlan(plan, secrets), start, moves, true);
  const first = shown.frames.find(({ snapshot }) => snapshot.app === start.app)?.snapshot ?? start;
  const standing = [...slotsOf(learned.slots)].flatMap(([slot, value]) => (standsIn(value, first) ? slot : []));
  const routine = { ...learned, taught: true, ...(standing.length > 0 && { standing }) };
  if (keepsSecret(routine))
    throw new Fault('refused', 'It was not saved, as a key or a password was entered where it can be read.');
  return { routine, gaps };
}
