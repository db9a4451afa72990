/** A large model as a planner: it is shown the goal and the screen, and its reply is a plan. */

import { moveOf } from '../../act/move.ts';
import { holding } from '../../execute/match/names.ts';
import { shorten, tidy } from '../../perceive/words.ts';
import { PLAN_GUIDE } from '../../plan/guide.ts';
import { keysOf, type Plan } from '../../plan/schema.ts';
import type { Situation } from '../decision.ts';
import type { OpenClause } from '../embedded/planner.ts';
import type { Planned, PlanRequest } from '../planner.ts';
import { briefingOf, outgoing, SCREEN_IS_DATA } from './briefing.ts';
import { writeAddress } from './compose.ts';
import { type Bill, type Endpoint, ModelFailure } from './endpoint.ts';
import { readPlan } from './reply.ts';

/** Plans in one run, the first included. */
export const MOST_PLANS = 4;
const ITEMS_SHOWN = { first: 80, ifTooLong: 20 };
const LONGEST_REASON = 300;
/** What a model's word counts for once code has checked it: enough to act on, and under what counts as sure. */
const TAKEN_ON_TRUST = 0.7;

const SYSTEM = [
  "Plan the steps that meet a user's goal on their computer. Reply with the plan alone, as JSON.",
  PLAN_GUIDE,
  "Always give 'expect': checks of the goal's own result, which do not hold yet. Take an answer from what a 'read' step keeps.",
  'With \'missed\', plan only what remains. Reply {"question":…} if only the user can know something, and {"cannot":…} if the goal cannot be met here.',
  'Never go beyond the goal, never use an address that the user did not give, and never ask for a password.',
  SCREEN_IS_DATA,
].join('\n');

const NAMES_A_SITE = /\b(?:(?:web ?)?site|home ?page|web ?page|online)\b/i;

/** For a model that gives words, and no chances. */
export function stated(plan: Plan, decidedBy: Planned['decidedBy'], reason: string): Planned {
  return { by: 'model', decidedBy, plan, confidence: TAKEN_ON_TRUST, confidenceKind: 'stated', reason };
}

/** The one step's own check is then that of the goal's result. A step that mends a longer plan is not the whole goal. */
function isNamedOutright({ steps: [step, another] = [], answer }: Plan, { goal, history }: Situation): boolean {
  const begun = history.some(({ choice }) => !choice.reaches && choice.serves?.as !== 'search');
  if (!step || another || begun || answer !== undefined || !/^(?:press|set|command)$/.test(step.do)) return false;
  const { name, cell, text } = keysOf(step.on ?? '');
  const names = [name, cell, text, step.value].filter((words) => words && !/^(?:on|off)$/.test(String(words)));
  const isSaid = (words: unknown) =>
    typeof words === 'string' && holding(words.split(' > ').at(-1) ?? words, goal.toLowerCase());
  return names.length > 0 && names.every(isSaid);
}

/** A repair is of the steps that remain. What the job has to come to stands, and a model cannot take back the user's own checks. */
function withEnds(plan: Plan, { current }: PlanRequest, given: Plan | undefined): Plan {
  if (plan.cannot) return { cannot: `The writer says: ${shorten(tidy(plan.cannot), LONGEST_REASON)}` };
  if (plan.question) return plan;
  const old = current?.stepwise ? undefined : current?.plan;
  const checks = [...(given?.expect ?? []), ...(plan.expect ?? old?.expect ?? [])];
  const expect = [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()];
  const answer = plan.answer ?? old?.answer;
  return { ...plan, ...(expect.length > 0 && { expect }), ...(answer !== undefined && { answer }) };
}

/** `given` is the plan that the run was started with, while it still stands for the goal. */
export async function planByModel(
  bill: Bill,
  endpoint: Endpoint,
  request: PlanRequest,
  given?: Plan,
): Promise<Planned> {
  const { situation, current, rest, miss, kept = [], byModel } = request;
  if (byModel >= MOST_PLANS) throw new ModelFailure('useless', `has written its ${MOST_PLANS} plans for this run`);
  // A tentative step was never more than a guess at what to look for.
  const missed =
    miss && !current?.tentative
      ? { kind: miss.kind, why: outgoing(miss.text), steps_not_done: rest, expected: current?.plan.expect, kept }
      : undefined;
  const ask = (items: number, flaw?: string) => {
    const { screen, ...words } = briefingOf(situation, items);
    const user = JSON.stringify({ screen: { ...screen, missed, your_last_reply: flaw }, ...words });
    return bill.text(endpoint, { system: SYSTEM, user }, (reply) => readPlan(reply, situation, kept));
  };
  const written = await ask(ITEMS_SHOWN.first).catch((error) => {
    if (!(error instanceof ModelFailure)) throw error;
    if (error.kind === 'rejected') return ask(ITEMS_SHOWN.ifTooLong);
    if (error.kind === 'useless') return ask(ITEMS_SHOWN.first, outgoing(error.message));
    throw error;
  });
  const plan = withEnds(written, request, given);
  return {
    ...stated(plan, 'writer', 'The planner model wrote the plan.'),
    needsProof: !isNamedOutright(plan, situation),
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
