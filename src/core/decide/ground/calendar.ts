import { casual, GB } from 'chrono-node/en';
import type { Situation } from '../decider.ts';
import { memoByText } from '../memo.ts';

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
export function momentOf(text: string, { now, timeZone, locale }: Situation, ahead = false): Moment | null {
  const monthFirst = !/^en-(?!US|CA|PH)|^(?!en|c\b|posix)/i.test(locale);
  return parse(JSON.stringify([text, Math.floor(now / MINUTE) * MINUTE, timeZone, monthFirst, ahead]));
}

export function today(situation: Situation): string {
  return momentOf('today', situation)?.date ?? '';
}
