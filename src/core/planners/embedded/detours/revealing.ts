import { is } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { isAction, purposeOf } from '../../../execute/match/buttons.ts';
import { inDialog } from '../../../execute/match/scene.ts';
import { navigates, onlyShows } from '../../../execute/reach.ts';
import { demandOf } from '../ground/demand.ts';
import { ACCOUNTED, opposes } from '../ground/overlap.ts';
import { isExact } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { blind, guided } from './ways.ts';

export function proposeRevealing(task: Task): Proposal[] {
  const { clause, scene, soFar, ledger } = task;
  const { matcher, words, weights, gist, verb } = demandOf(clause);
  const risky = words[verb]?.senses.includes('delete');
  return scene.targets.flatMap((target): Proposal[] => {
    const { item, kind, label } = target;
    if (
      target.option !== null ||
      is(item, 'in-closed-menu') ||
      is(item, 'disabled') ||
      is(item, 'expanded') ||
      (scene.web && item.chrome)
    )
      return [];
    if (scene.dialog !== null && !inDialog(item, scene)) return [];
    const { said, covered } = matcher.with(label);
    const pointed = words.filter(
      (word, i) =>
        (said[i] ?? 0) >= ACCOUNTED &&
        !word.stop &&
        ((weights[i] ?? 0) > 0 || clause.aside.includes(word)) &&
        !soFar.spent.has(word.at),
    );
    const commands = isAction(label);
    // `in the design channel`, where a button is called `# design`.
    const isPlace = clause.segments.some(
      ({ kind: how, words: own }) =>
        how === 'place' && pointed.length > 0 && pointed.every((word) => own.includes(word)),
    );
    const leads =
      (item.role === 'button' && !commands && !item.form && covered > 0.85 && isPlace) ||
      item.role === 'link' ||
      item.role === 'treeitem' ||
      navigates(target, scene) ||
      (kind === 'text' && item.role !== 'heading' && item.actions.includes('press') && label.length < 40);
    const move = moveOf('press', item);
    const likeness = task.meaning?.likeness(gist, label) ?? 0;
    const deeper = ledger.appeared.has(item.id) ? 0.3 : 0;
    // The menus of a program are read without opening them, so there is nothing more to find inside.
    const read =
      item.role === 'menu' &&
      scene.snapshot.items.some((other) => is(other, 'in-closed-menu') && other.groups?.includes(label));
    if (read || (target.twin && target.row && !soFar.picked && !onlyShows(target))) return [];
    // It has just been opened, and a second press would close it.
    if (task.situation.history.at(-1)?.choice.move.item?.id === item.id && item.role === 'button' && !target.row)
      return [];
    if (
      pointed.length > 0 &&
      covered >= 0.5 &&
      (onlyShows(target) ||
        (leads && !target.twin && !risky) ||
        (item.role === 'menuitem' && !commands && !pointed.includes(words[verb] as (typeof words)[number]))) &&
      !opposes(words, label)
    ) {
      const near =
        leads &&
        pointed.some(isExact) &&
        words.some(
          (word, i) =>
            isExact(word) && (said[i] ?? 0) < ACCOUNTED && pointed.some((other) => Math.abs(other.at - word.at) === 1),
        );
      // A link is worth following for words that say where the target is, not for part of the target's own name.
      const partial =
        leads &&
        clause.intent !== 'set' &&
        verb < 0 &&
        clause.intent !== 'ask' &&
        clause.segments.length === 1 &&
        clause.borrowed.length === 0;
      if (!near && !partial)
        return [
          guided(task, move, covered + deeper, {
            spends:
              covered > 0.85 && verb < 0
                ? pointed
                    .filter(
                      (word) =>
                        !clause.segments.at(-1)?.words.includes(word) || clause.segments.at(-1)?.kind === 'place',
                    )
                    .map(({ at }) => at)
                : [],
          }),
        ];
    }
    if (kind === 'toggle' || kind === 'option' || kind === 'field' || !item.actions.includes('press')) return [];
    if (clause.intent === 'set' && purposeOf(target, 'edit') > 0.6 && !target.row && !/^update/i.test(label))
      return [blind(task, move, 0.45 + likeness)];
    return item.role === 'link' && likeness > 0.35 && !target.row && !words.some(isExact) && verb < 0
      ? [blind(task, move, likeness - 0.3)]
      : [];
  });
}
