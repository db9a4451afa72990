/** A large model as a planner: it is shown the goal and the screen, and its reply is a plan. */

import { moveOf } from '../../act/move.ts';
import { holding } from '../../execute/match/names.ts';
import { PLAN_GUIDE } from '../../plan/guide.ts';
import type { Plan, Step } from '../../plan/schema.ts';
import { keysOf } from '../../plan/schema.ts';
import { validatePlan } from '../../plan/validate.ts';
import { spellsOutSecret } from '../../secrets/in-goal.ts';
import type { Situation } from '../decision.ts';
import type { OpenClause } from '../embedded/planner.ts';
import type { Planned, PlanRequest } from '../planner.ts';
import { briefingOf, outgoing, SCREEN_IS_DATA } from './briefing.ts';
import { writeAddress } from './compose.ts';
import { type Bill, type Endpoint, ModelFailure, malformed } from './endpoint.ts';

/** Plans in one run, the first included. */
export const MOST_PLANS = 4;
const ITEMS_SHOWN = { first: 80, ifTooLong: 20 };
/** What a model's word counts for once code has checked it: enough to act on, and under what counts as sure. */
const TAKEN_ON_TRUST = 0.7;

const SYSTEM = [
  "Plan the steps that meet a user's goal on their computer. Reply with the plan alone, as JSON.",
  PLAN_GUIDE,
  "Always give 'expect': checks of the goal's own result, which do not hold yet.",
  'With \'missed\', plan only what remains. Reply {"question":…} if only the user can know something, and {"cannot":…} if the goal cannot be met here.',
  'Never go beyond the goal, and never ask for a password.',
  SCREEN_IS_DATA,
].join('\n');

const ADDRESS = /\b(?:[a-z][a-z\d+.-]*:\/\/|www\.)[^\s"'”]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+/gi;
const ASKS_SECRET = /\b(?:pass(?:word|code|phrase)|pin|cvv|cvc|one-time code|card number|api key)\b/i;
const NAMES_A_SITE = /\b(?:(?:web ?)?site|home ?page|web ?page|online)\b/i;

/** For a model that gives words, and no chances. */
export function stated(plan: Plan, decidedBy: Planned['decidedBy'], reason: string): Planned {
  return { by: 'model', decidedBy, plan, confidence: TAKEN_ON_TRUST, confidenceKind: 'stated', reason };
}

const allSteps = (steps: Step[] = []): Step[] => steps.flatMap((step) => [step, ...allSteps(step.steps)]);

/** A page may have talked the model into something. */
function readPlan(reply: string, { goal, guidance }: Situation): Plan {
  const json = reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1);
  const { plan, flaw } = validatePlan(parsed(json));
  if (flaw) throw malformed(flaw.text);
  const steps = allSteps(plan.steps);
  const users = [goal, ...guidance.map(({ text }) => text)].join(' ').toLowerCase();
  const addresses = JSON.stringify(steps.map(({ value, args }) => [value, args])).match(ADDRESS) ?? [];
  if (addresses.some((address) => !users.includes(address.replace(/^https?:\/\/|[.,/\\]+$/g, '').toLowerCase())))
    throw malformed('it holds an address that the user did not give');
  const questions = [plan.question, ...steps.map((step) => step.do === 'ask' && step.value)];
  if (ASKS_SECRET.test(JSON.stringify(questions))) throw malformed('it asks for a secret');
  if (spellsOutSecret(json)) throw malformed('it spells out a secret');
  return plan;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw malformed('it is not JSON');
  }
}

/** A plan can be a misreading, so it needs a check of the result, unless it is one step that the goal names outright. */
function isProvable({ steps = [], expect = [], answer }: Plan, goal: string): boolean {
  const [step, another] = steps;
  if (expect.length > 0 || steps.at(-1)?.expect?.length || (answer !== undefined && typeof answer !== 'string'))
    return true;
  if (!step || another || !/^(?:press|set|command)$/.test(step.do)) return false;
  const names = [keysOf(step.on ?? '').name, step.value].filter((name) => name && !/^(?:on|off)$/.test(String(name)));
  return names.every(
    (name) => typeof name === 'string' && holding(name.split(' > ').at(-1) ?? name, goal.toLowerCase()),
  );
}

export async function planByModel(
  bill: Bill,
  endpoint: Endpoint,
  { situation, rest, miss, byModel }: PlanRequest,
): Promise<Planned | null> {
  if (byModel >= MOST_PLANS) return null;
  const ask = (items: number) => {
    const { screen, ...words } = briefingOf(situation, items);
    const missed = miss && { kind: miss.kind, why: outgoing(miss.text), steps_not_done: rest };
    const user = JSON.stringify({ screen: { ...screen, missed }, ...words });
    return bill.text(endpoint, { system: SYSTEM, user }, (reply) => readPlan(reply, situation));
  };
  const plan = await ask(ITEMS_SHOWN.first).catch((error) => {
    if (error instanceof ModelFailure && error.kind === 'rejected') return ask(ITEMS_SHOWN.ifTooLong);
    throw error;
  });
  const doubts = isProvable(plan, situation.goal) ? [] : ["the model's plan has no check of the goal's own result"];
  return {
    ...stated(plan, 'writer', 'The planner model wrote the plan.'),
    doubts,
    computed: typeof plan.answer === 'string',
  };
}

/** For a site that the goal names and the catalogue lacks. */
export async function openSite(
  bill: Bill,
  endpoint: Endpoint,
  { history }: Situation,
  { index, clause, nowhere }: OpenClause,
): Promise<Planned | null> {
  const past = history.filter(({ choice }) => choice.serves?.clause === index);
  const unknown = past.some(({ choice, effect }) => choice.move.verb === 'open' && effect.refusal === 'unsupported');
  if (!(unknown || (nowhere && clause.intent === 'open') || NAMES_A_SITE.test(clause.text))) return null;
  const asked = past.some(({ decision }) => decision.calls.some(({ rung }) => rung === 'writer'));
  const value = asked ? null : await writeAddress(bill, endpoint, clause.text);
  if (value === null) return null;
  const serves = { clause: index, as: clause.intent === 'open' ? ('goal' as const) : ('search' as const) };
  const planned = stated(
    { steps: [{ do: 'open', value }] },
    'writer',
    `The writer gave the address for “${clause.text}”.`,
  );
  return {
    ...planned,
    stepwise: true,
    options: [{ choice: { kind: 'move', move: moveOf('open', null, value), serves }, p: 1 }],
  };
}
