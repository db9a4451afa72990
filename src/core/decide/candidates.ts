import { moveKey } from '../act/move.ts';
import type { Choice } from './decider.ts';
import type { Verdict } from './deliberate.ts';
import { allowed, movesFor } from './ground/clause-moves.ts';
import { demandOf } from './ground/demand.ts';
import { has, inView, isSecret, type Target } from './ground/scene.ts';
import { proposeOwed, taskOf } from './operate/commit.ts';
import { proposeSearch } from './search/search.ts';
import { moveOf, type Outlook, type Proposal } from './task.ts';

/** A move that could be made now. `score` is the embedded scorer's log odds, and orders the list. */
export interface Candidate {
  choice: Extract<Choice, { kind: 'move' }>;
  score: number;
}

/** Where moves that no clause asks for start in the list: after all that have anything to do with the goal. */
const UNRELATED = -14;
/** A later clause's move is less likely to be the next one. */
const LATER = 2;

function plainMove({ item, kind, option }: Target) {
  if (option !== null) return item.value === option ? null : moveOf('select', item, option);
  if (has(item, 'disabled') || isSecret(item)) return null;
  if (kind === 'toggle') return moveOf('set', item, has(item, 'checked') ? 'off' : 'on');
  if (item.actions.includes('type')) return moveOf('type', item);
  return item.actions.includes('press') ? moveOf('press', item) : null;
}

/** Every move that can be made, best first and each once. A `type` with no value stands for text not yet known. */
export function candidatesOf(verdict: Verdict, outlook: Outlook, order: number[]): Candidate[] {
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
  if (verdict.kind === 'move')
    offer(
      verdict.contest.entries.slice(0, 1).map(({ proposal }) => proposal),
      5,
    );
  const tasks = order
    .filter((index) => !outlook.ledger.standings[index]?.closed)
    .map((index) => taskOf(outlook, index));
  offer(proposeOwed(outlook), -LATER);
  for (const [i, task] of tasks.entries()) offer(movesFor(task).proposals, i === 0 ? 0 : -LATER);
  if (tasks[0]) offer(allowed(proposeSearch(tasks[0]), tasks[0]), -LATER);
  for (const target of outlook.scene.targets) {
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
      (outlook.scene.web && target.item.chrome ? 2 : 0) +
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
  for (const { title, kind } of outlook.scene.snapshot.others) {
    if (kind === 'normal' && title) add({ kind: 'move', move: moveOf('open', null, title) }, UNRELATED - 0.5);
  }
  return [...found.values()].sort((a, b) => b.score - a.score);
}
