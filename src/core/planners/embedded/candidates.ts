import { inView, is, isSecret } from '../../act/items.ts';
import { moveKey, moveOf } from '../../act/move.ts';
import type { Referent } from '../../execute/match/scene.ts';
import type { Choice } from '../decision.ts';
import type { Finding } from './deliberate.ts';
import { proposeDetours } from './detours/detours.ts';
import { allowed, movesFor } from './ground/clause-moves.ts';
import { demandOf } from './ground/demand.ts';
import { proposeOwed, taskOf } from './propose/commit.ts';
import type { Proposal, RunView } from './task.ts';

/** A move that could be made now. `score` is the embedded scorer's log odds, and orders the list. */
export interface Candidate {
  choice: Extract<Choice, { kind: 'move' }>;
  score: number;
}

/** Where moves that no clause asks for start in the list: after all that have anything to do with the goal. */
const UNRELATED = -14;
/** A later clause's move is less likely to be the next one. */
const LATER = 2;

function plainMove({ item, kind, option }: Referent) {
  if (option !== null) return item.value === option ? null : moveOf('select', item, option);
  if (is(item, 'disabled') || isSecret(item)) return null;
  if (kind === 'toggle') return moveOf('set', item, is(item, 'checked') ? 'off' : 'on');
  if (item.actions.includes('type')) return moveOf('type', item);
  return item.actions.includes('press') ? moveOf('press', item) : null;
}

/** Every move that can be made, best first and each once. A `type` with no value stands for text not yet known. */
export function candidatesOf(finding: Finding, view: RunView, order: number[]): Candidate[] {
  const found = new Map<string, Candidate>();
  const keys = new Set<string>();
  const add = (choice: Candidate['choice'], score: number) => {
    const key = moveKey(choice.move);
    if (score > (found.get(key)?.score ?? -Infinity)) found.set(key, { choice, score });
  };
  const offer = (proposals: Proposal[], shift: number) => {
    for (const { move, instead, clause, as, score, key, features } of proposals.toSorted((a, b) => b.score - a.score)) {
      if (!move || instead?.kind === 'hand-over' || features.disabled) continue;
      // The same thing by another route stays in the list, but far down it.
      add(
        { kind: 'move', move, serves: { clause, as } },
        Math.max(score + shift - (keys.has(key) ? 8 : 0), UNRELATED + 3),
      );
      keys.add(key);
    }
  };
  if (finding.kind === 'move')
    offer(
      finding.contest.entries.slice(0, 1).map(({ proposal }) => proposal),
      5,
    );
  const tasks = order.filter((index) => !view.ledger.byClause[index]?.closed).map((index) => taskOf(view, index));
  offer(proposeOwed(view), -LATER);
  for (const [i, task] of tasks.entries()) offer(movesFor(task).proposals, i === 0 ? 0 : -LATER);
  if (tasks[0]) offer(allowed(proposeDetours(tasks[0]), tasks[0]), -LATER);
  for (const target of view.scene.targets) {
    const move = plainMove(target);
    if (
      !move ||
      (move.verb === 'type' &&
        [...found.values()].some(({ choice, score }) => score > 0 && choice.move.item === target.item))
    )
      continue;
    const related = Math.max(
      0,
      ...tasks.map(({ clause }) =>
        demandOf(clause)
          .matcher.with([target.label, ...target.context].join(' '))
          .said.reduce((a, b) => a + b, 0),
      ),
    );
    const aside =
      (inView(target.item) ? 0 : 1) +
      (view.scene.web && target.item.chrome ? 2 : 0) +
      (target.option !== null || target.kind === 'text' ? 1 : 0);
    add({ kind: 'move', move }, UNRELATED + Math.min(related, 2) - aside);
  }
  for (const move of [
    moveOf('key', null, 'Enter'),
    moveOf('key', null, 'Escape'),
    moveOf('scroll', null, 'down'),
    moveOf('scroll', null, 'up'),
    moveOf('wait', null),
  ]) {
    add({ kind: 'move', move }, UNRELATED);
  }
  for (const { title, kind } of view.scene.snapshot.others) {
    if (kind === 'normal' && title) add({ kind: 'move', move: moveOf('open', null, title) }, UNRELATED - 0.5);
  }
  return [...found.values()].sort((a, b) => b.score - a.score);
}
