/** Dates and times as `set` takes them, and as fields want them written. */

export interface Moment {
  date?: { year: number; month: number; day: number };
  time?: { hour: number; minute: number; second: number };
}

const ISO = /^(?:(\d{4})-(\d\d)-(\d\d))?(?:(?:^|(?<=\d)[T ])(\d\d?):(\d\d)(?::(\d\d))?)?$/;
/** Year, month and day as forms abbreviate them in English, German, French and Spanish. */
const DATE_FORMAT =
  /(?<!\p{L})(?:[yja]{2,4}|m{1,4}|[dtj]{1,2})(?:[-/., ]{1,2}(?:[yja]{2,4}|m{1,4}|[dtj]{1,2})){2}(?!\p{L})/iu;
const EXAMPLE = /(?<!\d)(\d{1,4})([-/.])(\d{1,2})\2(\d{2,4})(?!\d)/;

export const two = (number: number) => String(number).padStart(2, '0');

export function monthName(month: number, style: 'long' | 'short', locale = 'en'): string {
  return new Intl.DateTimeFormat(locale, { month: style, timeZone: 'UTC' }).format(Date.UTC(2000, month - 1, 15));
}

/** Null for anything but a real ISO date, time, or both. */
export function isoMoment(text: string): Moment | null {
  const match = ISO.exec(text.trim());
  if (!match?.[0]) return null;
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = match
    .slice(1)
    .map((part) => Number(part ?? 0));
  const real = new Date(Date.UTC(year, month - 1, day));
  if (match[1] && (real.getUTCMonth() !== month - 1 || real.getUTCDate() !== day)) return null;
  if (hour > 23 || minute > 59 || second > 59) return null;
  return { ...(match[1] && { date: { year, month, day } }), ...(match[4] && { time: { hour, minute, second } }) };
}

/** The date format that a field's words state (`dd/mm/yyyy`) or show by example (`31.12.2025`). */
export function formatIn(texts: string[]): string | undefined {
  const stated = texts.map((text) => DATE_FORMAT.exec(text)?.[0]).find(Boolean);
  if (stated)
    return stated
      .toLowerCase()
      .replace(/j{4}|a{2,4}/, (year) => 'y'.repeat(year.length))
      .replace(/[tj]/g, 'd');
  const [, first = '', mark, , last = ''] = texts.map((text) => EXAMPLE.exec(text)).find(Boolean) ?? [];
  if (!mark) return undefined;
  if (first.length === 4) return ['yyyy', 'mm', 'dd'].join(mark);
  const dayFirst = Number(first) > 12 || mark === '.';
  return [...(dayFirst ? ['dd', 'mm'] : ['mm', 'dd']), 'y'.repeat(last.length)].join(mark);
}

export function written({ date, time }: Moment, format: string, twelveHours: boolean): string {
  const day =
    date &&
    format.replace(/y+|m+|d+/g, (part) => {
      if (part[0] === 'y') return String(date.year).slice(part.length === 2 ? 2 : 0);
      if (part.length > 2) return monthName(date.month, part.length === 3 ? 'short' : 'long');
      const number = part[0] === 'm' ? date.month : date.day;
      return part.length === 2 ? two(number) : String(number);
    });
  const seconds = time?.second ? `:${two(time.second)}` : '';
  const clock =
    time &&
    (twelveHours
      ? `${time.hour % 12 || 12}:${two(time.minute)}${seconds} ${time.hour < 12 ? 'AM' : 'PM'}`
      : `${two(time.hour)}:${two(time.minute)}${seconds}`);
  return [day, clock].filter(Boolean).join(' ');
}

/** Whether a field's text holds the date's day, month and year, in whatever order and spelling. */
export function mentions(text: string, { year, month, day }: NonNullable<Moment['date']>): boolean {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const take = (number: number) => numbers.includes(number) && numbers.splice(numbers.indexOf(number), 1).length > 0;
  const monthNamed = text.toLowerCase().includes(monthName(month, 'short').toLowerCase());
  return (take(year) || take(year % 100)) && take(day) && (monthNamed || take(month));
}
