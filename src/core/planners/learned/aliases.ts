/** A program has its own words for its things and its commands, which the phrasebook cannot know. */

import type { Phrases } from '../../reader/phrases.ts';
import { termsOf } from '../../words/terms.ts';

/** A word in so many of a program's labels, and in such a share of them, says little of any one. */
const COMMON = { count: 5, share: 0.04 };

/** What the phrasebook knows a label as without the program's commonest words: `Delete Node` as `Delete`. */
export function aliasesOf(labels: string[], phrases: Pick<Phrases, 'has'>): Map<string, string> {
  const [counts, aliases] = [new Map<string, number>(), new Map<string, string>()];
  const stemOf = (word: string) => termsOf(word)[0]?.stem ?? word;
  const all = [...new Set(labels)];
  for (const label of all)
    for (const stem of new Set(label.split(' ').map(stemOf))) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const countOf = (word: string) => counts.get(stemOf(word)) ?? 0;
  const least = Math.max(COMMON.count, COMMON.share * all.length);
  for (const label of all) {
    let words = label.split(' ');
    for (const common of words.filter((word) => countOf(word) >= least).sort((a, b) => countOf(b) - countOf(a))) {
      words = words.filter((word) => word !== common);
      if (words.length === 0 || !phrases.has(words.join(' '))) continue;
      aliases.set(label, words.join(' '));
      break;
    }
  }
  return aliases;
}
