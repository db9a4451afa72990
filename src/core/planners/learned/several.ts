/** One command on several things is a wish for each. */

import { type Span, spansOf, type Wish } from '../../reader/reading.ts';

const JOINED = /,|&|\+|\band\b/;

/** "Rename a to b and c to d": each thing is followed by its own value. */
function inPairs(wish: Wish, things: Span[], values: Span[], goal: string): Wish[] {
  const pairs = things.map((thing, at) => [thing, values[at]] as [Span, Span]);
  const isPaired = pairs.every(([thing, value], at) => {
    const next = things[at + 1];
    return thing.end <= value.start && (!next || JOINED.test(goal.slice(value.end, Math.max(next.start, value.end))));
  });
  if (!isPaired || wish.spans.some((span) => !span.lent && !pairs.flat().includes(span))) return [wish];
  const lead = goal.slice(wish.start, things[0]?.start);
  return pairs.map(([thing, value]) => {
    const text = lead + goal.slice(thing.start, value.end);
    return { ...wish, text, around: text, spans: [thing, value] };
  });
}

export function oneByOne(wish: Wish, goal: string): Wish[] {
  const [things, values] = [spansOf(wish, 'thing').filter(({ lent }) => !lent), spansOf(wish, 'value')];
  if (things.length < 2 || !/^(?:do|set)$/.test(wish.kind)) return [wish];
  if (values.length === things.length) return inPairs(wish, things, values, goal);
  const isList = things.slice(1).every(({ start }, at) => JOINED.test(goal.slice(things[at]?.end, start)));
  if (!isList || wish.kind !== 'do' || values.length > 0) return [wish];
  // A span is used once, so each wish has its own copy of those that they share.
  const others = wish.spans.filter((span) => !things.includes(span));
  return things.map((thing, at) => ({
    ...wish,
    spans: [thing, ...others.map((span) => ({ ...span, start: span.start + at / 100 }))],
  }));
}
