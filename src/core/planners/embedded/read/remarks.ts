/** People give their reasons along with an instruction: `the phone's ringing, pause it`. */
import nlp from 'compromise/two';
import { memoByText } from '../../../words/memo.ts';
import { grammar, PRONOUNS, phrases } from './lexicon.ts';
import { contentOf, isStateWord, type Word } from './words.ts';

const OPENERS = phrases(grammar.remarks.openers);
const INTERJECTIONS = phrases(grammar.remarks.interjections);
const OBLIGATION = /^(?:should|shouldn|must|mustn|needs?)$/;
const AUXILIARY = /^(?:is|are|was|were|has|have|had|re|m|ve|ll|will|t|ever|wants)$/;

const hasFiniteVerb = memoByText(500, (text) => {
  const tagged = nlp(text);
  return tagged.has('^#PastTense (#Determiner|#Possessive)') || tagged.has('#Noun (#PastTense|#PresentTense|#Gerund)');
});

export function isInterjection(words: Word[]): boolean {
  const said = words.filter(({ mark }) => !mark);
  return said.length > 0 && INTERJECTIONS.at(said, 0)?.length === said.length;
}

/** Where `goes in` or `needs to go in` stands: it makes what comes before it a value to enter. */
export function placingAt(words: Word[]): { from: number; to: number } | null {
  const at = words.findIndex(
    (word, i) =>
      i > 0 &&
      /^(?:goes|go|belongs)$/.test(word.lower) &&
      !word.literal &&
      /^in(?:to)?$/.test(words[i + 1]?.lower ?? ''),
  );
  const from =
    words
      .slice(0, Math.max(at, 0))
      .findLastIndex(({ lower }) => !/^(?:needs?|has|have|should|must|can|to)$/.test(lower)) + 1;
  return at > 0 && from > 0 && (from < at || words[at]?.lower !== 'go') ? { from, to: at + 1 } : null;
}

/** Whether words that start with no instruction tell of something, rather than name a setting or a value. */
export function narrates(words: Word[]): boolean {
  const last = words.at(-1);
  const plain = words.filter((word) => !word.literal);
  const obliges = plain.some(
    ({ lower }, i) => OBLIGATION.test(lower) || (/^(?:has|have)$/.test(lower) && plain[i + 1]?.lower === 'to'),
  );
  if (!last || (obliges && !/^(?:i|should)$/.test(words[0]?.lower ?? '')) || placingAt(words)) return false;
  if (isStateWord(last) && !OPENERS.at(words, 0)) return false;
  return (
    OPENERS.at(words, /^ok(?:ay)?$/.test(words[0]?.lower ?? '') ? 1 : 0) !== null ||
    plain.some(
      ({ lower }, i) =>
        AUXILIARY.test(lower) || (lower === 's' && (plain[i + 1]?.stop === true || i === plain.length - 2)),
    ) ||
    hasFiniteVerb(plain.map(({ text }) => text).join(' '))
  );
}

/** Whether a wish is only the reason for the instruction after it: `I need a paper copy, print it`. */
export function explains(wish: Word[], instruction: Word[]): boolean {
  const own = contentOf(wish).filter(({ generic }) => !generic);
  return (
    wish[0]?.lower === 'i' &&
    instruction.some((word) => PRONOUNS.has(word.lower) || (!word.stop && own.some(({ stem }) => stem === word.stem)))
  );
}
