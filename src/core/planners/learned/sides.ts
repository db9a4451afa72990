/** Embeddings blur words that differ only in direction or number, such as "above" and "below". */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import { memoByText } from '../../words/memo.ts';
import { listOf } from '../../words/vocabulary.ts';

const PAIRS = listOf(vocabulary.sides).map((pair) => pair.split('/').map((side) => side.split(' ')));
/** What follows these is not wanted. */
const REJECTS = /\b(?:not|no|instead of|rather than|from)(?: \w+)? $/;

/** For each pair, 1 or -1 for the side that the text takes, and 0 when it takes neither or both. */
const sidesIn = memoByText(20_000, (text) => {
  const lower = text.toLowerCase();
  const words = [...lower.matchAll(/\p{L}+/gu)];
  return PAIRS.map(([one = [], other = []]) => {
    const votes = words.map(({ 0: word, index }) => {
      const side = Number(one.includes(word)) - Number(other.includes(word));
      return side !== 0 && REJECTS.test(lower.slice(0, index)) ? -side : side;
    });
    return Number(votes.includes(1)) - Number(votes.includes(-1));
  });
});

/** Whether the label takes a side that the wording does, and whether it takes the opposite of one. */
export function bySides(wording: string, label: string): { side: number; otherSide: number } {
  const own = sidesIn(label);
  const agreed = sidesIn(wording).map((side, at) => side * (own[at] ?? 0));
  return { side: Number(agreed.includes(1)), otherSide: Number(agreed.includes(-1)) };
}
