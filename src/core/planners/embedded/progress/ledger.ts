import { onlyMovedFocus } from '../../../act/effect/diff.ts';
import { inView } from '../../../act/items.ts';
import { type Move, moveKey } from '../../../act/move.ts';
import { isButton } from '../../../execute/match/buttons.ts';
import { type Scene, sceneOf } from '../../../execute/match/scene.ts';
import type { Item, Snapshot } from '../../../perceive/snapshot.ts';
import type { Value } from '../../../plan/schema.ts';
import { memoByObject } from '../../../words/memo.ts';
import type { PastStep } from '../../decision.ts';
import { demandOf } from '../ground/demand.ts';
import type { Clause } from '../read/clause.ts';
import type { Achievement, Proposal } from '../task.ts';
import { doubtOn } from './doubt.ts';

/** How far one clause has got. */
export interface ClauseProgress {
  /** The words accounted for, by their place in the goal. */
  spent: ReadonlySet<number>;
  acted: boolean;
  filled: boolean;
  picked: boolean;
  closed: boolean;
  /** Moves made of a series or a repetition. */
  count: number;
  /** The items of a batch that have had their turn. */
  handled: ReadonlySet<string>;
  /** Moves not to make again: those that failed, and places already searched. */
  tried: ReadonlySet<string>;
  searches: number;
  /** Why its moves would not show that it is met. */
  doubt?: string;
}

/** All that the history says of the goal. It is folded anew from the steps, and never changed in place. */
export interface Ledger {
  byClause: readonly ClauseProgress[];
  /** Controls that hold a value not yet committed, and the clauses that filled them. */
  uncommitted: readonly Item[];
  filledBy: readonly number[];
  /** What they filled in has gone on to another page, and no further yet. */
  midway: boolean;
  /** A dialog that a clause's own move brought up, which that clause has to see through. */
  opened: { clause: number; dialog: string } | null;
  /** Items that the last move to change anything brought into view. */
  appeared: ReadonlySet<string>;
  memory: { text: string; clause: number } | null;
  answers: readonly string[];
  /** The last answer as the executor can work it out, over all of a list. */
  counted?: Value;
  /** Why the last move that failed did. */
  trouble: string | null;
  /** The chance that all that was taken as already so really is. */
  sure: number;
}

export const FRESH: ClauseProgress = {
  spent: new Set(),
  acted: false,
  filled: false,
  picked: false,
  closed: false,
  count: 0,
  handled: new Set(),
  tried: new Set(),
  searches: 0,
};

export const EMPTY: Ledger = {
  byClause: [],
  uncommitted: [],
  filledBy: [],
  midway: false,
  opened: null,
  appeared: new Set(),
  memory: null,
  answers: [],
  trouble: null,
  sure: 1,
};

export function amend(
  ledger: Ledger,
  clause: number,
  change: (soFar: ClauseProgress) => Partial<ClauseProgress>,
): Ledger {
  const byClause = Array.from(
    { length: Math.max(ledger.byClause.length, clause + 1) },
    (_, i) => ledger.byClause[i] ?? FRESH,
  );
  const soFar = byClause[clause] as ClauseProgress;
  byClause[clause] = { ...soFar, ...change(soFar) };
  return { ...ledger, byClause };
}

/** Tells screens apart by what can be done on them and by their rows, so that a ticking clock makes no new one. */
const signatureOf = memoByObject((snapshot: Snapshot): string => {
  let hash = 0;
  for (const item of snapshot.items) {
    if (!inView(item) || (item.role === 'text' && /\d:\d\d/.test(item.label))) continue;
    for (const letter of item.label.slice(0, 40)) hash = (Math.imul(hash, 31) + (letter.codePointAt(0) ?? 0)) | 0;
  }
  return String(hash);
});

export function triedKey(move: Move, achieves: Achievement, snapshot: Snapshot): string {
  return achieves.recurs ? `${moveKey(move)} ${signatureOf(snapshot)}` : moveKey(move);
}

/** Books what a proposal gains. */
export function credit(ledger: Ledger, proposal: Proposal, clause: Clause | undefined): Ledger {
  const { clause: index, achieves, move } = proposal;
  const again =
    achieves.acts && move !== null && (ledger.byClause[index]?.count ?? 0) + 1 < (clause?.qualifiers.times?.n ?? 1);
  const next = amend(ledger, index, (soFar) => ({
    spent: again ? soFar.spent : new Set([...soFar.spent, ...(achieves.spends ?? [])]),
    acted: soFar.acted || (Boolean(achieves.acts) && !again),
    filled: soFar.filled || (achieves.fills !== undefined && !achieves.repeats),
    picked: soFar.picked || Boolean(achieves.picks),
    closed: soFar.closed || Boolean(achieves.closes),
    count: soFar.count + (achieves.advances || again ? 1 : 0),
    doubt: soFar.doubt ?? achieves.caveat ?? doubtOn(proposal, clause),
    handled: achieves.repeats ? new Set([...soFar.handled, achieves.repeats.key]) : soFar.handled,
  }));
  if (achieves.commits || (achieves.acts && move && ledger.midway && !achieves.fills))
    Object.assign(next, {
      uncommitted: [],
      filledBy: achieves.midway ? next.filledBy : [],
      opened: null,
      midway: Boolean(achieves.midway),
    });
  if (achieves.fills && (move || clause?.verbClass === 'act')) {
    Object.assign(next, {
      uncommitted: [...next.uncommitted, achieves.fills],
      filledBy: [...new Set([...next.filledBy, index])],
    });
  }
  if (achieves.reads !== undefined) {
    next.counted = achieves.counted;
    next.memory = { text: achieves.reads, clause: index };
    if (achieves.tells || clause?.intent === 'ask' || clause?.command?.kind === 'sum' || move?.verb === 'script')
      next.answers = [...next.answers, achieves.reads];
  }
  return next;
}

