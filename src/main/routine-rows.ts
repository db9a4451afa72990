import { stepInWords } from '../core/plan/in-words.ts';
import { withSlots } from '../core/plan/rewrite.ts';
import { slotsOf } from '../core/planners/routine/routine.ts';
import type { StoredRoutine } from '../host/storage/routine-store.ts';
import type { RoutineRow } from '../preload/state.ts';

/** Its steps are worded with the values that the routine was learned with. */
export function routineRow({ id, example, routine }: StoredRoutine): RoutineRow {
  const { name = null, app, slots, successes, unproved } = routine;
  const { steps = [], cannot } = withSlots(routine.plan, slotsOf(slots));
  const moves = cannot ? [cannot] : steps.map(stepInWords);
  return { id, name, goal: example, app, successes, moves, unproved: unproved === true && !cannot };
}
