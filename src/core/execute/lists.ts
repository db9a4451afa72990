/** Lists that are longer than one look: getting to more of their rows, and knowing when all have been seen. */

import { inView, is } from '../act/items.ts';
import { type Move, moveOf } from '../act/move.ts';
import { nameOf } from '../act/refused.ts';
import { mayHide } from '../perceive/long-text.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import { referenceInWords } from '../plan/in-words.ts';
import type { Attempt } from './attempt.ts';
import { cellsOf, isSheetCell, measureOf, membersOf, textOf } from './match/content.ts';
import type { Description } from './match/description.ts';
import { find } from './match/find.ts';
import { folded } from './match/names.ts';
import { type Referent, type Scene, sceneOf } from './match/scene.ts';
import { Unworkable } from './miss.ts';
import { backOf, MOST_MOVES, mayGoOn, pagerOf, turnsBack, turnsPage } from './pages.ts';

/** Enough of a text to know it again. A whole document would be copied for each word that is counted in it. */
const TELLS_APART = 500;

const isContent = (item: Item) => !item.chrome && !is(item, 'in-closed-menu');
const linesOf = ({ items }: Snapshot) => items.filter(isContent).map((item) => item.row?.text ?? item.label);

/** Whether scrolling could show what the tree does not hold: pixels, a feed, rows that are made as they come into view. */
function scrollerOf({ snapshot, rows }: Scene): { area: Item | null; far: boolean } | null {
  // The wider look holds all of a sheet that is in use, and its empty rows have no end.
  if (snapshot.omitted === 0 && snapshot.items.some(isSheetCell)) return null;
  if (snapshot.searched?.length) return null;
  const content = snapshot.items.filter(isContent);
  const areas = content.filter((item) => /^(?:scrollarea|listbox)$/.test(item.role) && inView(item));
  const drawn = content.filter(({ source }) => source === 'ocr').length > content.length / 2;
  const short = content.some(({ row }) => row && row.count > rows.size) || snapshot.omitted > 0;
  if (!drawn && !short && areas.length === 0) return null;
  // Where the tree holds many rows beyond the view, new ones come only at its end.
  const beyond = content.filter((item) => is(item, 'offscreen')).length > content.filter(inView).length;
  return { area: areas.at(-1) ?? null, far: beyond && !drawn };
}

/** Without the moves that only led back to the list's start. */
function sinceFirstPage(made: Attempt['made']): Attempt['made'] {
  const forward = made.findIndex(turnsPage);
  return made.slice((forward < 0 ? made : made.slice(0, forward)).findLastIndex(turnsBack) + 1);
}

/** The move that would show rows not yet seen, or null when there are none or it is not worth going on. */
export function moreRows({ scene, made }: Attempt, { pages = true } = {}): Move | null {
  const moves = sinceFirstPage(made).filter(({ reaches, move }) => reaches && move.verb !== 'wait');
  if (moves.length >= MOST_MOVES) return null;
  const seen = new Set(moves.flatMap(({ before }) => linesOf(before)));
  const fresh = linesOf(scene.snapshot).some((line) => !seen.has(line));
  const last = moves.at(-1);
  const scroller = scrollerOf(scene);
  const scrolledOut =
    last?.move.verb === 'scroll' &&
    !fresh &&
    (last.effect.effect !== 'changed' || scroller?.far || moves.at(-2)?.move.verb === 'scroll');
  if (scroller && !scrolledOut) return moveOf('scroll', scroller.area, scroller.far ? 'bottom' : 'down');
  const pager = pages ? pagerOf(scene) : undefined;
  const here = linesOf(scene.snapshot).join();
  const turned = moves.some(
    ({ move, before }) =>
      move.verb === 'press' && move.item?.label === pager?.item.label && linesOf(before).join() === here,
  );
  return pager && !turned ? moveOf('press', pager.item) : null;
}

