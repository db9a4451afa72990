/** A calendar popup: turn to the month, and press the day. */
import { centre } from '../../geometry.ts';
import { onOneLine } from '../../perceive/layout.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { wordsAbout } from '../guard/controls.ts';
import { permit } from '../guard/guard.ts';
import { isNear } from '../guard/scene.ts';
import { appeared, counterpart, inView, is } from '../items.ts';
import { nameOf, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { type Moment, mentions, monthName } from './moment.ts';
import { press } from './press.ts';

type Day = NonNullable<Moment['date']>;
/** Picks the calendar's items out of a snapshot. */
type Calendar = (snapshot: Snapshot) => Item[];

/** Ten years, a month at a time. */
const MAX_TURNS = 120;
/** A field that takes typing may well have no calendar, so it gets less time to show one. */
const OPTIONAL_WITHIN_MS = 400;
const DAYS_IN_ANY_MONTH = 28;
const MONTHS = new Map(
  ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'].flatMap((locale) =>
    Array.from({ length: 12 }, (_, at) =>
      (['long', 'short'] as const).map((style) => [wordsOf(monthName(at + 1, style, locale))[0], at + 1] as const),
    ).flat(),
  ),
);
const TURNS = {
  back: /\b(prev|previous|back|earlier|left)\b|^[<‹«←◀◄]$/i,
  on: /\b(next|forward|later|right)\b|^[>›»→▶►]$/i,
};

function dayOf({ label }: Item): number | undefined {
  const number = /^(\d\d?)$/.exec(label.trim()) ?? (/\d{4}/.test(label) ? /(?<!\d)(\d\d?)(?!\d)/.exec(label) : null);
  return number ? Number(number[1]) : undefined;
}

/** The month on show, counted from year 0, and the item that names it. */
function heading(items: Item[]): { month: number; item: Item } | undefined {
  const text = ({ label, value }: Item) => value || label;
  for (const item of items) {
    const words = wordsOf(text(item));
    const month =
      words.length <= 3 && dayOf(item) === undefined ? words.map((word) => MONTHS.get(word)).find(Boolean) : undefined;
    const line = [item, ...items.filter(({ bounds }) => onOneLine(bounds, item.bounds))];
    const year = month && /\b\d{4}\b/.exec(line.map(text).join(' '));
    if (month && year) return { month: Number(year[0]) * 12 + month - 1, item };
  }
  return undefined;
}

function isCalendar(items: Item[]): boolean {
  return heading(items) !== undefined && items.filter((item) => dayOf(item) !== undefined).length >= DAYS_IN_ANY_MONTH;
}

/** Opens the field's calendar, by the field or by a calendar button beside it. Null when none shows. */
export async function openCalendar(turn: Turn, field: Item, optional: boolean): Promise<Calendar | null> {
  const closed = turn.snapshot;
  const all: Calendar = ({ items }) =>
    items.filter((item) => inView(item) && !item.chrome && item.handle !== field.handle);
  const added: Calendar = (now) => appeared(closed, now).filter(({ handle }) => !handle || handle !== field.handle);
  if (isCalendar(all(closed).filter((item) => isNear(field, item) || dayOf(item)))) return all;
  const button = closed.items.find(
    (item) =>
      item.role === 'button' &&
      onOneLine(item.bounds, field.bounds) &&
      /calendar|date|picker|📅/iu.test(wordsAbout(item)),
  );
  for (const opener of button ? [field, button] : [field]) {
    await permit(turn, { verb: 'press', item: opener, value: null });
    await press(turn, opener);
    const brief = optional || (button && opener === field);
    if (await turn.seen((now) => isCalendar(added(now)), brief ? OPTIONAL_WITHIN_MS : undefined)) return added;
  }
  return null;
}

function turner(items: Item[], title: Item, months: number): Item | undefined {
  const way = months < 0 ? TURNS.back : TURNS.on;
  const usable = items.filter((item) => item !== title && !is(item, 'disabled') && dayOf(item) === undefined);
  const marked = usable.filter((item) => way.test(item.label.trim()) || way.test(wordsOf(wordsAbout(item)).join(' ')));
  const byYear = (item: Item) => /year/i.test(wordsAbout(item)) || (marked.length > 1 && /[«»]/.test(item.label));
  const named = (Math.abs(months) >= 12 ? marked.find(byYear) : undefined) ?? marked.find((item) => !byYear(item));
  // Arrows with no name stand on either side of the title.
  const offset = (item: Item) => (centre(item.bounds).x - centre(title.bounds).x) * Math.sign(months);
  const beside = usable.filter(
    (item) =>
      ['button', 'link', 'image'].includes(item.role) && onOneLine(item.bounds, title.bounds) && offset(item) > 0,
  );
  return named ?? beside.sort((a, b) => offset(a) - offset(b))[0];
}

/** The month's own days run from its first 1; those before and after belong to its neighbours. */
function dayIn(items: Item[], title: Item, date: Day): Item | undefined {
  const spelled = items.find(({ label }) => /\d{4}/.test(label) && /\p{L}/u.test(label) && mentions(label, date));
  const days = items.filter((item) => dayOf(item) !== undefined && item.bounds.y > title.bounds.y);
  const own = days.slice(
    Math.max(
      0,
      days.findIndex((item) => dayOf(item) === 1),
    ),
  );
  const first = own.findIndex((item) => dayOf(item) === date.day);
  // A cell and the link in it both say the day, and it is the link that listens.
  const twins = own.slice(first, first + 2).filter((item) => dayOf(item) === date.day);
  return spelled ?? twins.find(({ role }) => role === 'link' || role === 'button') ?? twins[0];
}

export async function pickInCalendar(turn: Turn, field: Item, date: Day, calendar: Calendar): Promise<Outcome> {
  const wanted = date.year * 12 + date.month - 1;
  let shown = heading(calendar(turn.snapshot));
  for (let turns = 0; shown && shown.month !== wanted && turns < MAX_TURNS; turns++) {
    const from = shown.month;
    const arrow = turner(calendar(turn.snapshot), shown.item, wanted - from);
    if (!arrow) break;
    await press(turn, arrow);
    shown = await turn.seen((now) => {
      const title = heading(calendar(now));
      return title?.month !== from && isCalendar(calendar(now)) && title;
    });
  }
  const day = shown?.month === wanted ? dayIn(calendar(turn.snapshot), shown.item, date) : undefined;
  if (!day || is(day, 'disabled')) {
    throw new Refused(
      'failed',
      `The calendar of the ${nameOf(field)} does not offer ${date.day} ${monthName(date.month, 'long')} ${date.year}.`,
    );
  }
  await press(turn, day);
  const verified = await turn.seen((now) => {
    const item = counterpart(field, now);
    return item && mentions(item.value || item.label, date);
  });
  return { verified: verified ?? false };
}
