import { is } from '../../../act/items.ts';
import { type Move, moveKey } from '../../../act/move.ts';
import { sceneOf } from '../../../execute/match/scene.ts';
import type { PastStep, Situation } from '../../decision.ts';
import { bestOf } from '../contest.ts';
import { deliberate, type Finding, type Means } from '../deliberate.ts';
import { proposeDetours } from '../detours/detours.ts';
import { movesFor } from '../ground/clause-moves.ts';
import type { Weights } from '../ground/features.ts';
import { readingFor } from '../ground/reading.ts';
import { proposeOwed, taskOf } from '../propose/commit.ts';
import { propose, whole } from '../propose/proposal.ts';
import type { Clause } from '../read/clause.ts';
import type { Proposal, RunView } from '../task.ts';
import { book, EMPTY, type Ledger } from './ledger.ts';

/** The goal's clauses, then those of each piece of steering with the step from which it holds. */
export interface Agenda {
  clauses: Clause[];
  from: number[];
  /** Differs whenever the clauses do. */
  key: string;
}

export function agendaOf({ goal, guidance, history, snapshot }: Situation): Agenda {
  const snapshots = [...history.map(({ before }) => before), snapshot];
  const parts = [{ text: goal, afterSteps: -1 }, ...guidance.filter(({ question }) => question === undefined)].map(
    ({ text, afterSteps }) => ({ text, afterSteps, ...readingFor(text, snapshots) }),
  );
  return {
    clauses: parts.flatMap(({ reading }) => reading.clauses),
    from: parts.flatMap(({ reading, afterSteps }) => reading.clauses.map(() => afterSteps)),
    key: JSON.stringify(parts.map(({ text, afterSteps, flipped }) => [text, afterSteps, flipped])),
  };
}

/** The clauses in force after so many steps: the latest steering first, the goal last. */
export function orderOf({ from }: Agenda, steps: number): number[] {
  return from.flatMap((at, i) => (at <= steps ? [i] : [])).sort((a, b) => (from[b] ?? 0) - (from[a] ?? 0));
}

/** Whether two moves come to the same, as pressing a clear box and setting it on do. */
function sameMove(made: Move, proposed: Move | null): boolean {
  if (!proposed) return false;
  if (moveKey(made) === moveKey(proposed)) return true;
  const { item } = made;
  if (!item || item.id !== proposed.item?.id) {
    return made.item?.role === 'option' && proposed.verb === 'select' && made.item.label === proposed.value;
  }
  const stateOf = ({ verb, value }: Move) =>
    verb === 'press' && (is(item, 'checked') || is(item, 'unchecked'))
      ? is(item, 'checked')
        ? 'off'
        : 'on'
      : (value?.trim().toLowerCase() ?? null);
  const plain = (move: Move) => /^(?:press|select|set|type)$/.test(move.verb);
  return plain(made) && plain(proposed) && stateOf(made) === stateOf(proposed);
}

/** Under this score a move made by someone else is not taken to have served the clause. */
const FAR_FETCHED = -9;

/** What a move was for. Our own is the finding's; anyone else's is looked for among all that the open clauses could want. */
function purposeOf(
  { choice: { move, serves, reaches }, effect }: PastStep,
  finding: Finding,
  view: RunView,
  order: number[],
): Proposal | null {
  const open = order.find((index) => !view.ledger.byClause[index]?.closed && !view.clauses[index]?.remark);
  const aside = () => (open === undefined ? null : propose(taskOf(view, open), move, {}, {}, 'search'));
  if (reaches && (move.verb === 'wait' || finding.kind === 'stuck' || move.value === 'Escape')) return aside();
  const entries = finding.kind === 'move' ? finding.contest.entries.map(({ proposal }) => proposal) : [];
  const asked =
    entries[0]?.instead?.kind === 'ask' && move.verb === 'type' && move.item?.id === entries[0].move?.item?.id;
  if (entries[0] && (asked || sameMove(move, entries[0].move))) return entries[0];
  const tasks = order.filter((index) => !view.ledger.byClause[index]?.closed).map((index) => taskOf(view, index));
  const [first] = tasks;
  const possible = [
    ...entries,
    ...proposeOwed(view),
    ...tasks.flatMap((task) =>
      movesFor(task).proposals.filter(({ score }) => score > (task === first ? FAR_FETCHED : 0)),
    ),
  ];
  const found = bestOf(possible.filter((proposal) => sameMove(move, proposal.move)));
  if (found || !first) return found ?? null;
  const search = proposeDetours(first).find((proposal) => sameMove(move, proposal.move));
  if (search) return search;
  // Where we had no idea, a move that its maker says served the clause, or a recipe that checked out, is believed.
  const vouched =
    (move.verb === 'script' && effect.verified) || (serves?.as === 'goal' && serves.clause === first.index);
  return propose(first, move, {}, vouched ? whole(first) : {}, vouched ? 'goal' : 'search');
}

/** Folds a run's history into a ledger. Only a cache: the same steps always give the same ledger. */
export class HistoryFold {
  private readonly known = new WeakMap<PastStep, { key: string; steps: number; ledger: Ledger }>();
  private readonly weights: Weights;

  constructor(weights: Weights) {
    this.weights = weights;
  }

  view(situation: Situation, { clauses }: Agenda, ledger: Ledger): RunView {
    return { situation, scene: sceneOf(situation.snapshot), clauses, ledger, weights: this.weights, meaning: null };
  }

  async fold(situation: Situation, agenda: Agenda, means: Means): Promise<Ledger> {
    const { history } = situation;
    const isKnown = (step: PastStep, i: number) =>
      this.known.get(step)?.key === agenda.key && this.known.get(step)?.steps === i + 1;
    const start = history.findLastIndex(isKnown);
    let ledger = this.known.get(history[start] as PastStep)?.ledger ?? EMPTY;
    for (let i = start + 1; i < history.length; i++) {
      means.progress.signal.throwIfAborted();
      const step = history[i] as PastStep;
      const order = orderOf(agenda, i);
      const then = { ...situation, snapshot: step.before, history: history.slice(0, i) };
      let finding = await deliberate(this.view(then, agenda, ledger), order, means);
      // Whoever chose the move did not look further, so this is all that there was to see.
      if (finding.kind === 'look')
        finding = await deliberate(
          this.view({ ...then, snapshot: { ...step.before, reach: 'all' } }, agenda, ledger),
          order,
          means,
        );
      ledger = book(
        finding.ledger,
        step,
        purposeOf(step, finding, this.view(then, agenda, finding.ledger), order),
        agenda.clauses,
      );
      this.known.set(step, { key: agenda.key, steps: i + 1, ledger });
    }
    return ledger;
  }
}
