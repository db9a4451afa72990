import type { Item } from '../../perceive/snapshot.ts';
import { demandOf } from '../ground/demand.ts';
import { ACCOUNTED, opposes } from '../ground/overlap.ts';
import { has, inDialog, inView, type Scene, type Target } from '../ground/scene.ts';
import { purposeOf } from '../operate/buttons.ts';
import { VERBS } from '../read/lexicon.ts';
import { termsOf } from '../read/terms.ts';
import { isExact } from '../read/words.ts';
import { moveOf, type Proposal, type Task } from '../task.ts';
import { blind, guided } from './ways.ts';

/** Whether pressing it only shows something else, and so can be undone. */
function onlyShows({ item, kind, label, hints }: Target): boolean {
  if (label === '' && kind === 'button' && hints.some((hint) => /\bexpand/i.test(hint))) return true;
  if (has(item, 'expanded') || has(item, 'disabled') || (item.role === 'tab' && has(item, 'selected'))) return false;
  return item.role === 'tab' || item.role === 'menu' || (has(item, 'collapsed') && kind !== 'field');
}

/** One of a bar of buttons that each name a place, as a page's own tabs do. */
function navigates({ item, order, label }: Target, scene: Scene): boolean {
  const place = (other: Item | undefined) =>
    other?.role === 'button' &&
    !other.row &&
    !other.form &&
    other.dialog === undefined &&
    /^\p{L}[\p{L} &-]{2,24}$/u.test(other.label) &&
    !VERBS.at(termsOf(other.label), 0);
  const { items } = scene.snapshot;
  const run = [-2, -1, 0].some((from) => [0, 1, 2].every((k) => place(items[order + from + k])));
  // Only a bar whose present place the page shows as a heading is surely one.
  const bar = items.slice(Math.max(order - 6, 0), order + 7).filter(place);
  return (
    label !== '' &&
    item.role === 'button' &&
    run &&
    items.some(({ role, label: title }) => role === 'heading' && bar.some((one) => one.label === title))
  );
}

/** A menu bar is this near the top of its window, in points. */
const MENU_BAR_DEPTH = 40;

/** With no tree, a row of single words along the top of a window is its menu bar. */
function inDrawnMenuBar({ item }: Target, { snapshot }: Scene): boolean {
  const top = snapshot.target?.bounds.y ?? 0;
  const fits = ({ source, label, bounds }: Item) =>
    source === 'ocr' && /^\p{L}+$/u.test(label) && bounds.y - top < MENU_BAR_DEPTH;
  return fits(item) && snapshot.items.filter(fits).length >= 3;
}

export function proposeRevealing(task: Task): Proposal[] {
  const { clause, scene, standing, ledger } = task;
  const { matcher, words, weights, gist, verb } = demandOf(clause);
  const risky = words[verb]?.senses.includes('delete');
  return scene.targets.flatMap((target): Proposal[] => {
    const { item, kind, label } = target;
    if (
      target.option !== null ||
      has(item, 'in-closed-menu') ||
      has(item, 'disabled') ||
      has(item, 'expanded') ||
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
        !standing.spent.has(word.at),
    );
    const commands = VERBS.at(termsOf(label), 0)?.meaning === 'act';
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
      scene.snapshot.items.some((other) => has(other, 'in-closed-menu') && other.groups?.includes(label));
    if (read || (target.twin && target.row && !standing.picked && !onlyShows(target))) return [];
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
    if (
      onlyShows(target) ||
      inDrawnMenuBar(target, scene) ||
      (item.role === 'button' && navigates(target, scene) && !matcher.with(label).any)
    )
      return [blind(task, move, 0.4 + likeness * 2 + deeper - target.order / 1e4)];
    // A page's menu need not say which of its entries has more under it.
    if (item.role === 'menuitem' && scene.web && inView(item))
      return [blind(task, moveOf('hover', item), 0.5 + likeness * 2)];
    if (kind === 'toggle' || kind === 'option' || kind === 'field' || !item.actions.includes('press')) return [];
    if (purposeOf(target, 'reveal') > 0.75 && !target.row) return [blind(task, move, 0.35 + deeper)];
    if (clause.intent === 'set' && purposeOf(target, 'edit') > 0.6 && !target.row && !/^update/i.test(label))
      return [blind(task, move, 0.45 + likeness)];
    return item.role === 'link' && likeness > 0.35 && !target.row && !words.some(isExact) && verb < 0
      ? [blind(task, move, likeness - 0.3)]
      : [];
  });
}
