/** A date or time as one move: in segments, as text in the field's format, or through its calendar. */
import type { RawNode } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { Keyboard } from '../input/keyboard.ts';
import { is, isField } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { openCalendar, pickInCalendar } from './calendar.ts';
import { fill } from './fill.ts';
import { formatIn, isoMoment, type Moment, mentions, two, written } from './moment.ts';

const SEGMENT_ROLE = /spin ?button|AXIncrementor/i;
type Part = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'half';

/** By its name in English; in other languages by how far it counts. */
function partOf({ name, range }: RawNode, earlier: Part[], moment: Moment): Part | undefined {
  const word = /^(year|month|day|hour|minute|second)|^am.?pm/i.exec(name.trim());
  if (word) return (word[1]?.toLowerCase() as Part | undefined) ?? 'half';
  const max = range?.max ?? 0;
  if (max === 12) return moment.date && !earlier.includes('month') ? 'month' : 'hour';
  if (max === 59) return earlier.includes('minute') ? 'second' : 'minute';
  if (max >= 1000) return 'year';
  return max === 2 ? 'half' : max >= 28 ? 'day' : max >= 23 ? 'hour' : undefined;
}

async function setSegments(turn: Turn, item: Item, segments: RawNode[], moment: Moment): Promise<Outcome> {
  const parts: Part[] = [];
  const known = segments.flatMap((segment) => {
    const part = partOf(segment, parts, moment);
    if (part) parts.push(part);
    return part ? [{ segment, part }] : [];
  });
  const { date, time } = moment;
  const hour = time && (parts.includes('half') ? time.hour % 12 || 12 : time.hour);
  const wanted = { ...date, ...time, hour, half: time && (time.hour < 12 ? 1 : 2) };
  const steps = known.flatMap(({ segment, part }) => {
    const number = wanted[part];
    return number === undefined ? [] : [{ segment, part, number }];
  });
  if (steps.length === 0) throw new Refused('unsupported', `The ${nameOf(item)} takes a ${date ? 'time' : 'date'}.`);
  const holds = async ({ segment, number }: (typeof steps)[number]) =>
    (await turn.node(segment.handle))?.range?.now === number;
  for (const step of steps) {
    if (await holds(step)) continue;
    const keyboard = await Keyboard.onElement(turn, step.segment.handle);
    if (!keyboard) throw new Refused('focus', `The ${step.part} of the ${nameOf(item)} did not take the focus.`);
    const text = step.part === 'half' ? (step.number === 1 ? 'A' : 'P') : two(step.number);
    // A full segment passes the focus on, so only the window is checked from here.
    await (await Keyboard.inWindow(turn)).type(text);
    await turn.until(() => holds(step));
  }
  const verified = (await Promise.all(steps.map(holds))).every(Boolean);
  return { verified };
}

export async function setMoment(turn: Turn, item: Item, value: string): Promise<Outcome> {
  const moment = isoMoment(value);
  if (!moment) throw new Fault('usage', `${quoted(value)} is not a date or time: write it as 2026-03-09 or 14:30.`);
  const nodes = await turn.nodes(item.handle, true);
  const segments = nodes.slice(1).filter(({ role }) => SEGMENT_ROLE.test(role));
  if (segments.length > 1) return setSegments(turn, item, segments, moment);

  const { date } = moment;
  const words = [...(item.hints ?? []), item.label, item.value ?? ''];
  const format = formatIn(words);
  const typable = isField(item) && !is(item, 'readonly') && (nodes[0]?.states.includes('editable') ?? false);
  if (date && (!typable || !format)) {
    const calendar = await openCalendar(turn, item, typable);
    if (calendar) return pickInCalendar(turn, item, date, calendar);
  }
  if (!typable) throw new Refused('unsupported', `The ${nameOf(item)} takes no typing, and opened no calendar.`);
  const text = written(moment, format ?? 'yyyy-mm-dd', /\b[ap]m\b/i.test(words.join(' ')));
  const accepts = date && !moment.time ? (shown: string) => mentions(shown, date) : undefined;
  return fill(turn, item, text, { mode: 'replace', commit: true, accepts });
}