/** Whether a press that was to turn something on or off only brought up its switch, as a sidebar's entry does. */
function ledToSwitch(
  { choice }: PastStep,
  { achieves }: Proposal,
  clause: Clause | undefined,
  before: Scene,
  after: Scene,
): boolean {
  if (clause?.intent !== 'set' || choice.move.verb !== 'press' || achieves.fills) return false;
  const { matcher } = demandOf(clause);
  return after.targets.some(
    ({ kind, item, label }) =>
      kind === 'toggle' && inView(item) && !before.ids.has(item.id) && matcher.with(label).exact,
  );
}

const isPaging = ({ item }: Move) => item !== null && isButton({ label: item.label, hints: [] }, 'page');

/** Books a step: what it gained if its effect was seen, and that it was tried. `proposal` is null for a move that serves no clause. */
export function book(ledger: Ledger, step: PastStep, proposal: Proposal | null, clauses: Clause[]): Ledger {
  const { move } = step.choice;
  const { effect } = step;
  const [before, after] = [sceneOf(step.before), sceneOf(step.after)];
  // The focus shows that a click landed, which is all that `click` asks, but not that anything was sent or deleted.
  const outcomeOwed =
    proposal?.as === 'goal' && !proposal.achieves.fills && clauses[proposal.clause]?.verbClass === 'act';
  const idle = effect.effect === 'unchanged' || (outcomeOwed && move.verb === 'press' && onlyMovedFocus(effect));
  const seen = (effect.effect === 'changed' && !idle) || effect.verified === true;
  let next = { ...ledger };
  if (effect.effect === 'changed') {
    const shown = new Set(step.before.items.filter(inView).map(({ id }) => id));
    const fresh = step.after.items.filter((item) => inView(item) && !shown.has(item.id)).map(({ id }) => id);
    const keeps = move.verb === 'type' || move.verb === 'set' || move.verb === 'select' || move.verb === 'wait';
    next.appeared = new Set(move.verb === 'scroll' ? [] : keeps ? [...ledger.appeared, ...fresh] : fresh);
  }
  if (effect.effect === 'refused') next.trouble = effect.reason ?? null;
  if (move.verb !== 'type' && move.verb !== 'scroll' && step.before.reach === step.after.reach) {
    next.uncommitted = next.uncommitted.filter((item) => after.ids.has(item.id) || !before.ids.has(item.id));
  }
  if (after.dialog !== before.dialog && next.opened) {
    next = {
      ...next,
      opened: null,
      ...(next.opened.dialog === before.dialog && after.dialog === null ? { uncommitted: [], filledBy: [] } : {}),
    };
  }
  if (!proposal) return next;

  const { clause: index, achieves } = proposal;
  const clause = clauses[index];
  if (proposal.as === 'goal' && ledToSwitch(step, proposal, clause, before, after))
    return amend(next, index, ({ tried }) => ({ tried: new Set([...tried, triedKey(move, achieves, step.before)]) }));
  // A bare press may well have worked unseen. It is not made again, and the verifier holds it against `done`.
  const pressed = idle && proposal.as === 'goal' && !achieves.fills;
  if (seen || pressed || (idle && achieves.quiet)) {
    const output = effect.output ? { reads: effect.output } : {};
    next = credit(next, { ...proposal, achieves: { ...achieves, ...output } }, clause);
    const follows = clause?.verbClass === 'act' || achieves.commits || achieves.fills;
    const opens =
      after.dialog !== null && after.dialog !== before.dialog && step.after.target?.id !== step.before.target?.owner;
    if (opens && follows && proposal.as === 'goal') next.opened = { clause: index, dialog: after.dialog ?? '' };
  }
  // What was stale or covered may be tried once more, as it is by then.
  const passing =
    (effect.refusal === 'stale' || effect.refusal === 'covered' || effect.refusal === 'focus') &&
    ledger.trouble !== next.trouble;
  // An element that ignored its action gets a real click the second time.
  const once = `once ${moveKey(move)}`;
  if (achieves.picks && effect.effect === 'unchanged' && !achieves.quiet && !next.byClause[index]?.tried.has(once))
    return amend(next, index, ({ tried }) => ({ tried: new Set([...tried, once]) }));
  const spentMove =
    move.verb !== 'wait' &&
    !passing &&
    (proposal.as === 'search' || achieves.recurs || (!seen && !achieves.quiet && !pressed));
  return amend(next, index, (soFar) => ({
    tried: spentMove ? new Set([...soFar.tried, triedKey(move, achieves, step.before)]) : soFar.tried,
    searches:
      soFar.searches +
      (proposal.as === 'search' && !/^(?:wait|scroll)$/.test(move.verb)
        ? achieves.recurs || isPaging(move)
          ? 0.25
          : 1
        : 0),
  }));
}
