import { fill, type RoutineStep, type Target } from '../core/routines/routine.ts';
import type { StoredRoutine } from '../host/storage/routine-store.ts';
import type { RoutineRow } from '../preload/state.ts';

function describeTarget({ role, label, hints, row }: Target, slots: string[]): string {
  const name = label || hints?.join(' ');
  const place = row?.length ? ` in the row of ${row.join(', ')}` : '';
  return fill(`${role}${name ? ` '${name}'` : ''}${place}`, slots);
}

/** Worded as a run's moves are, with the values that the routine was learned with. */
function describeStep({ verb, target, value, onto }: RoutineStep, slots: string[]): string {
  const on = target && describeTarget(target, slots);
  const given = onto ? describeTarget(onto, slots) : value && fill(value, slots);
  const shown = given && (verb === 'type' || verb === 'select') ? JSON.stringify(given) : given;
  if (!on || !shown) return [verb, on, shown].filter(Boolean).join(' ');
  if (verb === 'set' || verb === 'drag') return `${verb} ${on} to ${shown}`;
  return `${verb} ${shown} ${verb === 'type' ? 'into' : 'in'} ${on}`;
}

export function routineRow({ id, example, routine }: StoredRoutine): RoutineRow {
  const { name = null, app, steps, slots, successes } = routine;
  return { id, name, goal: example, app, successes, moves: steps.map((step) => describeStep(step, slots)) };
}
