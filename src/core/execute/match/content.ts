/** What a thing on the screen says, and how that compares with a value. */

import { inView, is } from '../../act/items.ts';
import { isAddress } from '../../perceive/items/sheets.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { type LocalTime, momentOf } from '../../words/dates.ts';
import { dayNumber, durationIn, numberIn } from '../../words/numbers.ts';
import type { Test } from './description.ts';
import { controlName, folded, nearness, placesOf } from './names.ts';
import type { Referent, Scene } from './scene.ts';

export const isSheetCell = ({ role, label, value }: Item) => role === 'cell' && value !== null && isAddress(label);

export const textOf = (item: Item): string => item.value ?? item.label;

/** True for on, false for off, undefined for a thing that does not show which. */
export function stateOf(item: Item): boolean | undefined {
  if (is(item, 'checked') || is(item, 'expanded')) return true;
  if (is(item, 'unchecked') || is(item, 'collapsed')) return false;
  return ['option', 'tab'].includes(item.role) ? is(item, 'selected') : undefined;
}

export function membersOf({ row, item }: Referent, { rows }: Scene): Item[] {
  return (row !== null && rows.get(row)) || [item];
}

/** The texts of its row, one for each cell. A control's label is no part of what a row says. */
export function cellsOf(referent: Referent, scene: Scene): string[] {
  const members = membersOf(referent, scene);
  const own = members.filter(({ role }) => role !== 'button').map(textOf);
  const commands = new Set(members.filter(({ role }) => role === 'button').map(({ label }) => label));
  const listed = (referent.item.row?.text.split(' | ') ?? []).filter(
    (part) => !commands.has(part) && !part.endsWith('…'),
  );
  return [...new Set([...own, ...listed])].filter(Boolean);
}

export function isInColumn(item: Item, column: string): boolean {
  if (isSheetCell(item) && item.label.replace(/\d+$/, '') === column.trim()) return true;
  return item.column !== undefined && controlName(item.column) === controlName(column);
}

/** Cards have no columns, so these names go by what a text looks like. */
const SORTS: [RegExp, (item: Item) => boolean][] = [
  [
    /^(?:price|cost|amount|total|fare|fee|salary|pay)$/,
    (item) => /\p{Sc}\s?\d|\d\s?\p{Sc}|^free$/iu.test(textOf(item)),
  ],
  [/^(?:date|due|day|when|time)$/, ({ facts }) => facts?.date !== undefined],
  [/^(?:duration|length)$/, (item) => durationIn(textOf(item)) !== null],
];

/** The item of a row that stands in a column: by its heading, a near heading, a caption, or the look of its text. */
export function cellIn(referent: Referent, column: string, scene: Scene): Item | undefined {
  const members = membersOf(referent, scene);
  const near = members.filter((item) => item.column && nearness(column, item.column));
  const looks = SORTS.find(([name]) => name.test(folded(column)))?.[1];
  const captioned = (item: Item) => !item.column && /\d/.test(item.label) && nearness(column, item.label);
  return (
    members.find((item) => isInColumn(item, column)) ??
    (near.length === 1 ? near[0] : undefined) ??
    members.find(captioned) ??
    (looks && members.find(looks))
  );
}

/** What to order or add up an item by. */
export function measureOf(item: Item): number | null {
  const text = textOf(item);
  if (item.facts?.date) return dayNumber(item.facts.date.iso);
  if (/^free$/i.test(text)) return 0;
  return (
    item.facts?.amount?.value ??
    durationIn(text) ??
    numberIn(/\p{Sc}\s?\d.*/u.exec(text.replace(/^[-−]\p{Sc}/u, '-'))?.[0] ?? text)
  );
}

const NUMBER = /^[-−+]?\p{Sc}?\s?[-−]?\d[\d.,\s]*(?:%|\p{Sc})?$/u;

function isEqual(shown: string, wanted: string, item: Item | undefined, time: LocalTime): boolean {
  if (folded(shown) === folded(wanted)) return true;
  // `007` is a code, and not seven.
  const numbers = [shown, wanted].every((text) => NUMBER.test(text.trim()) && !/^0\d/.test(text.trim()));
  if (numbers) return (item?.facts?.amount?.value ?? numberIn(shown)) === numberIn(wanted);
  const day = item?.facts?.date?.iso.slice(0, 10);
  return day !== undefined && day === momentOf(wanted, time)?.date;
}

/** Whether a text passes a test's comparisons. `item` lends the dates and amounts that were worked out for it. */
export function passes(shown: string, test: Test, item: Item | undefined, time: LocalTime): boolean {
  const beyond = (limit: string | undefined, sign: number) => {
    if (limit === undefined) return true;
    const dated = !NUMBER.test(limit.trim()) && durationIn(limit) === null;
    const day = (text: string) => dayNumber(momentOf(text, time)?.date);
    const own = item && shown === textOf(item) ? measureOf(item) : numberIn(shown);
    const [value, bound] = dated
      ? [dayNumber(item?.facts?.date?.iso.slice(0, 10)) ?? day(shown), day(limit)]
      : [own, durationIn(limit) ?? numberIn(limit)];
    return value !== null && bound !== null && sign * (value - bound) > 0;
  };
  // `Unpaid` does not contain `paid`, nor `120` `12`, but a word's beginning is enough.
  const holds = (part: string) =>
    part.trim() === '' ||
    placesOf(part, shown).length > 0 ||
    (/\p{L}$/u.test(part) && ` ${folded(shown)}`.includes(` ${folded(part)}`));
  return (
    (test.equals === undefined || isEqual(shown, test.equals, item, time)) &&
    (test.contains === undefined || holds(test.contains)) &&
    beyond(test.above, 1) &&
    beyond(test.below, -1)
  );
}

/** It is the first of a row's two parts, as a property's name is. */
export function isPaired({ item, row }: Pick<Referent, 'item' | 'row'>, { rows }: Scene): boolean {
  return row !== null && rows.get(row)?.length === 2 && rows.get(row)?.[0] === item;
}

/** A text that only names the one after it, as `Total` does beside `$42`, stands for that one. */
export function captioned({ item, order, row }: Referent, scene: Scene): Item {
  const next = scene.snapshot.items[order + 1];
  if (!next || item.value !== null || !/^(?:text|cell)$/.test(item.role) || !/^(?:text|cell)$/.test(next.role))
    return item;
  const paired = isPaired({ item, row }, scene);
  const beside = row === null && inView(next) && Math.abs(next.bounds.y - item.bounds.y) < item.bounds.height / 2;
  return paired || beside || item.label.endsWith(':') ? next : item;
}
