import { describeMove } from '../act/move.ts';
import { bestOf, type Contest } from './contest.ts';
import type { Choice, Decision, Option } from './decider.ts';
import type { Verdict } from './deliberate.ts';
import { leftover } from './ground/clause-moves.ts';
import { calibrated, type Model, sigmoid } from './ground/model.ts';
import { isLoading } from './search/search.ts';
import { moveOf, type Outlook, type Proposal } from './task.ts';
import { objection } from './verify/evidence.ts';

/** Options past these are shown to nobody, and their chance goes to `none`. */
const MOST_OPTIONS = 8;
/** How sure a stop is when nothing on the screen comes near: something unthought of may still have worked. */
const SURE_STOP = 0.9;
/** Effects were seen for every move, though each move was itself a choice. */
const SURE_DONE = 0.98;
/** Times to wait for a last move to show its effect. */
const LAST_WAITS = 2;

export function choiceOf({ move, instead, clause, as, gain }: Proposal): Choice {
  if (instead) return instead;
  return move ? { kind: 'move', move, serves: { clause, as } } : { kind: 'done', answer: gain.reads ?? null };
}

function decision(first: Option, rest: Option[], confidence: number, reason: string): Decision {
  const given = [first, ...rest].reduce((sum, { p }) => sum + p, 0);
  const none: Option[] =
    first.choice.kind !== 'none' && given < 1 ? [{ choice: { kind: 'none' }, p: Math.min(1 - given, first.p) }] : [];
  const others = [...rest, ...none].sort((a, b) => b.p - a.p);
  const total = others.reduce((sum, { p }) => sum + p, first.p);
  const scaled = ({ choice, p }: Option) => ({ choice, p: p / total });
  return {
    options: [scaled(first), ...others.map(scaled)],
    confidence,
    confidenceKind: 'calibrated',
    decidedBy: 'embedded',
    reason,
    calls: [],
  };
}

function ofContest({ entries }: Contest, { clauses }: Outlook, model: Model): Decision {
  const [{ proposal, p }, ...rivals] = entries as [Contest['entries'][number], ...Contest['entries']];
  const choice = choiceOf(proposal);
  const part = `“${clauses[proposal.clause]?.text}”`;
  const moves = rivals.filter((rival) => rival.proposal.move && !rival.proposal.instead).slice(0, MOST_OPTIONS - 1);
  const reasons: Partial<Record<Choice['kind'], string>> = {
    ask: `The goal does not give the text that ${part} needs.`,
    'hand-over': 'This needs a password or another secret, which only you may enter.',
  };
  const reason =
    reasons[choice.kind] ?? (proposal.as === 'search' ? `Looking for the way to ${part}.` : `For ${part}.`);
  return decision(
    { choice, p },
    moves.map((rival) => ({ choice: choiceOf(rival.proposal), p: rival.p })),
    calibrated(p, model.calibration),
    reason,
  );
}

function ofStuck(verdict: Extract<Verdict, { kind: 'stuck' }>): Decision {
  const { task, proposals, ledger } = verdict;
  const near = bestOf(proposals.filter(({ move }) => move));
  const { hard } = leftover(task);
  const begun = task.standing.acted || task.standing.filled;
  const left =
    begun && hard.length > 0
      ? `“${[...new Set(hard.map((word) => word.literal?.text ?? word.text))].join(' ')}” in `
      : '';
  const disabled = proposals.find(
    ({ features, score, move }) => features.disabled && move?.item && score - task.weights.disabled > 0,
  );
  const why = disabled?.move?.item
    ? ` '${disabled.move.item.label}' is disabled.`
    : ledger.trouble && task.standing.tried.size > 0
      ? ` ${ledger.trouble}`
      : '';
  const rival = Math.min(sigmoid(near?.score ?? -Infinity), 0.5);
  const reason = `Could not place ${left}“${task.clause.text}”: nothing here fits it.${why}`;
  const rest = near?.move && !near.instead && rival > 0.01 ? [{ choice: choiceOf(near), p: rival }] : [];
  return decision({ choice: { kind: 'none' }, p: 1 - rival }, rest, SURE_STOP * (1 - rival), reason);
}

function ofFinished(outlook: Outlook, model: Model): Decision {
  const { ledger, situation, clauses } = outlook;
  const none = (reason: string) => decision({ choice: { kind: 'none' }, p: 1 }, [], SURE_STOP, reason);
  if (
    !clauses.some(({ negated, intent }) => negated || intent !== 'locate') &&
    !ledger.standings.some(({ acted }) => acted)
  )
    return none('The goal asks for nothing that can be done.');
  const waited =
    situation.history.length - 1 - situation.history.findLastIndex(({ choice }) => choice.move.verb !== 'wait');
  const busy = situation.history.length > 0 && isLoading(outlook);
  if ((ledger.unseen || busy) && waited < LAST_WAITS) {
    const choice: Choice = {
      kind: 'move',
      move: moveOf('wait', null),
      serves: { clause: ledger.unseen?.clause ?? clauses.length - 1, as: 'search' },
    };
    return decision({ choice, p: 1 }, [], SURE_STOP, 'Waiting for the last move to show its effect.');
  }
  const objected = objection(outlook);
  if (objected) return none(objected);
  const answer = ledger.answers.length > 0 ? ledger.answers.join('; ') : null;
  const moved = situation.history.findLast(({ effect }) => effect.effect === 'changed');
  const reason =
    answer !== null
      ? 'The answer is on the screen.'
      : moved
        ? `Every part of the goal was seen done, last by: ${describeMove(moved.choice.move)}.`
        : 'The screen already shows the goal met.';
  const p = SURE_DONE * ledger.sure;
  return decision({ choice: { kind: 'done', answer }, p }, [], calibrated(p, model.calibration), reason);
}

/** A verdict as the distribution that every decider gives. */
export function decisionOf(verdict: Verdict, outlook: Outlook, model: Model): Decision {
  switch (verdict.kind) {
    case 'move':
      return ofContest(verdict.contest, outlook, model);
    case 'look':
      return decision({ choice: { kind: 'look' }, p: 1 }, [], 1, 'Something out of view may matter.');
    case 'stuck':
      return ofStuck(verdict);
    case 'finished':
      return ofFinished({ ...outlook, ledger: verdict.ledger }, model);
  }
}
