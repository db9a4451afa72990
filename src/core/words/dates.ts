import { casual, GB } from 'chrono-node/en';
import { memoByText } from './memo.ts';
import { MONTHS } from './vocabulary.ts';

/** Whose `tomorrow` it is. */
export interface LocalTime {
  /** Milliseconds since the epoch. */
  now: number;
  locale: string;
  timeZone: string;
}

export interface Moment {
  /** `2027-03-09`, or null for a time of day alone. */
  date: string | null;
  /** `14:30`, or null for a day alone. */
  time: string | null;
}

const pad = (value: number | null, length = 2) => String(value ?? 0).padStart(length, '0');

/** The user's wall clock as a local date, so that `tomorrow` is theirs wherever a run is replayed. */
const wallClock = memoByText(50, (key) => {
  const [now, timeZone] = JSON.parse(key) as [number, string];
  return new Date(new Date(now).toLocaleString('en-US', { timeZone }));
});
const MINUTE = 60_000;

const parse = memoByText(5000, (key): Moment | null => {
  const [text, now, timeZone, monthFirst, ahead] = JSON.parse(key) as [string, number, string, boolean, boolean];
  const [found] = (monthFirst ? casual : GB).parse(text, wallClock(JSON.stringify([now, timeZone])), {
    forwardDate: ahead,
  });
  if (!found) return null;
  const { start } = found;
  const timed = start.isCertain('hour');
  const dated = start.isCertain('day') || start.isCertain('weekday') || !timed;
  return {
    date: dated ? `${pad(start.get('year'), 4)}-${pad(start.get('month'))}-${pad(start.get('day'))}` : null,
    time: timed ? `${pad(start.get('hour'))}:${pad(start.get('minute'))}` : null,
  };
});

/** The date or time in a text. With `ahead`, one that could be past or future is taken as future. */
export function momentOf(text: string, { now, timeZone, locale }: LocalTime, ahead = false): Moment | null {
  const monthFirst = !/^en-(?!US|CA|PH)|^(?!en|c\b|posix)/i.test(locale);
  return parse(JSON.stringify([text, Math.floor(now / MINUTE) * MINUTE, timeZone, monthFirst, ahead]));
}

export function today(time: LocalTime): string {
  return momentOf('today', time)?.date ?? '';
}

const DAY = 86_400_000;
const isoOf = (ms: number) => new Date(ms).toISOString().slice(0, 10);

/** The first and last day that a text covers: one day, or a week, month or year. A bare month is the nearest one. */
export function periodOf(text: string, time: LocalTime): { first: string; last: string } | null {
  const now = new Date(today(time));
  const [year, month] = [now.getUTCFullYear(), now.getUTCMonth()];
  const months = (from: number, count: number, of = year) => ({
    first: isoOf(Date.UTC(of, from, 1)),
    last: isoOf(Date.UTC(of, from + count, 0)),
  });
  const [, which = '', unit] = /^(this|last|next) (week|month|year)$/.exec(text.toLowerCase()) ?? [];
  const shift = ['last', 'this', 'next'].indexOf(which) - 1;
  if (unit === 'year') return months(0, 12, year + shift);
  if (unit === 'month') return months(month + shift, 1);
  if (unit === 'week') {
    const monday = now.getTime() + (7 * shift - ((now.getUTCDay() + 6) % 7)) * DAY;
    return { first: isoOf(monday), last: isoOf(monday + 6 * DAY) };
  }
  const [, name = '', said] = /^([a-z]+)(?: (\d{4}))?$/.exec(text.toLowerCase()) ?? [];
  const named = MONTHS.indexOf(name);
  if (named >= 0) return months(named, 1, said ? Number(said) : year + Math.round((month - named) / 12));
  const day = momentOf(text, time)?.date;
  return day ? { first: day, last: day } : null;
}
