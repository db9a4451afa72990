/** What a wish is about. */

import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { describedBy } from './described.ts';
import { type Desk, unspent } from './desk.ts';
import { isNarrowed, rowsFor } from './rows.ts';
import { type Found, isWhole, thingFor } from './things.ts';

export interface Subject {
  span?: Span;
  found?: Found;
}

export async function subjectOf(wish: Wish, desk: Desk): Promise<Subject> {
  if (isNarrowed(wish) && /^(?:do|on|off|select|press|go|ask)$/.test(wish.kind))
    return { found: await rowsFor(wish, desk) };
  const rank = ({ lent, text }: Span) => 2 * Number(lent) + Number(isWhole(text, desk.scene));
  const things = wish.kind === 'count' ? spansOf(wish, 'place', 'thing').slice(-1) : spansOf(wish, 'thing');
  // A question enters nothing, so what looks like a value in it names its thing.
  const [span] = unspent(desk, things.length === 0 && wish.kind === 'ask' ? spansOf(wish, 'value') : things).sort(
    (a, b) => rank(a) - rank(b),
  );
  const vague = span ?? unspent(desk, spansOf(wish, 'nth', 'all'))[0];
  if (!vague) return {};
  const thing = describedBy(vague, wish, desk);
  const found = await thingFor(span ? thing : { ...thing, words: thing.after || 'all' }, desk.scene, desk.language);
  return { span, found };
}
