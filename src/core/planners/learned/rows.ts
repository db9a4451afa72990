/** The rows that a wish picks out by a bound, a superlative or an exception. The executor finds them, across pages. */

import { cellsOf, measureOf } from '../../execute/match/content.ts';
import type { Scene } from '../../execute/match/scene.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { ReferenceKeys } from '../../plan/schema.ts';
import { cosine } from '../../reader/language.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { type Desk, spend, unspent } from './desk.ts';
import { shareIn } from './overlap.ts';
import type { Found } from './things.ts';

/** Log odds that a span is about a column. */
const ODDS = { role: 8, named: 5, said: 2, fits: 2.5 };
/** The chance that a word which no row holds is only their sort, such as "orders". */
const ONLY_A_SORT = 0.8;

const cellsBy = ({ snapshot }: Scene, column?: string) =>
  snapshot.items.filter(
    (item) => item.column === (column ?? item.column) && item.role !== 'columnheader' && item.row?.index !== 0,
  );

export const columnsOn = ({ snapshot }: Scene) => [...new Set(snapshot.items.flatMap(({ column }) => column ?? []))];

/** The likeliest of the screen's columns, by the span's role, the wish's words and what `fits` says of its cells. */
export async function columnFor(
  span: Pick<Span, 'role'> | undefined,
  wish: Wish,
  { scene, language }: Desk,
  fits: (cell: Item) => boolean,
  among = columnsOn(scene),
): Promise<{ column: string; p: number } | undefined> {
  const senses = await language.senses(among);
  const names = spansOf(wish, 'name').map(({ text }) => text);
  const scored = among.map((column, at) => {
    const cells = cellsBy(scene, column);
    const odds =
      ODDS.role * (span ? cosine(span.role, senses[at]) : 0) +
      ODDS.named * Math.max(0, ...names.map((name) => shareIn(name, column, true))) +
      ODDS.said * shareIn(column, wish.around) +
      (ODDS.fits * cells.filter(fits).length) / Math.max(1, cells.length);
    return { column, odds };
  });
  const [best] = scored.sort((a, b) => b.odds - a.odds);
  return best && { column: best.column, p: 1 / scored.reduce((sum, { odds }) => sum + Math.exp(odds - best.odds), 0) };
}

export const isMeasured = (cell: Item) => measureOf(cell) !== null;

export const isNarrowed = (wish: Wish) =>
  spansOf(wish, 'but', 'over', 'under', 'least', 'most').length > 0 ||
  (spansOf(wish, 'all').length > 0 && spansOf(wish, 'trait').length > 0);

/** Undefined when a bound has no column, or a row that is left out is not there to be told from the rest. */
export async function rowsFor(wish: Wish, desk: Desk): Promise<Extract<Found, { is: 'rows' }> | undefined> {
  const { scene } = desk;
  const cells = scene.targets.flatMap((one) => (one.row === null ? [] : cellsOf(one, scene)));
  const heldAs = (words: string) =>
    [words, words.replace(/(?<=\p{L}{3})s$/u, '')].find((one) => cells.some((cell) => shareIn(one, cell) === 1));
  const spans = unspent(desk, spansOf(wish, 'thing', 'trait', 'but', 'over', 'under', 'least', 'most', 'all'));
  const keys: ReferenceKeys = { pick: 'all' };
  let p = 1;
  for (const span of spans.filter(({ is }) => is !== 'all')) {
    const { is, text } = span;
    const held = heldAs(text);
    if (is === 'but' && held) keys.except = [...(keys.except ?? []), { in: held }];
    else if (/^(?:thing|trait)$/.test(is) && held) keys.where = [...(keys.where ?? []), { contains: held }];
    else if (is === 'thing' && /^\p{Ll}+$/u.test(text)) p *= ONLY_A_SORT;
    else {
      const isBound =
        !/^(?:over|under)$/.test(is) || /\d/.test(text) || cellsBy(scene).some(({ facts }) => facts?.date);
      const by = isBound && /^(?:over|under|least|most)$/.test(is) && (await columnFor(span, wish, desk, isMeasured));
      if (!by) return undefined;
      p *= by.p;
      if (is === 'least' || is === 'most') keys.pick = is === 'least' ? { least: by.column } : { greatest: by.column };
      else keys.where = [...(keys.where ?? []), { column: by.column, [is === 'over' ? 'above' : 'below']: text }];
    }
  }
  spend(desk, ...spans);
  return scene.rows.size > 0 ? { is: 'rows', keys: { role: 'row', ...keys }, p } : undefined;
}