/** Whether the rows that a long list left out are known not to fit. A number or a date can be written in other ways. */
export function wasSearched({ name, text, in: within = [], where = [] }: Description, { snapshot }: Scene): boolean {
  const words = [name, text, ...within, ...where.flatMap(({ equals, contains }) => [equals, contains])];
  const isShown = (word: string) =>
    snapshot.items.some((item) => item.row && folded(textOf(item)).includes(folded(word)));
  return words.some((word) => word && /^[\p{L} ]+$/u.test(word) && snapshot.searched?.includes(word) && isShown(word));
}

/** Says what of the screen's list was not read, or null when all of it was. `seen` counts rows read on the way here. */
export function unreadPart(scene: Scene, seen = scene.rows.size): string | null {
  const { items, omitted } = scene.snapshot;
  const total = items.reduce((most, { row, chrome }) => Math.max(most, chrome ? 0 : (row?.count ?? 0)), 0);
  if (total > seen + 1) return `only ${seen} of the list's ${total} rows were read`;
  if (omitted > 0) return `only the first ${seen} rows of a longer list were read`;
  return mayGoOn(scene) || backOf(scene) ? 'the list goes on to pages that were not read' : null;
}

/** A name for a row, or a lone item, that tells it from the others and outlasts a change to its other cells. */
export function entryName(referent: Referent, scene: Scene): string {
  if (referent.row === null) return referent.label;
  const others = [...scene.rows].filter(([row]) => row !== referent.row).flatMap(([, items]) => items.map(textOf));
  const cells = cellsOf(referent, scene);
  return cells.find((cell) => !others.includes(cell)) ?? cells.join(' | ');
}

/** A count or a sum over all the screens of this step, each row once. */
export function tally(
  how: 'count' | 'sum',
  wanted: Description,
  attempt: Attempt,
): { text: string; unread: string | null } {
  const moves = sinceFirstPage(attempt.made).filter(({ reaches }) => reaches);
  const screens = [...moves.map(({ before }) => sceneOf(before)), attempt.scene];
  const [counted, rows] = [new Map<string, Item>(), new Set<string>()];
  for (const [at, scene] of screens.entries()) {
    const page = moves.slice(0, at).filter(turnsPage).length;
    const alike = new Map<string, number>();
    for (const { referent, lookalike } of find(wanted, 'read', { ...attempt, scene })) {
      const key = `${page} ${referent.item.row?.text} ${textOf(referent.item).slice(0, TELLS_APART)}`;
      alike.set(key, (alike.get(key) ?? 0) + 1);
      const amount =
        (wanted.column ?? wanted.cell) ? undefined : membersOf(referent, scene).find(({ facts }) => facts?.amount);
      if (!lookalike) counted.set(`${key} ${alike.get(key)}`, amount ?? referent.item);
    }
    for (const [first] of scene.rows.values()) rows.add(`${page} ${first?.row?.text}`);
  }
  const ended = moreRows(attempt) === null && moves.length < MOST_MOVES;
  const lacking = unreadPart(attempt.scene, Math.max(rows.size, attempt.scene.rows.size));
  const unread =
    wasSearched(wanted, attempt.scene) && !pagerOf(attempt.scene)
      ? null
      : ended
        ? (pagerOf(attempt.scene) || backOf(attempt.scene)) && attempt.scene.snapshot.omitted === 0
          ? null
          : lacking
        : (lacking ?? `only ${rows.size} rows were read`);
  const { text } = wanted;
  const long = text !== undefined && attempt.scene.snapshot.items.find((item) => mayHide(item, text));
  if (how === 'count')
    return { text: String(counted.size), unread: long ? `only the start of the ${nameOf(long)} was read` : unread };
  const numbers = [...counted.values()].flatMap((item) => (item.facts?.date ? [] : (measureOf(item) ?? [])));
  if (numbers.length === 0 && [...counted.values()].some(textOf))
    throw new Unworkable('check-failed', `There are no numbers to add up in ${referenceInWords(wanted)}.`);
  const places = [...counted.values()].some((item) => /[.,]\d\d(?!\d)/.test(textOf(item))) ? 2 : undefined;
  const sum = Number(numbers.reduce((total, number) => total + number, 0).toPrecision(12));
  return { text: places && Number(sum.toFixed(places)) === sum ? sum.toFixed(places) : String(sum), unread };
}
