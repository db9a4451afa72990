/** How far two texts have the same words. */

import { nearlySame, type Term, termsOf } from '../../words/terms.ts';

/** A word of four letters or more, or a file's name. */
export const WORD = /[\p{L}\p{N}][\p{L}\p{N}._-]{2,}[\p{L}\p{N}]/gu;

export const contentOf = (text: string) => termsOf(text).filter(({ stop }) => !stop);

const isSame = (a: Term, b: Term) => a.reversed === b.reversed && (a.stem === b.stem || nearlySame(a.lower, b.lower));
/** `scan` for `scan2`, and `watering` for `water`, but not `12` for `120`. */
const begins = (a: Term, b: Term) => /^\p{L}{4}/u.test(a.lower) && b.lower.startsWith(a.stem) && a.stem.length > 3;

/** The share of the words of `part` that `whole` has. */
export function shareIn(part: string, whole: string, loosely = false): number {
  const [words, among] = [contentOf(part), termsOf(whole)];
  const has = (word: Term) => among.some((other) => isSame(word, other) || (loosely && begins(word, other)));
  return words.filter(has).length / Math.max(words.length, 1);
}

/** One has a word that undoes a word of the other: `unpin` and `Pin`. */
export const areOpposed = (a: string, b: string) =>
  termsOf(a).some((one) => termsOf(b).some(({ stem, reversed }) => stem === one.stem && reversed !== one.reversed));
