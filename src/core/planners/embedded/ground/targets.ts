import { is } from '../../../act/items.ts';
import type { Move } from '../../../act/move.ts';
import { isButton } from '../../../execute/match/buttons.ts';
import { type Referent, sameness } from '../../../execute/match/scene.ts';
import { operate } from '../propose/controls.ts';
import type { Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { demandOf } from './demand.ts';
import { scoreOf } from './features.ts';
import { liveQualifiers } from './order.ts';
import type { Weighed } from './paraphrase.ts';
import { weighTargets } from './weigh.ts';

/** Whether this move is one of a batch, which is listed whole so that one confirmation covers it. */
function batched(move: Move | null, rest: Weighed[]): Move | null {
  return move && rest.length > 1 ? { ...move, batch: rest.map(({ target }) => target.item) } : move;
}

/** Names a row by what it shows, since its index changes when one before it is removed. */
export function handleOf({ item, option }: Referent): string {
  return `${item.id} ${option}`;
}

/** The items that would carry out the whole clause. */
export function proposeTargets(task: Task): Proposal[] {
  const { clause, soFar, index } = task;
  const { words, weights, verb, assigned } = demandOf(clause);
  const { entries, picks } = weighTargets(task);
  const { all, count, comparison, ordinal, extreme } = liveQualifiers(task);
  const plural = Boolean(all ?? count ?? (comparison && !ordinal && !extreme));
  const todo = plural
    ? picks.filter(({ target }) => !soFar.handled.has(handleOf(target)) && operate(target, task) !== null)
    : [];
  const left = count ? Math.min(todo.length, count.n - soFar.handled.size) : todo.length;
  const definite = verb >= 0 && !plural && !clause.words.some(({ lower }) => /^(?:an?|any|some|one)$/.test(lower));
  const ties = ({ target, features }: Weighed) =>
    entries.some(
      (other) =>
        other.target.label === target.label &&
        other.target.item.row?.text !== target.item.row?.text &&
        other.features.outOfView === features.outOfView &&
        scoreOf(other.features, task.weights) === scoreOf(features, task.weights),
    );
  return entries.flatMap((entry): Proposal[] => {
    const { target, features, account } = entry;
    if (plural && features.orderHit && entry !== (todo[0] ?? picks[0])) return [];
    if (features.verbMissed === 1 && target.kind !== 'button') return [];
    const isBatch = plural && features.orderHit !== undefined;
    const move =
      isBatch && todo.length === 0 ? null : batched(operate(target, task), isBatch ? todo.slice(0, left) : []);
    // A value is left whole for later, though some of its words are on this screen too.
    const values = clause.segments.filter(({ words: own }) =>
      account.deferred.some((i) => assigned[i] && !words[i]?.generic && own.includes(words[i] as Word)),
    );
    const spends = words
      .filter((word, i) => !account.deferred.includes(i) && !values.some(({ words: own }) => own.includes(word)))
      .map(({ at }) => at);
    const sets = target.kind === 'toggle' || target.kind === 'option';
    const claims = words.filter(
      (_, i) => account.named.includes(i) || account.placed.includes(i) || (i === verb && !sets),
    );
    return [
      {
        clause: index,
        move,
        as: 'goal',
        features,
        score: scoreOf(features, task.weights),
        claims: [-1, ...(claims.length > 0 ? claims : words.filter((_, i) => weights[i])).map(({ at }) => at)],
        key: sameness(target),
        ambiguous: definite && target.twin && target.row !== null && account.placed.length > 0 && ties(entry),
        achieves: {
          ...(isBatch && left > 1 ? { repeats: { key: handleOf(target), left: left - 1 } } : { spends, acts: true }),
          ...(sets && move && !is(target.item, 'in-closed-menu') ? { fills: target.item } : {}),
          commits:
            target.kind === 'button' &&
            !isButton(target, 'reveal') &&
            task.ledger.uncommitted.length > 0 &&
            target.item.role !== 'tab',
          quiet:
            clause.verbClass === 'focus' ||
            clause.verbClass === 'hover' ||
            target.kind === 'field' ||
            /^(?:copy|save|reload|select all)$/.test(clause.job?.name ?? ''),
        },
      },
    ];
  });
}
