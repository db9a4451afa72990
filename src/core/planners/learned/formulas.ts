/** A new column of a sheet that is worked out from the others. The arithmetic is read from the goal, and never guessed. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import { isSheetCell, measureOf } from '../../execute/match/content.ts';
import { placesOf } from '../../execute/match/names.ts';
import type { Step } from '../../plan/schema.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { listOf } from '../../words/vocabulary.ts';
import { filledCells, letterOf, rowOf } from './cells.ts';
import { type Desk, spend } from './desk.ts';

const OPERATORS = Object.entries(vocabulary.operators).map(([sign, words]) => ({
  sign,
  pattern: new RegExp(`(?<!\\p{L})(?:${listOf(words).join('|')})(?!\\p{L})`, 'iu'),
}));
const NUMBER = /(?<![\p{L}\d.])-?\d+(?:\.\d+)?(%| per ?cent)?(?![\p{L}\d])/giu;
const AS_MEANT = 0.9;

/** With `#` for the row. Undefined unless the words have one operator and two operands, of which one is a column. */
export function formulaIn(words: string, columns: { name: string; letter: string }[]): string | undefined {
  const named = columns.flatMap(({ name, letter }) =>
    [name, `${name}s`].flatMap((form) => placesOf(form, words)).map((at) => ({ at, text: `${letter}#` })),
  );
  const numbers = [...words.matchAll(NUMBER)].map(({ 0: text, 1: percent, index: at }) => ({
    at,
    text: Number.parseFloat(text) + (percent ? '%' : ''),
  }));
  // A column may be named once as a landmark, and then in the sum.
  const operands = [
    ...new Map([...named, ...numbers].sort((a, b) => a.at - b.at).map((one) => [one.text, one])).values(),
  ];
  const [first, second, third] = operands.sort((a, b) => a.at - b.at);
  const isShare = first?.text.endsWith('%') && /(?:%|cent) of\b/i.test(words);
  const [operator, other] = [
    ...(isShare ? [{ sign: '*' }] : []),
    ...OPERATORS.filter(({ pattern }) => pattern.test(words)),
  ];
  if (!first || !second || third || !operator || other || named.length === 0) return undefined;
  if (operator.sign !== '*' && operands.some(({ text }) => text.endsWith('%'))) return undefined;
  const isTurned = operator.sign === '-' && /\b(?:from|than)\b/i.test(words.slice(first.at, second.at));
  return `=${(isTurned ? [second, first] : [first, second]).map(({ text }) => text).join(operator.sign)}`;
}

export function newColumn(wish: Wish, desk: Desk): Step[] {
  const { scene, agenda, reading } = desk;
  const { goal } = reading;
  const cells = filledCells(scene);
  const [top, bottom] = [Math.min(...cells.map(rowOf)), Math.max(...cells.map(rowOf))];
  const heads = cells.filter((cell) => rowOf(cell) === top);
  const last = heads.map(letterOf).sort().at(-1);
  if (!last || last.length > 1 || bottom === top || scene.dialog !== null || !/\bcol(?:umn)?\b/i.test(wish.around))
    return [];
  const letter = String.fromCharCode(last.charCodeAt(0) + 1);
  const isOwn = (text: string) => heads.some(({ value }) => value?.toLowerCase() === text.toLowerCase());
  const heading = spansOf(wish, 'value', 'name').find(({ text }) => /\p{L}{2}/u.test(text) && !isOwn(text));
  const asked = /\b[Cc]ol(?:umn)? ([A-Z])\b/.exec(wish.around)?.[1] ?? letter;
  const columns = heads
    .filter((head) => cells.some((one) => one !== head && letterOf(one) === letterOf(head) && measureOf(one) !== null))
    .map((head) => ({ name: head.value ?? '', letter: letterOf(head) }));
  const formula =
    heading &&
    asked === letter &&
    !/\b(?:only|except|rows?)\b/i.test(goal.replace(/\b(?:each|every|all(?: the)?) rows?/i, '')) &&
    formulaIn(goal.replace(heading.text, ' '), columns);
  if (!formula || cells.some((cell) => letterOf(cell) === letter)) return [];
  spend(desk, ...wish.spans);
  agenda.chance *= AS_MEANT;
  agenda.doubts = agenda.doubts.filter((doubt) => !/\bformulas?\b/i.test(doubt));
  agenda.told.push(...columns.map(({ name }) => name));
  if (!scene.snapshot.items.some((item) => isSheetCell(item) && rowOf(item) > bottom))
    agenda.doubts.push(`the sheet may go on below row ${bottom}`);
  const filling: Step[] = [
    { do: 'select', on: { cell: `${letter}${top + 1}:${letter}${bottom}` } },
    { do: 'key', value: 'Mod+d' },
  ];
  return [
    { do: 'set', on: { cell: `${letter}${top}` }, value: heading.text },
    { do: 'set', on: { cell: `${letter}${top + 1}` }, value: formula.replaceAll('#', String(top + 1)) },
    ...(bottom > top + 1 ? filling : []),
  ];
}
