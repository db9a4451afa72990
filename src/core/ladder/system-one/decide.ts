import { describeMove } from '../../act/move.ts';
import type { Choice, Decision, Option, Situation } from '../../decide/decider.ts';
import type { Candidate } from '../../decide/index.ts';
import { type Endpoint, ModelFailure } from '../endpoint.ts';
import type { Tab } from '../meter.ts';
import { lastMoveFailed } from '../progress.ts';
import { type Answers, answersOf, concentration, type Spread } from './answers.ts';
import { type Dish, type Menu, menuOf, type Portion } from './menu.ts';
import { type Asking, askingOf, NONE } from './request.ts';

/** The first list. It fits the narrowest server, and the right move is rarely further down. */
export const SHORTLIST: Portion = { skip: 0, items: 14, values: 12 };
/** What every known server takes beside `none`. */
const NARROW = 25;
const MOST_REQUESTS = 4;
/** From here up the goal counts as met, whatever move was picked: the questions are answered apart. */
const MET = 0.8;
const MOST_OPTIONS = 8;

const NOTHING: Choice = { kind: 'none' };

function decisionOf(options: Decision['options'], confidence: number, reason: string): Decision {
  return { options, confidence, confidenceKind: 'concentration', decidedBy: 'systemone', reason, calls: [] };
}

function favourite(spread: Spread): [string, number] {
  return [...spread].reduce((top, next) => (next[1] > top[1] ? next : top));
}

/** A move is as likely as its three answers together, and as sure as the least sure of them. */
function weigh({ kind, item, value }: Dish, answers: Answers, asking: Asking) {
  const parts = [
    { spread: answers.kind, id: kind },
    ...[...asking.items].filter(([, { id }]) => id === item?.id).map(([id]) => ({ spread: answers.item, id })),
    ...[...asking.values].filter(([, text]) => text === value).map(([id]) => ({ spread: answers.value, id })),
  ].map(({ spread, id }) => ({ p: spread?.get(id) ?? 0, options: spread?.size ?? 2, none: spread?.get(NONE) ?? 1 }));
  return {
    p: parts.reduce((product, { p }) => product * p, 1),
    confidence: Math.min(...parts.map(({ p, options }) => concentration(p, options))),
    /** How firmly any of its answers was `none` instead; null when none was. */
    declined: parts.reduce<number | null>(
      (most, { p, none, options }) => (none >= p ? Math.max(most ?? 0, concentration(none, options)) : most),
      null,
    ),
  };
}

/** A `type` with no text needs the writer or the user, unless the user has already given it. */
function withText(choice: Dish['choice'], { guidance }: Situation): Choice {
  const { move } = choice;
  if (move.verb !== 'type' || move.value !== null) return choice;
  const question = `What should go in '${move.item?.label || move.item?.hints?.[0] || 'the text field'}'?`;
  const value = guidance.findLast((given) => given.question === question)?.text;
  return value === undefined ? { kind: 'ask', question, move } : { ...choice, move: { ...move, value } };
}

function metDecision({ met, answer }: Answers, asking: Asking, situation: Situation): Decision | null {
  if (met < MET || lastMoveFailed(situation)) return null;
  const [id, p] = answer ? favourite(answer) : [];
  if (id === NONE) return null;
  const item = asking.items.get(id ?? '');
  const confidence = Math.min(concentration(met, 2), answer && p ? concentration(p, answer.size) : 1);
  const done: Choice = { kind: 'done', answer: item ? item.value || item.label : null };
  const options: Decision['options'] = [
    { choice: done, p: met },
    { choice: NOTHING, p: 1 - met },
  ];
  return decisionOf(options, confidence, 'System One sees the goal met on the screen.');
}

function moveDecision(answers: Answers, asking: Asking, { dishes }: Menu, situation: Situation): Decision {
  const weighed = dishes.map((dish) => ({ dish, ...weigh(dish, answers, asking) })).sort((a, b) => b.p - a.p);
  const [best] = weighed;
  const moves = weighed
    .slice(0, MOST_OPTIONS)
    .filter(({ p }) => p > 0)
    .map(({ dish, p }): Option => ({ choice: withText(dish.choice, situation), p }));
  const rest = Math.max(0, 1 - moves.reduce((sum, { p }) => sum + p, 0));
  const [first, ...others] = moves;
  if (!best || !first || best.declined !== null) {
    const reason = 'System One found nothing here that helps.';
    return decisionOf([{ choice: NOTHING, p: rest }, ...moves], best?.declined ?? 0, reason);
  }
  const runnersUp = [...others, { choice: NOTHING, p: rest }].sort((a, b) => b.p - a.p);
  return decisionOf(
    [first, ...runnersUp],
    best.confidence,
    `System One chose: ${describeMove(best.dish.choice.move)}.`,
  );
}

/** One request, unless the answer is `none` and there is more to offer, or the server finds the list too long. */
export async function askSystemOne(
  tab: Tab,
  endpoint: Endpoint,
  situation: Situation,
  candidates: Candidate[],
): Promise<Decision> {
  let room = endpoint.maxOptions - 1;
  let portion = { skip: 0, items: Math.min(SHORTLIST.items, room), values: Math.min(SHORTLIST.values, room) };
  let seen = 0;
  let declined: Decision | undefined;
  for (let requests = 1; ; requests++) {
    const menu = menuOf(candidates, situation, portion);
    const asking = askingOf(endpoint, situation, menu);
    const { request } = asking;
    try {
      const read = (response: unknown) => answersOf(response, request.questions);
      const answers = await tab.ask({ endpoint, request, longest: 0, read });
      const decision = metDecision(answers, asking, situation) ?? moveDecision(answers, asking, menu, situation);
      const exhausted = !menu.more || (portion.items === room && menu.items.length === 0);
      if (decision.options[0].choice.kind !== 'none' || exhausted || requests >= MOST_REQUESTS) return decision;
      declined = decision;
      seen = portion.skip + portion.items;
    } catch (error) {
      const smaller = Math.min(NARROW, Math.floor(Math.max(menu.items.length, menu.values.length) / 2));
      if (!(error instanceof ModelFailure && error.kind === 'rejected')) throw error;
      if (requests >= MOST_REQUESTS || smaller < 2) {
        if (declined) return declined;
        throw error;
      }
      room = smaller;
    }
    // A server with room for it gets the longer list whole, so that the best items are weighed against the rest.
    portion = { skip: room > 2 * seen ? 0 : seen, items: room, values: room };
  }
}
