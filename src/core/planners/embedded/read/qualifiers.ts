import type { Role } from '../../../perceive/snapshot.ts';
import type { Measure, Qualifiers } from './clause.ts';
import { bookOf, grammar, phrases } from './lexicon.ts';
import type { Word } from './words.ts';

const EXTREMES = bookOf(grammar.extremes);
const COMPARISONS = bookOf(grammar.comparisons);
const ROLES = bookOf(grammar.roles);
const ALL = phrases(grammar.all);
const EXCEPT = phrases(`${grammar.except}, but`);
const CASES = bookOf({
  upper: 'upper case, uppercase, all caps, capitals, capital letters, caps',
  lower: 'lower case, lowercase, small letters',
});
const FROM_END = bookOf({
  '-1': 'last, final, bottom, bottommost',
  '-2': 'second to last, second last, next to last, penultimate, second from the bottom, last but one',
  '1': 'top, topmost',
});
const REPEATS: Record<string, number> = { twice: 2, thrice: 3 };
/** More repeats than a run has steps are a misreading. */
const MOST_REPEATS = 1000;

function roleAt(words: Word[], i: number) {
  const singular = words.slice(i, i + 2).map((word) => ({ ...word, lower: word.lower.replace(/(?<=x)es$|s$/, '') }));
  return ROLES.at(singular, 0);
}

export function qualifiersOf(words: Word[]): Qualifiers {
  const found: Qualifiers = {};
  for (let i = 0; i < words.length; i++) {
    const word = words[i] as Word;
    const next = words[i + 1];
    const take = (length: number) => {
      i += length - 1;
      return words.slice(i + 1 - length, i + 1);
    };
    if (next?.lower === 'times' && /^\d+$/.test(word.stem) && !words[i + 2]?.literal) {
      found.times = { n: Math.min(Number(word.stem), MOST_REPEATS), words: take(2) };
      continue;
    }
    const ranked = [found.ordinal, found.extreme].some((rank) => rank?.words.at(-1) === words[i - 1] && i > 0);
    const counts =
      /^[2-9]$|^1\d$/.test(word.stem) && (ranked || (words[i - 1]?.lower === 'the' && EXTREMES.at(words, i + 1)));
    // `the two tasks about milk` is each of them.
    if (/^[2-9]$/.test(word.stem) && !word.literal && i === 1 && words[0]?.lower === 'the' && !counts)
      found.all = { words: [word] };
    if (counts) found.count = { n: Number(word.stem), words: [word] };
    if (word.literal || counts) continue;
    const letterCase = CASES.at(words, i);
    const extreme = EXTREMES.at(words, i);
    const comparison = COMPARISONS.at(words, i);
    const than = comparison && words[i + comparison.length]?.literal;
    const fromEnd = FROM_END.at(words, i);
    const role = roleAt(words, i);
    if (letterCase) {
      const lead = words
        .slice(0, i)
        .findLastIndex((other) => !/^(?:in|all|as|using)$/.test(other.lower) || other.literal);
      const said = [...words.slice(lead + 1, i), ...take(letterCase.length)];
      if (words[i + 1]?.lower === 'letters') said.push(words[++i] as Word);
      found.letterCase = { to: letterCase.meaning, words: said };
      if (found.all?.words.some((other) => said.includes(other))) delete found.all;
    } else if (comparison && than && /^(?:number|amount|date|time)$/.test(than.kind)) {
      const length = comparison.length + words.filter((other) => other.literal === than).length;
      found.comparison = { test: comparison.meaning, than: than.text, words: take(length) };
    } else if (
      extreme &&
      !(word.lower === 'next' && (!next || next.stop || /^(?:page|step|button|tab|track|song)$/.test(next.lower)))
    ) {
      const [measure, end] = extreme.meaning.split(' ') as [Measure, 'min' | 'max' | 'next'];
      found.extreme = { measure, end, words: take(extreme.length) };
    } else if (
      !next &&
      /^(?:first|last)$/.test(word.lower) &&
      words.some(({ lower }) => /^(?:whichever|which|that)$/.test(lower))
    ) {
      // `whichever runs out first`
      found.extreme = { measure: 'date', end: word.lower === 'first' ? 'min' : 'max', words: [word] };
    } else if (fromEnd) found.ordinal = { n: Number(fromEnd.meaning), words: take(fromEnd.length) };
    else if (/^\d+th$/.test(word.stem)) found.ordinal ??= { n: Number.parseInt(word.stem, 10), words: [word] };
    else if (REPEATS[word.lower]) found.times = { n: REPEATS[word.lower] ?? 1, words: [word] };
    else if (ALL.at(words, i)) found.all = { words: [word] };
    else if (found.all && (EXCEPT.at(words, i) || /^(?:not|t)$/.test(word.lower)))
      found.except = { words: take(words.length - i) };
    else if (role) {
      const before = found.roles ?? { roles: [], words: [] };
      found.roles = {
        roles: [...before.roles, ...(role.meaning.split(' ') as Role[])],
        words: [...before.words, ...take(role.length)],
      };
    }
  }
  return found;
}
