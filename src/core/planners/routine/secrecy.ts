/** A routine holds no secret. A key from the goal is a slot, whose value each goal gives anew. */
import { holdsStandIn } from '../../secrets/mask.ts';
import { maskPlan, secretsPlacedBy } from '../../secrets/plan.ts';
import type { Secrets } from '../../secrets/secrets.ts';
import type { Routine } from './routine.ts';
import { planWith } from './slots.ts';

/** A stand-in outside a slot would be another secret in the next run, and a value can be one by its field alone. */
export function keepsSecret(routine: Routine): boolean {
  return holdsStandIn(JSON.stringify(routine.plan)) || secretsPlacedBy(planWith(routine)).size > 0;
}

/** One that was edited, or learned by an earlier release, may hold a key, which must go no further than its own file. */
export function maskRoutine(routine: Routine, secrets: Secrets): Routine {
  for (const value of secretsPlacedBy(planWith(routine))) secrets.add(value);
  // Its own stand-ins are the goal's, which it has been matched to.
  const mask = (text: string) => (holdsStandIn(text) ? text : secrets.maskQuoting(text));
  const { name, goal, slots, plan, choices, phrases } = routine;
  return {
    ...routine,
    name: name && mask(name),
    goal: mask(goal),
    phrases: phrases?.map(mask),
    slots: slots.map(mask),
    choices: choices && Object.fromEntries(Object.entries(choices).map(([slot, labels]) => [slot, labels.map(mask)])),
    plan: maskPlan(plan, secrets),
  };
}
