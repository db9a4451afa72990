/** Values for the cells of a sheet or a table. */

import { isSheetCell, textOf } from '../../execute/match/content.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { describedBy } from './described.ts';
import { type Desk, spend, unspent, withDetails } from './desk.ts';
import { spanValue } from './how-tos.ts';
import { columnFor, columnsOn } from './rows.ts';
import type { Subject } from './subject.ts';
import { cellsFor, isSheet, isWhole } from './things.ts';

export const ADDRESS = /^[a-z]{1,2}\d{1,5}$/i;
const NEW_ROW = /\b(?:add|append|another|new|log|record|forgot|missing|after the last)\b/i;
/** The chance that values with no place are meant as a new row. */
const AS_NEW_ROW = 0.8;

const shapeOf = (text: string) =>
  /^\W{0,2}[\d,]+\.\d+\W?$/.test(text) ? 'fraction' : /\p{L}/u.test(text) ? 'words' : 'figure';
const isLike =
  ({ text }: Span) =>
  (cell: Item) =>
    shapeOf(textOf(cell)) === shapeOf(text) || (shapeOf(text) === 'figure' && shapeOf(textOf(cell)) === 'fraction');

const letterOf = ({ label }: Item) => label.replace(/\d+/, '');
const rowOf = ({ label }: Item) => Number(label.replace(/\D+/, ''));

/** Each value goes under the likeliest column that is left. */
async function across(values: Span[], wish: Wish, desk: Desk, among: string[]): Promise<[Span, string][]> {
  const placed: [Span, string][] = [];
  for (const span of values) {
    const free = among.filter((column) => !placed.some(([, taken]) => taken === column));
    const own = {
      ...wish,
      spans: wish.spans.filter(({ end }) => Math.abs(end - span.start) < 8 || values.length === 1),
    };
    const best = await columnFor(span, own, desk, isLike(span), free);
    if (!best) return [];
    desk.agenda.chance *= best.p;
    placed.push([span, best.column]);
  }
  return placed;
}

/** In the cells that the goal names, in a thing's own row, or in a sheet's first empty one. */
export async function cellSteps(wish: Wish, desk: Desk, { found, span: thing }: Subject): Promise<Step[]> {
  const { scene } = desk;
  const values = unspent(desk, withDetails(desk, wish)).filter(({ is }) => /^(?:value|from|write)$/.test(is));
  const places = spansOf(wish, 'place', 'thing');
  if (scene.dialog !== null || scene.web || values.length === 0) return [];
  const addresses = places.filter(({ text }) => ADDRESS.test(text.replace(/^cell /i, '')));
  if (addresses.length === values.length) {
    spend(desk, ...values, ...addresses);
    const cellOf = (at: number) => addresses[at]?.text.replace(/^cell /i, '').toUpperCase();
    return values.map((span, at) => ({ do: 'set', on: { cell: cellOf(at) }, value: spanValue(span, desk) }));
  }
  const cells = scene.snapshot.items.filter((item) => isSheetCell(item) && item.value);
  const holder = thing && isSheet(scene) ? cellsFor(describedBy(thing, wish, desk), scene) : undefined;
  const own = holder?.is === 'cells' ? cells.find(({ label }) => label === holder.cell) : undefined;
  const isNew = cells.length > 0 && values.length > 1 && NEW_ROW.test(wish.around);
  if (!isNew && !own && (found?.is !== 'entry' || found.many || !found.entries[0]?.item.column)) return [];
  if (!isNew && places.some((one) => one !== thing && !one.lent && !isWhole(one.text, scene))) return [];
  const isNaming = (column: string) => !isNew && column === own?.column && shapeOf(values[0]?.text ?? '') !== 'words';
  const placed = await across(
    values,
    wish,
    desk,
    columnsOn(scene).filter((column) => !isNaming(column)),
  );
  if (placed.length === 0) return [];
  spend(desk, ...values, ...places);
  desk.agenda.chance *= isNew ? AS_NEW_ROW : (found?.p ?? 1);
  const row = isNew || !own ? Math.max(...cells.map(rowOf)) + 1 : rowOf(own);
  return placed.map(([span, column]) => {
    const under = cells.find((cell) => cell.column === column);
    const on = under ? { cell: `${letterOf(under)}${row}` } : { column, in: found?.is === 'entry' ? found.name : '' };
    return { do: 'set', on, value: spanValue(span, desk) };
  });
}
