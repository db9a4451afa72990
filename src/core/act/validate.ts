import type { Platform } from '../../../native/protocol.ts';
import { Fault } from '../errors.ts';
import { parseChord } from './chord.ts';
import type { Move } from './move.ts';
import type { Verb } from './verb.ts';

/** Typing more would hold the user's keyboard for minutes. */
export const MAX_VALUE_LENGTH = 20_000;

const NEEDS_ITEM: Verb[] = ['press', 'double-press', 'context-menu', 'hover', 'select', 'set', 'drag'];
const NEEDS_VALUE: Partial<Record<Verb, string>> = {
  type: 'the text',
  set: 'on, off, a number or a date',
  key: 'a key, such as Enter or Control+s',
  drag: 'the id of the item to drop on',
  open: 'an app, a window or an address',
  window: 'minimise or close',
  script: "a recipe's id",
};
/** Escape sequences, Backspace and the like would be keys that the guard has not seen. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\n]/u;

const CELLS = /^\$?([A-Z]{1,3})\$?([1-9]\d{0,7})(?::\$?([A-Z]{1,3})\$?([1-9]\d{0,7}))?$/;

/** `B3` or `A1:B5`, as rows and columns from 0. */
export function cornersOf(address: string): Record<'top' | 'left' | 'bottom' | 'right', number> {
  const [, letters, digits, endLetters = letters, endDigits = digits] = CELLS.exec(address.trim().toUpperCase()) ?? [];
  if (!letters) throw new Fault('usage', `${JSON.stringify(address)} is not a cell or a range: write B3 or A1:B5.`);
  const columns = [letters, endLetters ?? ''].map(
    (name) => [...name].reduce((sum, one) => sum * 26 + one.charCodeAt(0) - 64, 0) - 1,
  );
  const rows = [digits, endDigits].map((number) => Number(number) - 1);
  return { top: Math.min(...rows), left: Math.min(...columns), bottom: Math.max(...rows), right: Math.max(...columns) };
}

/** Throws a usage `Fault` for a move that is malformed, before anything is touched. Line ends become linefeeds. */
export function validated(move: Move, platform: Platform): Move {
  const { verb, item, value, mode, range } = move;
  if (range && verb !== 'select') throw new Fault('usage', `Only select takes a range, and this is ${verb}.`);
  if (mode === 'add' && verb !== 'select')
    throw new Fault('usage', `Only select takes the mode add, and this is ${verb}.`);
  if (range && 'cells' in range) cornersOf(range.cells);
  else if (range && (range.text.trim() === '' || !Number.isInteger(range.occurrence) || range.occurrence < 1))
    throw new Fault('usage', 'A range of text needs some words, and an occurrence counted from 1.');
  if (!item && NEEDS_ITEM.includes(verb)) throw new Fault('usage', `${verb} needs an item: give its id from observe.`);
  const needed = NEEDS_VALUE[verb];
  const missing = value === null || (verb !== 'type' && verb !== 'key' && value.trim() === '');
  if (needed && missing) throw new Fault('usage', `${verb} needs a value: give ${needed}.`);
  if (value === null) return move;
  if (value.length > MAX_VALUE_LENGTH) {
    throw new Fault('usage', `The value has ${value.length} characters, and the limit is ${MAX_VALUE_LENGTH}.`);
  }
  if (verb === 'key') {
    parseChord(value, platform);
    return move;
  }
  const text = value.replace(/\r\n?/g, '\n');
  if (CONTROL_CHARACTER.test(text) || (verb !== 'type' && /[\t\n]/.test(text))) {
    throw new Fault('usage', 'The value holds a control character: send keys with the key verb.');
  }
  return { ...move, value: text };
}
