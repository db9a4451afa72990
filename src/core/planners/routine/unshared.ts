/** Two goals that are alike as wholes may differ by the one word that says what to do. */

import { isAction } from '../../execute/match/buttons.ts';
import { cosine, type Language } from '../../reader/language.ts';
import { means, OPPOSITES, type Term, termsOf } from '../../words/terms.ts';
import { areOpposed, shareIn } from '../learned/overlap.ts';

/** Over this cosine, two words are taken for one. */
const ALIKE = 0.75;

const hasPole = (text: string, pole: Term) => termsOf(text).some((term) => means(term, pole));

/** Each has a word whose opposite only the other has. */
export const areContrary = (a: string, b: string) =>
  (areOpposed(a, b) && !areOpposed(a, a)) ||
  OPPOSITES.some(([one, other]) => hasPole(a, one) && hasPole(b, other) && !hasPole(a, other) && !hasPole(b, one));

/** For the words of `text` that a menu could have and `others` lack, how far the worst is from all of those, and the sum. */
export async function unshared(text: string, others: string[], language: Language) {
  const known = others.join(' ');
  const wordsOf = (words: string) => [
    ...new Set(termsOf(words).flatMap(({ lower, stop, mark }) => (stop || mark ? [] : lower))),
  ];
  const fresh = wordsOf(text).filter(
    (word) => (isAction(word) || language.phrases.has(word)) && shareIn(word, known) === 0,
  );
  const [senses, theirs] = await Promise.all([language.senses(fresh), language.senses([...others, ...wordsOf(known)])]);
  const gaps = senses.map((sense) => Math.max(0, ALIKE - Math.max(...theirs.map((other) => cosine(sense, other)))));
  const ofVerbs = gaps.filter((_, at) => isAction(fresh[at] ?? ''));
  return { verb: Math.max(0, ...ofVerbs), any: Math.max(0, ...gaps), all: gaps.reduce((sum, gap) => sum + gap, 0) };
}
