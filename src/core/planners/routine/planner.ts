import { folded } from '../../execute/match/names.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import type { Language } from '../../reader/language.ts';
import type { Situation } from '../decision.ts';
import type { Planned } from '../planner.ts';
import { matchGoal } from './match.ts';
import { reworded } from './reworded.ts';
import { fill, type Routine, siteOf } from './routine.ts';
import { planWith } from './slots.ts';

/** From this chance that a goal in other words is its job, a routine that the user showed is followed. */
export const SAME_JOB = 0.5;

/** Each one that is compared is another chance to be mistaken. */
const MOST_PHRASES = 2;

export const isFor = (routine: Routine, { app, url }: Snapshot) =>
  folded(routine.app) === folded(app) && routine.site === siteOf(url);

/** The routine for this goal, in the app and on the site where the run started. */
export function routineFor(routines: Routine[], goal: string, start: Snapshot) {
  for (const routine of routines) {
    const values = isFor(routine, start) && matchGoal(routine, goal);
    if (values) return { routine, values, p: 1 };
  }
  return null;
}

async function inOtherWords(routines: Routine[], { goal, snapshot }: Situation, load: () => Promise<Language | null>) {
  const taught = routines.filter((routine) => routine.taught && isFor(routine, snapshot));
  const language = taught.length > 0 && (await load());
  const found = [];
  for (const routine of language ? taught : [])
    for (const phrase of [routine.goal, ...(routine.phrases ?? []).slice(-MOST_PHRASES)]) {
      const match = await reworded({ ...routine, goal: phrase }, goal, snapshot, language as Language);
      if (match && match.p >= SAME_JOB) found.push({ routine, ...match });
    }
  return found.sort((a, b) => b.p - a.p)[0];
}

export async function planByRoutine(
  routines: Routine[],
  situation: Situation,
  language: () => Promise<Language | null> = async () => null,
): Promise<Planned | null> {
  const { goal, snapshot, history } = situation;
  if (history.length > 0) return null;
  const found = routineFor(routines, goal, snapshot) ?? (await inOtherWords(routines, situation, language));
  if (!found || found.routine.plan.cannot) return null;
  const { routine, values, p } = found;
  const { plan, successes, unproved, taught, unreviewed } = routine;
  const name = routine.name ?? fill(routine.goal, routine.slots);
  const unchecked = unproved && !plan.expect?.length && !plan.steps?.some(({ expect }) => expect?.length);
  // Laplace's rule of succession. A user who shows a job vouches for it as eight runs would.
  const proofs = successes + (taught ? 8 : 0);
  return {
    by: 'routine',
    decidedBy: 'routine',
    plan: planWith(routine, values),
    confidence: (p * (proofs + 1)) / (proofs + 2),
    confidenceKind: 'calibrated',
    reason: `The routine '${name}' is followed.`,
    routine: { goal: routine.goal, values, taught, unreviewed, isGuess: p < 1 || undefined },
    doubts: unchecked
      ? ['its routine was never proved (if it worked, confirm the routine: see `farthing routines`)']
      : [],
  };
}
