import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import type { Desk } from './desk.ts';
import type { Described } from './things.ts';

/** What the wish says of the thing that this span names. */
export function describedBy(span: Span, wish: Wish, { reading }: Desk): Described {
  const next = spansOf(wish, 'thing').find(({ start }) => start > span.start)?.start ?? Infinity;
  const isBefore = ({ end }: Span) => end <= span.start && span.start - end < 12;
  return {
    words: span.text,
    traits: spansOf(wish, 'trait').flatMap(({ text, start }) => (start < next ? text : [])),
    after: /^\W*(\p{L}*)/u.exec(reading.goal.slice(span.end))?.[1] ?? '',
    nth: span.is === 'nth' ? span : spansOf(wish, 'nth').find(isBefore),
    isQuoted: /["'“‘]/.test(reading.goal[span.start - 1] ?? ''),
    all: span.is === 'all' || spansOf(wish, 'all').some(isBefore),
  };
}

/** The thing that is named may only be a landmark for the one that is meant. */
export const isByLandmark = ({ text }: Wish) =>
  /\b(?:(?:before|after|above|below|under|following|preceding) (?!(?:that|all|you|i)\b)\S|(?:second|next) (?:to )?last|previous)/i.test(
    text,
  );

export const plainly = (words: string): Described => ({ words, traits: [], after: '', all: false });
