import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { STOP } from '../../words/vocabulary.ts';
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

const SIZE = /^ ?(?:px|pixels?)? ?(?:x|×|by) ?\d/i;
const MEASURES: Record<string, string> = { wide: 'width', high: 'height', tall: 'height' };

/** The word beside a value that may be its field's: "year 2021", "3 columns", or for "200 by 150" what each stands for. */
export function wordBeside({ start, end, text }: Span, { reading: { goal } }: Desk): string {
  const [before, after] = [goal.slice(0, start), goal.slice(end)];
  const next = /^ (?:(?:px|pixels?|[cm]m) )?(\p{L}+)/u.exec(after)?.[1]?.toLowerCase() ?? '';
  if (/^\d/.test(text)) {
    if (SIZE.test(after)) return 'width';
    if (/\d ?(?:px|pixels?)? ?(?:x|×|by) ?$/i.test(before)) return 'height';
    if (next && !STOP.has(next)) return MEASURES[next] ?? next;
  }
  const last = /(?<!\d )\b(\p{L}+)(?: (?:is|to|of|as))?[ :=]+["'“‘]?$/u.exec(before)?.[1] ?? '';
  return STOP.has(last.toLowerCase()) ? '' : last;
}

/** The thing that is named may only be a landmark for the one that is meant. */
export const isByLandmark = ({ text }: Wish) =>
  /\b(?:(?:before|after|above|below|under|following|preceding) (?!(?:that|all|you|i)\b)\S|(?:second|next) (?:to )?last|previous)/i.test(
    text,
  );

export const plainly = (words: string): Described => ({ words, traits: [], after: '', all: false });
