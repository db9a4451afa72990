/** Keeps a plan that the user called wrong from being offered for that goal again. */

import { z } from 'zod';
import { folded } from '../../execute/match/names.ts';
import { planInWords } from '../../plan/in-words.ts';
import type { Step } from '../../plan/schema.ts';
import type { Situation } from '../decision.ts';
import { isLook, type Look, type Planned, type PlanRequest } from '../planner.ts';

export const WrongPlan = z.object({
  goal: z.string(),
  app: z.string(),
  /** The run's plans and the steps that it made, each in words. */
  plans: z.array(z.string()),
  /** The labels of what it was least sure of. */
  avoided: z.array(z.string()),
});
export type WrongPlan = z.infer<typeof WrongPlan>;

export const wordsOfSteps = (steps: Step[] = []) =>
  planInWords({ steps: steps.map(({ expect: _checks, ...step }) => step) });
export const isSameGoal = (a: string, b: string) => folded(a).replace(/[.!]+$/, '') === folded(b).replace(/[.!]+$/, '');

/** A planner passes over what is disabled, and still counts it among its like. */
function without(avoided: string[], situation: Situation): Situation {
  const items = situation.snapshot.items.map((item) =>
    avoided.includes(item.label) ? { ...item, states: [...item.states, 'disabled' as const] } : item,
  );
  return { ...situation, snapshot: { ...situation.snapshot, items } };
}

/** The next best plan is a guess that has already lost once, so it waits under the floor for the user to pick it. */
export async function avoiding(
  all: WrongPlan[],
  request: PlanRequest,
  floor: number,
  plan: (request: PlanRequest) => Promise<Planned | Look | null>,
): Promise<Planned | Look | null> {
  const { situation } = request;
  const start = situation.history[0]?.before ?? situation.snapshot;
  const wrong = all.filter(({ app }) => app === start.app);
  const first = await plan(request);
  const isWrong = (answer: typeof first) =>
    answer &&
    !isLook(answer) &&
    answer.plan.steps?.length &&
    wrong.some(({ plans }) => plans.includes(wordsOfSteps(answer.plan.steps)));
  if (!isWrong(first) || situation.history.some(({ choice }) => !choice.reaches)) return first;
  const avoided = wrong.flatMap((one) => one.avoided);
  const other = await plan({ ...request, situation: without(avoided, situation), avoided });
  if (isLook(other)) return other;
  if (other?.plan.steps?.length && !other.tentative && !isWrong(other))
    return { ...other, confidence: Math.min(other.confidence, floor * 0.99), offered: undefined };
  const cannot =
    'You said that its plan for this was wrong, and it has no other. Show it how, or put the goal another way.';
  return {
    by: 'embedded',
    decidedBy: 'embedded',
    confidence: 1,
    confidenceKind: 'calibrated',
    reason: cannot,
    plan: { cannot },
  };
}
