/** What "it", "there" and "them" stand for, where they stand for a span of another clause. */

import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { type Desk, unspent } from './desk.ts';
import { isVague } from './winding-up.ts';

/** What the last order made or worked on, as where this one's thing goes. */
function placeIn(wish: Wish, { agenda: { subject } }: Desk): Span[] {
  const into = /\b(?:(?:in|into|to) (?:it|there)|there)$/i.exec(wish.text);
  const moves = wish.kind === 'do' && /\b(?:move|put|copy|file)\b/i.test(wish.text);
  if (!into || !subject || !moves || spansOf(wish, 'place').length > 0) return [];
  const start = wish.start + into.index;
  return [{ is: 'place', text: subject, start, end: wish.end, role: new Float32Array(), lent: false }];
}

export function withPronounsRead(wish: Wish, desk: Desk): Wish {
  const earlier = desk.reading.wishes.flatMap((one) => (one.start < wish.start ? spansOf(one, 'thing') : []));
  const isOfEarlier = /\b(?:them|those)\b/i.test(wish.text) && spansOf(wish, 'thing').length === 0;
  // An order such as "fix it" needs its asides.
  const own = wish.spans.map((span) => ({ ...span, lent: span.lent && !isVague(wish) }));
  const borrowed = isOfEarlier ? unspent(desk, earlier).filter(({ lent }) => lent) : [];
  return { ...wish, spans: [...own, ...placeIn(wish, desk), ...borrowed] };
}
