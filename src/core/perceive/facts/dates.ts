import { de, en, es, fr, type ParsedResult } from 'chrono-node';
import type { Facts } from '../snapshot.ts';

const DAY_MS = 86_400_000;
const MONTH =
  '(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)';
/** Parsing is slow beside the rest of a snapshot, so only text that could hold a date is parsed. */
const COULD_BE_DATE = new RegExp(
  [
    String.raw`\d[-/.]\d{1,2}[-/.]\d`,
    String.raw`\b${MONTH}\.?,? \d`,
    String.raw`\d(st|nd|rd|th)?[ -](of )?${MONTH}\b`,
    String.raw`\b(today|tomorrow|yesterday|ago)\b`,
    String.raw`\bin \w+ (day|week|month|year)`,
    String.raw`\b(next|last) (mon|tue|wed|thu|fri|sat|sun)`,
  ].join('|'),
  'i',
);
const RELATIVE = /\bago$|^in /i;
const FOREIGN_DATE = /\b\d{1,2}(\.|er| de)? \p{L}{3,10}\.? (de )?\d{4}\b/u;
const EAST_ASIAN_DATE = /(\d{4}) ?[年년] ?(\d{1,2}) ?[月월] ?(\d{1,2}) ?[日일]/;
const NUMERIC_DATE = /(?<![\d/-])(\d{1,2})[/-](\d{1,2})[/-]\d{2,4}\b/;
const DOTTED_DATE = /(?<![\d.])\d{1,2}\.\d{1,2}\.\d{4}\b/;
const VERSION = /(?<![\d.])\d{1,3}\.\d+\.\d{1,3}(\.\d+)*(?!\d)/g;

/** Whether `03/04/2026` is in April: the screen's other dates decide, else the locale does. */
export function dayComesFirst(texts: string[], usual: boolean): boolean {
  for (const text of texts) {
    const [, first, second] = NUMERIC_DATE.exec(text) ?? [];
    if (Number(first) > 12 !== Number(second) > 12) return Number(first) > 12;
  }
  return usual;
}

export function writesDayFirst(locale?: string): boolean {
  return new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type === 'day';
}

function relativeWords(days: number): string {
  if (days === 0) return 'today';
  if (days > 0) return days === 1 ? 'tomorrow' : `in ${days} days`;
  return days === -1 ? 'yesterday (past)' : `${-days} days ago (past)`;
}

function parse(text: string, today: Date, dayFirst: boolean): ParsedResult | undefined {
  const english = dayFirst || DOTTED_DATE.test(text) ? en.GB : en.casual;
  const parsers = [...(COULD_BE_DATE.test(text) ? [english] : []), ...(FOREIGN_DATE.test(text) ? [de, fr, es] : [])];
  for (const parser of parsers) {
    const found = parser.parse(text, today).find(({ start }) => start.isCertain('month') || start.isCertain('weekday'));
    // `December 2026` is a month, and its first day is not meant.
    if (found && (found.start.isCertain('day') || found.start.isCertain('weekday') || RELATIVE.test(found.text)))
      return found;
  }
  return undefined;
}

/** The first date in a text, in the machine's time zone. */
export function dateIn(text: string, now: number, dayFirst = false): Facts['date'] {
  const today = new Date(now);
  const found = parse(text.replace(EAST_ASIAN_DATE, '$1-$2-$3').replace(VERSION, ' '), today, dayFirst);
  if (!found) return undefined;
  const date = found.start.date();
  const dayOf = (moment: Date) => Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate());
  const days = Math.round((dayOf(date) - dayOf(today)) / DAY_MS);
  const two = (value: number) => String(value).padStart(2, '0');
  const time = found.start.isCertain('hour') ? `T${two(date.getHours())}:${two(date.getMinutes())}` : '';
  return { iso: new Date(dayOf(date)).toISOString().slice(0, 10) + time, days, relative: relativeWords(days) };
}
