/** The screen as a planner needs it: names and values, with no ids or places, and each row once. */

import { is } from '../../act/items.ts';
import { isSheetCell } from '../../execute/match/content.ts';
import type { Item, State } from '../../perceive/snapshot.ts';
import { shorten } from '../../perceive/words.ts';
import type { Situation } from '../decision.ts';
import { relatedItems } from './briefing.ts';

const TOLD: State[] = ['checked', 'unchecked', 'selected', 'disabled', 'focused', 'readonly', 'invalid', 'collapsed'];
const LONGEST = { label: 160, value: 900, options: 160 };
/** Each try keeps this share of the last one's items, until they fit. */
const NARROWING = 0.85;

function inWords(item: Item): string {
  const { role, label, value, hints, options, selection } = item;
  const notes = [
    ...TOLD.filter((state) => is(item, state)),
    selection && `selection: ${shorten(selection, LONGEST.label)}`,
    options && `options: ${shorten(options.join(', '), LONGEST.options)}`,
  ].filter(Boolean);
  const name = label ? ` ${shorten(label, LONGEST.label)}` : hints?.[0] ? ` (${shorten(hints[0], LONGEST.label)})` : '';
  const holds = value ? ` = ${value.length > LONGEST.value ? `${value.slice(0, LONGEST.value)}…` : value}` : '';
  return `${role}${name}${holds}${notes.length > 0 ? ` [${notes.join('; ')}]` : ''}`;
}

function rowInWords(items: Item[]): string {
  if (items.some(isSheetCell)) return `cells ${items.map(({ label, value }) => `${label}=${value}`).join(' | ')}`;
  const controls = items.filter(({ role }) => !/^(?:cell|text|row|image|listitem|treeitem)$/.test(role));
  const chosen = items.some((item) => is(item, 'selected')) ? ' [selected]' : '';
  const text = shorten(items[0]?.row?.text ?? '', LONGEST.label);
  const others = controls.map((item) => (item.role === 'link' && text.includes(item.label) ? '' : inWords(item)));
  return [`row ${text}${chosen}`, ...others.filter(Boolean)].join('; ');
}

function linesOf(items: Item[]): string[] {
  const runs = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = item.row ? `${item.row.list} ${item.row.index}` : item;
    runs.set(key, [...(runs.get(key) ?? []), item]);
  }
  let place = '';
  return [...runs.values()].flatMap((run) => {
    const first = run[0] as Item;
    const here = [first.dialog && `dialog ${first.dialog}`, first.groups?.at(-1)].filter(Boolean).join(' > ');
    const heading = here === place ? [] : [`# ${here}`.trim()];
    place = here;
    return [...heading, first.row && (run.length > 1 || !first.value) ? rowInWords(run) : inWords(first)];
  });
}

/** As many of the items as fit in so many characters, those that have most to do with the goal first. */
export function sparseScreen(situation: Situation, items: Item[], characters: number): string[] {
  const worthIt = items.filter((item) => item.role !== 'scrollarea' && !(isSheetCell(item) && !item.value));
  for (let limit = Math.min(worthIt.length, characters / 10); ; limit = Math.floor(limit * NARROWING)) {
    const lines = linesOf(relatedItems(situation, worthIt, limit));
    if (lines.join('","').length > characters && limit > 1) continue;
    return limit < worthIt.length ? [...lines, `(${worthIt.length - limit} more not listed)`] : lines;
  }
}

/** The window that the run has left for another, which often holds what is to be carried over. */
export function lastWindow(situation: Situation, characters: number) {
  const snapshot = situation.history.findLast(({ choice }) => choice.move.verb === 'open')?.before;
  if (!snapshot?.target || snapshot.target.id === situation.snapshot.target?.id) return undefined;
  const content = snapshot.items.filter(({ chrome }) => !chrome);
  return { app: snapshot.app, items: sparseScreen({ ...situation, snapshot }, content, characters) };
}
