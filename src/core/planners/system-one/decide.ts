import type { Move } from '../../act/move.ts';
import { describeMove } from '../../act/move.ts';
import type { Plan } from '../../plan/schema.ts';
import type { Situation } from '../decision.ts';
import type { Candidate } from '../embedded/candidates.ts';
import type { Bill } from '../model/endpoint.ts';
import { type Endpoint, ModelFailure } from '../model/endpoint.ts';
import { lastMoveFailed } from '../model/progress.ts';
import type { Planned } from '../planner.ts';
import { stepOf } from '../step-of.ts';
import { type Answers, answersOf, concentration, type Spread } from './answers.ts';
import { listsOf, type MoveOption, type OptionLists, type Portion } from './menu.ts';
import { type Asking, askingOf, NONE } from './request.ts';

/** The first list. It fits the narrowest server, and the right move is rarely further down. */
export const SHORTLIST: Portion = { skip: 0, items: 14, values: 12 };
/** What every known server takes beside `none`. */
const NARROW = 25;
const MOST_REQUESTS = 4;
/** From here up the goal counts as met, whatever move was picked: the questions are answered apart. */
const MET = 0.8;
const MOST_OPTIONS = 8;

function planned(plan: Plan, confidence: number, reason: string): Planned {
  return {
    by: 'systemone',
    decidedBy: 'systemone',
    plan,
    confidence,
    confidenceKind: 'concentration',
    reason,
    stepwise: true,
  };
}

function favourite(spread: Spread): [string, number] {
  return [...spread].reduce((top, next) => (next[1] > top[1] ? next : top));
}

/** A move is as likely as its three answers together, and as sure as the least sure of them. */
function weigh({ kind, item, value }: MoveOption, answers: Answers, asking: Asking) {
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

function metPlan({ met, answer }: Answers, asking: Asking, situation: Situation): Planned | null {
  if (met < MET || lastMoveFailed(situation)) return null;
  const [id, p] = answer ? favourite(answer) : [];
  if (id === NONE) return null;
  const item = asking.items.get(id ?? '');
  const confidence = Math.min(concentration(met, 2), answer && p ? concentration(p, answer.size) : 1);
  const plan = item ? { answer: item.value || item.label } : {};
  return { ...planned(plan, confidence, 'System One sees the goal met on the screen.'), computed: item !== undefined };
}

function movePlan(answers: Answers, asking: Asking, { options }: OptionLists, situation: Situation): Planned {
  const weighed = options.map((option) => ({ option, ...weigh(option, answers, asking) })).sort((a, b) => b.p - a.p);
  const [best, ...rest] = weighed.slice(0, MOST_OPTIONS).filter(({ p }) => p > 0);
  const cannot = 'System One found nothing here that helps.';
  if (!best || best.declined !== null) return planned({ cannot }, best?.declined ?? 0, cannot);
  const { move } = best.option.choice;
  const isBlank = ({ verb, value }: Move) => verb === 'type' && value === null;
  const write = `What should go in '${move.item?.label || move.item?.hints?.[0] || 'the text field'}'?`;
  const { step, computed } = stepOf(move, situation, {}, isBlank(move) ? { write } : undefined);
  return {
    ...planned({ steps: [step] }, best.confidence, `System One chose: ${describeMove(move)}.`),
    options: [best, ...rest.filter(({ option }) => !isBlank(option.choice.move))].map(({ option, p }) => ({
      choice: option.choice,
      p,
    })),
    computed,
  };
}

/** One request, unless the answer is `none` and there is more to offer, or the server finds the list too long. */
export async function askSystemOne(
  bill: Bill,
  endpoint: Endpoint,
  situation: Situation,
  candidates: Candidate[],
): Promise<Planned> {
  let room = endpoint.maxOptions - 1;
  let portion = { skip: 0, items: Math.min(SHORTLIST.items, room), values: Math.min(SHORTLIST.values, room) };
  let seen = 0;
  let declined: Planned | undefined;
  for (let requests = 1; ; requests++) {
    const lists = listsOf(candidates, situation, portion);
    const asking = askingOf(endpoint, situation, lists);
    const { request } = asking;
    try {
      const read = (response: unknown) => answersOf(response, request.questions);
      const answers = await bill.ask({ endpoint, request, longest: 0, read });
      const found = metPlan(answers, asking, situation) ?? movePlan(answers, asking, lists, situation);
      const exhausted = !lists.more || (portion.items === room && lists.items.length === 0);
      if (!found.plan.cannot || exhausted || requests >= MOST_REQUESTS) return found;
      declined = found;
      seen = portion.skip + portion.items;
    } catch (error) {
      const smaller = Math.min(NARROW, Math.floor(Math.max(lists.items.length, lists.values.length) / 2));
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
