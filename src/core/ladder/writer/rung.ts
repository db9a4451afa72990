/** The writer's part in a decision. It never chooses an item: a move comes from the deciders below, or is an address. */

import { isTerminal } from '../../act/guard/terminal.ts';
import { isSecret } from '../../act/items.ts';
import type { Decision, Situation } from '../../decide/decider.ts';
import type { Endpoint } from '../endpoint.ts';
import { hintsOf, withHint } from '../progress.ts';
import { choiceOf, openClause, type Step, searches, stated, TAKEN_ON_TRUST } from '../step.ts';
import { asksQuestion } from '../system-one/request.ts';
import { advise } from './advise.ts';
import { wordAnswer, writeAddress, writeField } from './compose.ts';

/** Sub-goals and questions in one run. */
export const MOST_ROUNDS = 6;
/** Advice that cannot be followed is sent back once. */
const TRIES = 2;
const NAMES_A_SITE = /\b(?:(?:web ?)?site|home ?page|web ?page|online)\b/i;

/** Fills in the text that a decision asks for. What runs in a shell, and what only the user knows, is left to them. */
export async function withFieldText({ tab, situation }: Step, endpoint: Endpoint, asking: Decision) {
  const [{ choice, p }, ...others] = asking.options;
  const move = choice.kind === 'ask' ? choice.move : undefined;
  const field = move?.item;
  if (!field || isSecret(field) || isTerminal(field, situation.snapshot)) return null;
  const writtenBefore = situation.history.some(
    (past) => past.decision.decidedBy === 'writer' && past.choice.move.item?.id === field.id && !past.effect.verified,
  );
  const value = writtenBefore ? null : await writeField(tab, endpoint, situation, field);
  if (value === null) return null;
  const options: Decision['options'] = [{ choice: { kind: 'move', move: { ...move, value } }, p }, ...others];
  const reason = `The goal does not give the text for '${field.label}', so the writer wrote it.`;
  return { ...asking, options, decidedBy: 'writer' as const, reason };
}

export async function withWordedAnswer({ tab, situation }: Step, endpoint: Endpoint, done: Decision) {
  const [{ choice, p }, ...others] = done.options;
  if (choice.kind !== 'done' || !choice.answer) return null;
  const answer = await wordAnswer(tab, endpoint, situation, choice.answer);
  return { ...done, options: [{ choice: { ...choice, answer }, p }, ...others] as Decision['options'] };
}

/** For a site that the goal names and the catalogue lacks. */
export async function openSite(step: Step, endpoint: Endpoint, local: Decision): Promise<Decision | null> {
  const { situation, tab } = step;
  const { index = 0, clause } = (await openClause(step, local)) ?? {};
  const past = situation.history.filter(({ choice }) => choice.serves?.clause === index);
  const unknown = past.some(({ choice, effect }) => choice.move.verb === 'open' && effect.refusal === 'unsupported');
  const nowhere = choiceOf(local).kind === 'none' && clause?.intent === 'open';
  if (!clause || !(unknown || nowhere || NAMES_A_SITE.test(clause.text))) return null;
  const asked = past.some(({ decision }) => decision.calls.some(({ rung }) => rung === 'writer'));
  const value = asked ? null : await writeAddress(tab, endpoint, clause.text);
  if (value === null) return null;
  const serves = { clause: index, as: clause.intent === 'open' ? ('goal' as const) : ('search' as const) };
  const choice = { kind: 'move' as const, move: { verb: 'open' as const, item: null, value }, serves };
  return stated(choice, 'writer', TAKEN_ON_TRUST, `The writer gave the address for “${clause.text}”.`);
}

/** `ground` finds the move for a situation that holds the sub-goal. */
export async function unstick(
  { tab, situation, floor }: Step,
  endpoint: Endpoint,
  trouble: string,
  ground: (hinted: Situation) => Promise<Decision>,
): Promise<Decision | null> {
  const rounds = hintsOf(situation).length + situation.guidance.filter(({ question }) => question).length;
  const said = (choice: Parameters<typeof stated>[0], reason: string) =>
    stated(choice, 'writer', TAKEN_ON_TRUST, reason);
  const rejected: string[] = [];
  while (rejected.length < TRIES && rounds <= MOST_ROUNDS) {
    const { kind, text, objection } = await advise(tab, endpoint, situation, { trouble, rejected });
    if (objection) rejected.push(`${text.slice(0, 100)}: ${objection}`);
    else if (kind === 'impossible') return said({ kind: 'none' }, `${trouble} The writer says: ${text}`);
    else if (kind === 'met') {
      const answer = asksQuestion(situation) ? text : null;
      return said({ kind: 'done', answer }, `The writer sees the goal met, and the screen shows “${text}”.`);
    } else if (rounds === MOST_ROUNDS) break;
    else if (kind === 'question') return said({ kind: 'ask', question: text }, 'The writer has a question for you.');
    else {
      const decision = await ground(withHint(situation, { afterSteps: situation.history.length, text }));
      const choice = choiceOf(decision);
      if (choice.kind === 'move' && decision.confidence >= floor && !searches(decision)) {
        return { ...decision, decidedBy: 'writer', hint: text, reason: `The writer's next sub-goal is “${text}”.` };
      }
      rejected.push(`${text}: nothing on the screen fits it, or it is already so`);
    }
  }
  return rejected.length < TRIES
    ? said({ kind: 'none' }, `${trouble} The writer has had its ${MOST_ROUNDS} rounds.`)
    : null;
}
