import { stepInWords } from '../core/plan/in-words.ts';
import { planWith } from '../core/planners/routine/slots.ts';
import type { StoredRoutine } from '../host/storage/routine-store.ts';
import type { RoutineRow } from '../preload/state.ts';

/** Its steps are worded with the values that the routine was learned with. */
export function routineRow({ id, example, routine }: StoredRoutine): RoutineRow {
  const { name = null, app, successes, unproved } = routine;
  const { steps = [], cannot } = planWith(routine);
  const moves = cannot ? [cannot] : steps.map(stepInWords);
  return { id, name, goal: example, app, successes, moves, unproved: unproved === true && !cannot };
}
