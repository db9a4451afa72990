/** What changes on a screen with no move behind it: clocks, countdowns, spinners and the caret. */
import type { Item } from '../../perceive/snapshot.ts';
import { isField } from '../items.ts';

const TIME = /(?<![\d:])\d{1,3}(?::\d\d){1,2}(?:[.,]\d{1,3})?(?![\d:])/g;
const SECONDS = /(?<![\d.])\d+(?:\.\d+)?(?=\s*(?:\/\s*\d+\s*)?(?:s|secs?|seconds?|min(?:ute)?s? ago)\b)/gi;
const SPINNER = /[\u2800-\u28ff◐◓◑◒◴◷◶◵⌛⏳]|(?:^|\s)[|/\\-]$|[.…]+$/gu;
/** OCR reads a text cursor as one of these. */
const CARET = /^[|▌█]|[|_▌█]$/g;
/** One read can catch a clock's old element beside its new one. */
const OUTGOING = /^\d\d?:\d\d:\d\d(?:\s[AP]M)?(?=\d\d?:\d\d:\d\d)/i;
/** The most that a clock moves by itself within one step. More than this, and something set it. */
const TICK = { seconds: 45, lastPart: 10 };

function bare(text: string): string {
  return text.replace(OUTGOING, '').replace(CARET, '').replace(SPINNER, '').trim();
}

/** The text with every reading of a clock blanked. */
export function steady(text: string): string {
  return bare(text).replace(TIME, '#').replace(SECONDS, '#');
}

function readings(text: string): { value: number; tick: number }[] {
  const times = (text.match(TIME) ?? []).map((time) => {
    const parts = time.split(':').map(Number.parseFloat);
    return {
      value: parts.reduce((sum, part) => sum * 60 + part),
      tick: parts.length > 2 ? TICK.seconds : TICK.lastPart,
    };
  });
  return [...times, ...(text.match(SECONDS) ?? []).map((count) => ({ value: Number(count), tick: TICK.lastPart }))];
}

/** Whether one text could have become the other by time passing. */
export function merelyTicked(before: string, after: string): boolean {
  if (before === after) return true;
  if (steady(before) !== steady(after)) return false;
  const later = readings(after);
  return readings(before).every(({ value, tick }, at) => Math.abs(value - (later[at]?.value ?? value)) <= tick);
}

/** A field's value and a row's text are content, even when they look like a clock. */
export function canTick(item: Item): boolean {
  return item.source === 'ocr' || !(isField(item) || item.role === 'combobox' || item.role === 'cell');
}

/** A page that rewrites its clock makes a new element at each tick, which one read can miss. */
export const isClock = ({ role, label }: Item) => role === 'text' && /^\d\d?:\d\d:\d\d(?:\s[AP]M)?$/i.test(label);

export function isSpinner(item: Item): boolean {
  if (item.role === 'progress') return steady(item.label) === '';
  return (
    item.role === 'text' &&
    item.label !== '' &&
    item.label.length < 3 &&
    /^[\u2800-\u28ff◐◓◑◒◴◷◶◵|]+$/u.test(item.label)
  );
}
