/** What a wish is about. */

import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { describedBy, plainly } from './described.ts';
import { type Desk, unspent } from './desk.ts';
import { contentOf, shareIn } from './overlap.ts';
import type { Understood } from './ranker.ts';
import { entryFor, type Found, isWhole, thingFor } from './things.ts';

/** The tagger does not see the screen. A listed file's name is no new value, and a word that it passed over may be an entry's. */
export async function withThingsSeen({ wish, recalled }: Understood, desk: Desk): Promise<Wish> {
  const { scene, reading, language } = desk;
  if (spansOf(wish, 'thing', 'nth', 'all').length > 0 || scene.dialog !== null) return wish;
  const [value] = wish.kind === 'do' ? spansOf(wish, 'value') : [];
  const named =
    value && /\.\w/.test(value.text) ? await entryFor(plainly(value.text), scene, language, false) : undefined;
  if (named?.p === 1)
    return { ...wish, spans: wish.spans.map((span) => (span === value ? { ...span, is: 'thing' } : span)) };
  const commands = recalled
    .slice(0, 5)
    .flatMap(({ labels }) => labels)
    .join(' ');
  for (const { 0: text, index } of reading.goal
    .slice(wish.start, wish.end)
    .matchAll(/[\p{L}\p{N}][\p{L}\p{N}._-]{2,}[\p{L}\p{N}]/gu)) {
    const [start, end] = [wish.start + index, wish.start + index + text.length];
    const isTaken = index === 0 || wish.spans.some((span) => span.start < end && start < span.end);
    if (isTaken || contentOf(`the ${text} x`).length < 2 || shareIn(text, commands) > 0 || isWhole(text, scene))
      continue;
    const found = await entryFor(plainly(text), scene, language, false);
    if (found?.is !== 'entry' || found.p < 0.9 || found.entries[0]?.item.chrome) continue;
    return { ...wish, spans: [...wish.spans, { is: 'thing', text, start, end, role: new Float32Array(), lent: true }] };
  }
  return wish;
}

export interface Subject {
  span?: Span;
  found?: Found;
}

export async function subjectOf(wish: Wish, desk: Desk): Promise<Subject> {
  const [span] = unspent(desk, spansOf(wish, 'thing')).sort((a, b) => Number(a.lent) - Number(b.lent));
  const vague = span ?? unspent(desk, spansOf(wish, 'nth', 'all'))[0];
  if (!vague) return {};
  const thing = describedBy(vague, wish, desk);
  const found = await thingFor(span ? thing : { ...thing, words: thing.after || 'all' }, desk.scene, desk.language);
  return { span, found };
}
