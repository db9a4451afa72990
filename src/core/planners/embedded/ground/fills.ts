import { isSecret } from '../../../act/items.ts';
import type { Move } from '../../../act/move.ts';
import { holds } from '../../../execute/operate/set.ts';
import { contentOf, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { demandOf } from './demand.ts';
import { scoreOf } from './features.ts';
import { formOf, valueIn } from './form.ts';
import { applyOrder } from './order.ts';
import { inItsSetting, naming } from './placing.ts';
import { usableSpans } from './spans.ts';

const isHeld = (move: Move) => move.item !== null && move.mode !== 'append' && holds(move.item, move);

/** Every way to put one of the clause's values in one of the screen's fields. */
export function proposeFills(task: Task): Proposal[] {
  const { clause, index } = task;
  const spans = usableSpans(task);
  if (spans.length === 0) return [];
  const form = formOf(task);
  const { qualifiers } = form;
  const { verb } = demandOf(clause);
  return spans.flatMap((span) => {
    const value = valueIn(form, span);
    if (!value) return [];
    const entries = form.fields.flatMap((field) => {
      const placing = naming(field, value, form);
      return placing ? [inItsSetting(placing, value, form)] : [];
    });
    const outside = (qualifier: { words: Word[] } | undefined) =>
      qualifier?.words.every((word) => !span.words.includes(word)) && verb < 0;
    const picks = applyOrder(
      entries,
      {
        ...(outside(qualifiers.ordinal) ? { ordinal: qualifiers.ordinal } : {}),
        ...(outside(qualifiers.all) ? { all: qualifiers.all } : {}),
        roles: { roles: [], words: [] },
      },
      task,
    );
    const todo = picks.filter(({ move }) => !isHeld(move));
    return entries.flatMap((entry): Proposal[] => {
      const { target, features, move, spends } = entry;
      if (features.orderHit && entry !== (todo[0] ?? picks[0])) return [];
      const repeats = todo.length > 1 && features.orderHit ? { key: target.item.id, left: todo.length - 1 } : undefined;
      return [
        {
          clause: index,
          move: isHeld(move) ? null : move,
          ...(isSecret(target.item) ? { instead: { kind: 'hand-over' } } : {}),
          as: 'goal',
          features,
          score: scoreOf(features, task.weights),
          claims: (span.words.every(({ stop }) => stop) ? span.words : contentOf(span.words)).map((word) => word.at),
          key: `fill ${target.item.id} ${move.value}`,
          achieves: repeats
            ? { repeats, fills: target.item }
            : { spends: spends.map((word) => word.at), fills: target.item },
        },
      ];
    });
  });
}
