import { folded } from '../../execute/match/names.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import type { Situation } from '../decision.ts';
import type { Planned } from '../planner.ts';
import { matchGoal } from './match.ts';
import { fill, type Routine, siteOf } from './routine.ts';
import { planWith } from './slots.ts';

/** The routine for this goal, in the app and on the site where the run started. */
export function routineFor(routines: Routine[], goal: string, start: Snapshot) {
  for (const routine of routines) {
    const values =
      folded(routine.app) === folded(start.app) && routine.site === siteOf(start.url) && matchGoal(routine, goal);
    if (values) return { routine, values };
  }
  return null;
}

export function planByRoutine(routines: Routine[], { goal, snapshot, history }: Situation): Planned | null {
  const found = history.length === 0 ? routineFor(routines, goal, snapshot) : null;
  if (!found || found.routine.plan.cannot) return null;
  const { routine, values } = found;
  const { plan, successes, unproved } = routine;
  const name = routine.name ?? fill(routine.goal, routine.slots);
  const unchecked = unproved && !plan.expect?.length && !plan.steps?.some(({ expect }) => expect?.length);
  return {
    by: 'routine',
    decidedBy: 'routine',
    plan: planWith(routine, values),
    // Laplace's rule of succession.
    confidence: (successes + 1) / (successes + 2),
    confidenceKind: 'calibrated',
    reason: `The routine '${name}' is followed.`,
    doubts: unchecked
      ? ['its routine was never proved (if it worked, confirm the routine: see `farthing routines`)']
      : [],
  };
}
