/** What is done to a request as it comes in: it is checked before anything is started, and its secrets are masked. */

import type { Platform } from '../../../native/protocol.ts';
import { moveOf } from '../act/move.ts';
import { validated } from '../act/validate.ts';
import { Fault } from '../errors.ts';
import type { Plan } from '../plan/schema.ts';
import { type PlanFlaw, type ValueRule, validatePlan } from '../plan/validate.ts';
import { maskPlan } from '../secrets/plan.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { MAX_GOAL_LENGTH, type RunRequest } from './events.ts';

/** Refuses a goal that cannot be run, before anything is started. */
export function checkGoal(goal: string): void {
  if (!goal.trim()) throw new Fault('usage', 'The goal is empty: say what to do, such as "save the note".');
  const length = goal.length > MAX_GOAL_LENGTH ? [...goal].length : goal.length;
  if (length > MAX_GOAL_LENGTH) {
    throw new Fault('usage', `The goal has ${length} characters and the limit is ${MAX_GOAL_LENGTH}: shorten it.`);
  }
}

/** Every platform has the same keys and limits. */
const ANY_PLATFORM: Platform = 'linux';

const asTheActorTakesIt: ValueRule = (step, value) => {
  try {
    validated(
      moveOf(step.do === 'key' ? 'key' : /^(?:open|script)$/.test(step.do) ? 'open' : 'type', null, value),
      ANY_PLATFORM,
    );
    return null;
  } catch (error) {
    if (error instanceof Fault) return error.message.replace(/\.$/, '');
    throw error;
  }
};

/** `source` says where a flaw is, such as a file and its line. */
export function checkPlan(given: unknown, source = (_flaw: PlanFlaw) => 'The plan cannot be followed'): Plan {
  const { plan, flaw } = validatePlan(given, { rule: asTheActorTakesIt });
  if (flaw) throw new Fault('usage', `${source(flaw)}: ${flaw.text}.`);
  return plan;
}

/** The plan is masked on both sides of the goal, since either can show that a word of the other is a secret. */
export function maskRequest({ goal, plan, ...flags }: RunRequest, secrets: Secrets): RunRequest {
  if (plan) maskPlan(plan, secrets);
  return { ...flags, goal: secrets.maskWords(goal.trim()), ...(plan && { plan: maskPlan(plan, secrets) }) };
}
