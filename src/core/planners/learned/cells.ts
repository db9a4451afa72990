/** Values for the cells of a sheet or a table. */

import { isSheetCell, textOf } from '../../execute/match/content.ts';
import { controlName, folded } from '../../execute/match/names.ts';
import type { Referent, Scene } from '../../execute/match/scene.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { describedBy, plainly, wordBeside } from './described.ts';
import { type Desk, spend, unspent, withDetails } from './desk.ts';
import { spanValue } from './how-tos.ts';
import { shareIn } from './overlap.ts';
import { referenceTo } from './reference.ts';
import { columnFor, columnsOn } from './rows.ts';
import type { Subject } from './subject.ts';
import { cellsFor, isSheet, isWhole } from './things.ts';
import { commandFor, PLAINLY_MEANT, type Ranked } from './ways.ts';

export const ADDRESS = /^[a-z]{1,2}\d{1,5}$/i;
const NEW_ROW = /\b(?:add|append|another|new|log|record|forgot|missing|after the last)\b/i;
const BESIDE = /\b(?:(above|before)|under|below|after|beneath|between)(?: the)? ["'“‘]?$/i;
const AT_END = /\b(?:end|bottom|last|row|line)$/i;
const POSITION = /\b(?:top|first|start|row \d|above|before|between)\b/i;
/** The chance that values with no place are meant as a new row. */
const AS_NEW_ROW = 0.8;

const shapeOf = (text: string) =>
  /^\W{0,2}[\d,]+\.\d+\W?$/.test(text) ? 'fraction' : /\p{L}/u.test(text) ? 'words' : 'figure';
const isLike =
  ({ text }: Span) =>
  (cell: Item) =>
    shapeOf(textOf(cell)) === shapeOf(text) || (shapeOf(text) === 'figure' && shapeOf(textOf(cell)) === 'fraction');

export const letterOf = ({ label }: Item) => label.replace(/\d+/, '');
export const rowOf = ({ label }: Item) => Number(label.replace(/\D+/, ''));

/** Each value goes under the column that is named beside it or already has it, and else under the likeliest that is left. */
async function across(values: Span[], wish: Wish, desk: Desk, among: string[]): Promise<[Span, string][]> {
  const placed: [Span, string][] = [];
  const cells = desk.scene.snapshot.items.filter(({ column }) => among.includes(column ?? ''));
  const isTaken = (column?: string) => placed.some(([, taken]) => taken === column);
  for (const span of values) {
    const isHeld = (cell: Item) => shapeOf(span.text) === 'words' && folded(textOf(cell)) === folded(span.text);
    const beside = wordBeside(span, desk);
    const column = among.find((one) => shareIn(one, beside) === 1) ?? cells.find(isHeld)?.column;
    if (column && !isTaken(column)) placed.push([span, column]);
  }
  const rest = values.filter((span) => !placed.some(([one]) => one === span));
  const open = among.filter((column) => !isTaken(column));
  const isInOrder =
    rest.length === open.length &&
    rest.every((span, at) =>
      cells.findLast((cell) => cell.column === open[at] && textOf(cell) !== '' && isLike(span)(cell)),
    );
  if (isInOrder) return [...placed, ...rest.map((span, at): [Span, string] => [span, open[at] as string])];
  for (const span of rest) {
    const free = among.filter((column) => !isTaken(column));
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

export const filledCells = ({ snapshot }: Scene) => snapshot.items.filter((item) => isSheetCell(item) && item.value);

/** The step that puts the value under that column of a sheet's row. */
function inRow(row: number, [span, column]: [Span, string], desk: Desk): Step[] {
  const under = filledCells(desk.scene).find((cell) => cell.column === column);
  return under ? [{ do: 'set', on: { cell: `${letterOf(under)}${row}` }, value: spanValue(span, desk) }] : [];
}

/** A sheet's command that puts an empty row where the selected one is. */
const insertsRow = ({ item, label }: Referent) =>
  item.role === 'menuitem' && /^insert\b/i.test(item.groups?.at(-1) ?? '') && /^rows?(?: above)?$/i.test(label);

/** Values for a row of a sheet that is not yet there: beside one that is named, or else at the end. */
export async function newRow(wish: Wish, likely: Ranked | undefined, desk: Desk): Promise<Step[]> {
  const { scene, reading } = desk;
  const cells = filledCells(scene);
  const isOtherJob =
    likely &&
    likely.odds > PLAINLY_MEANT &&
    (likely.howTo ? !likely.binding?.left.length : !/\brow/i.test(likely.label));
  if (
    cells.length === 0 ||
    scene.dialog !== null ||
    isOtherJob ||
    !NEW_ROW.test(wish.around) ||
    /\bcolumn/i.test(wish.text)
  )
    return [];
  const spans = unspent(desk, withDetails(desk, wish)).filter(({ is }) =>
    /^(?:value|from|write|thing|place)$/.test(is),
  );
  const sideOf = ({ start }: Span) => BESIDE.exec(reading.goal.slice(0, start));
  const [neighbour] = spans.flatMap((span) => {
    const cell = sideOf(span) && cells.find((one) => shareIn(textOf(one), span.text) === 1);
    return cell ? { span, row: rowOf(cell) + Number(sideOf(span)?.[1] === undefined) } : [];
  });
  const isValue = (span: Span) =>
    span.is !== 'place' &&
    !sideOf(span) &&
    (span.is !== 'thing' || !(isWhole(span.text, scene) || cellsFor(plainly(span.text), scene)));
  // An aside may have named the thing that is then given as a value.
  const own = spans
    .filter(isValue)
    .filter(
      (span, at, all) => !all.slice(at + 1).some(({ text }) => shareIn(text.split(', ')[0] ?? '', span.text) === 1),
    );
  const values = own.flatMap((span) => span.text.split(', ').map((text) => ({ ...span, text })));
  const insert = scene.targets.find(insertsRow);
  const isElsewhere = (span: Span) =>
    span !== neighbour?.span && !span.lent && !isValue(span) && !isWhole(span.text, scene) && !AT_END.test(span.text);
  const isPlaced = spans.some(isElsewhere) || (neighbour ? !insert : POSITION.test(wish.around));
  const row = neighbour?.row ?? Math.max(...cells.map(rowOf)) + 1;
  // A long sheet is not read to its end.
  const isFree = neighbour || scene.snapshot.items.some((item) => isSheetCell(item) && rowOf(item) === row);
  const placed = values.length < 2 || isPlaced || !isFree ? [] : await across(values, wish, desk, columnsOn(scene));
  if (placed.length === 0) return [];
  spend(desk, ...spans);
  desk.agenda.chance *= AS_NEW_ROW;
  const room: Step[] = neighbour && insert ? [{ do: 'select', on: { cell: `A${row}` } }, commandFor(insert)] : [];
  return [...room, ...placed.flatMap((one) => inRow(row, one, desk))];
}

/** In the cells that the goal names, or in a thing's own row. */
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
  const holder = thing && isSheet(scene) ? cellsFor(describedBy(thing, wish, desk), scene) : undefined;
  const own = holder?.is === 'cells' ? filledCells(scene).find(({ label }) => label === holder.cell) : undefined;
  const entry = found?.is === 'entry' && !found.many && found.entries[0]?.item.column ? found : undefined;
  if (!(own ?? entry) || places.some((one) => one !== thing && !one.lent && !isWhole(one.text, scene))) return [];
  const isNaming = (column: string) => column === own?.column && shapeOf(values[0]?.text ?? '') !== 'words';
  const placed = await across(
    values,
    wish,
    desk,
    columnsOn(scene).filter((column) => !isNaming(column)),
  );
  if (placed.length === 0) return [];
  spend(desk, ...values, ...places);
  desk.agenda.chance *= found?.p ?? 1;
  if (own || !entry) return own ? placed.flatMap((one) => inRow(rowOf(own), one, desk)) : [];
  // A list that has a form beside it is edited there.
  const fieldFor = (column: string) =>
    scene.fields.find(({ item, label }) => !item.column && controlName(label) === controlName(column));
  const steps = placed.map(([span, column]): Step => {
    const field = fieldFor(column);
    const on = field ? referenceTo(field, scene) : { column, in: entry.name };
    return { do: 'set', on, value: spanValue(span, desk) };
  });
  return placed.some(([, column]) => fieldFor(column)) ? [{ do: 'select', on: entry.name }, ...steps] : steps;
}
