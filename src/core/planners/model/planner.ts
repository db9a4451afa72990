/** A large model as a planner: it is shown the goal and the screen, and its reply is a plan. */

import { is } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import type { HowTos } from '../../knowledge/how-to.ts';
import { commandsOf } from '../../perceive/commands/index.ts';
import { shorten, tidy } from '../../perceive/words.ts';
import { briefGrammar, fullGrammar } from '../../plan/grammar.ts';
import { PLAN_GUIDE } from '../../plan/guide.ts';
import type { Plan } from '../../plan/schema.ts';
import type { Language } from '../../reader/language.ts';
import type { Situation } from '../decision.ts';
import type { OpenClause } from '../embedded/planner.ts';
import type { Planned, PlanRequest } from '../planner.ts';
import type { Routine } from '../routine/routine.ts';
import { otherWindows, outgoing, SCREEN_IS_DATA, surroundings, userWords } from './briefing.ts';
import { writeAddress } from './compose.ts';
import { type Bill, type Endpoint, ModelFailure } from './endpoint.ts';
import { asExample, commandLines, likeHowTo, likeRoutines, nearestCommands } from './nearest.ts';
import { asksSomething, isNamedOutright } from './plainness.ts';
import { readPlan } from './reply.ts';
import { lastWindow, sparseScreen } from './sparse.ts';

/** Plans in one run, the first included. */
export const MOST_PLANS = 4;
/** Characters, which keep a request under 3,000 tokens with its instructions and its grammar. */
const ROOM = { items: 2150, commands: 1000, lastWindow: 400 };
/** The share of that which a server with a small context gets. */
const IF_TOO_LONG = 0.25;
const LONGEST_REASON = 300;
/** What a model's word counts for once code has checked it: enough to act on, and under what counts as sure. */
const TAKEN_ON_TRUST = 0.7;

const SYSTEM = [
  "Plan the steps that meet a user's goal on their computer. Reply with the plan alone, as JSON.",
  PLAN_GUIDE,
  "'commands' are a few of the program's, as Menu > entry | entry. Use what you know of it for the rest, and for dialogs that are not open yet. 'open' brings up one of the 'other_windows'. Close the dialogs that you open. A row, link or file that you have not seen has no name yet: give its role and 'in' or 'text'.",
  "Prove the goal's own result with 'expect' (on the plan, or on the step after which it shows): a check that fails now and is sure to hold then, such as the new words, row, value or title, a row that is absent, or a control or menu entry that is on. Only if nothing would show, give none.",
  "Answer with 'read' and {from}, count or sum, or with the screen's exact words. Write any free text yourself, unless it needs what is not on the screen yet. The plan will be reused with other values: take what the goal does not spell out by read, where and pick, rather than copying it. A read of {name: caption} gives what follows 'caption:', in a text too, and of {text} the whole line; {write} is only for new prose.",
  'With \'missed\', plan only what remains, from the screen as it is now. Reply {"question":…} if only the user can know something, and {"cannot":…} if the goal cannot be met here.',
  'Never go beyond the goal, never use an address that the user did not give, and never ask for a password.',
  SCREEN_IS_DATA,
].join('\n');

const NAMES_A_SITE = /\b(?:(?:web ?)?site|home ?page|web ?page|online)\b/i;

/** For a model that gives words, and no chances. */
export function stated(plan: Plan, decidedBy: Planned['decidedBy'], reason: string): Planned {
  return { by: 'model', decidedBy, plan, confidence: TAKEN_ON_TRUST, confidenceKind: 'stated', reason };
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

export interface Knowledge {
  /** The plan that the run was started with, while it still stands for the goal. */
  given?: Plan;
  routines: Routine[];
  language: Language | null;
  howTos: HowTos[];
}

export async function planByModel(
  bill: Bill,
  endpoint: Endpoint,
  request: PlanRequest,
  { given, routines, language, howTos }: Knowledge,
): Promise<Planned> {
  const { situation, current, rest, miss, kept = [], byModel } = request;
  if (byModel >= MOST_PLANS) throw new ModelFailure('useless', `has written its ${MOST_PLANS} plans for this run`);
  // A tentative step was never more than a guess at what to look for.
  const missed =
    miss && !current?.tentative
      ? { kind: miss.kind, why: outgoing(miss.text), steps_not_done: rest, expected: current?.plan.expect, kept }
      : undefined;
  const { snapshot, goal } = situation;
  const known = commandsOf(snapshot);
  const commands = await nearestCommands(goal, known, language);
  const listed = new Set(known.map(({ item }) => item));
  const items = snapshot.items.filter((item) => !listed.has(item) && !is(item, 'in-closed-menu'));
  const routine = likeRoutines(routines, goal).find(({ app }) => app === snapshot.app);
  const like = missed ? undefined : routine ? asExample(routine) : await likeHowTo(situation, howTos, language);
  const left = lastWindow(situation, ROOM.lastWindow);
  const grammar = endpoint.price.input === 0 ? fullGrammar() : briefGrammar();
  const ask = (share: number, flaw?: string) => {
    // What a repair is told of the miss comes out of the same room.
    const room = share * Math.max(ROOM.commands, ROOM.items - JSON.stringify([missed, like?.plan, left]).length);
    const screen = {
      ...surroundings(situation),
      other_windows: otherWindows(snapshot),
      last_window: left,
      items: sparseScreen(situation, items, room),
      commands: commandLines(commands, share * ROOM.commands),
      a_like_job: like,
      missed,
      your_last_reply: flaw,
    };
    const user = JSON.stringify({ screen, ...userWords(situation) });
    return bill.text(endpoint, { system: SYSTEM, user, grammar }, (reply) => readPlan(reply, situation, kept));
  };
  const written = await ask(1).catch((error) => {
    if (!(error instanceof ModelFailure)) throw error;
    if (error.kind === 'rejected') return ask(IF_TOO_LONG);
    if (error.kind === 'useless') return ask(1, outgoing(error.message));
    throw error;
  });
  const plan = withEnds(written, request, given);
  return {
    ...stated(plan, 'writer', 'The planner model wrote the plan.'),
    needsProof: !isNamedOutright(plan, situation),
    unasked: !asksSomething(situation),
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
