import { stemmer } from 'stemmer';
import thesaurus from '../../../resources/words/thesaurus.json' with { type: 'json' };
import vocabulary from '../../../resources/words/vocabulary.json' with { type: 'json' };
import { memoByText } from './memo.ts';
import { listOf, NEGATIVE, NUMBERS, ORDINALS, piecesOf, STOP } from './vocabulary.ts';

/** A word as it is compared, whether it comes from the goal or from the screen. */
export interface Term {
  lower: string;
  stem: string;
  /** The thesaurus groups that it is in, alone or as part of a phrase. */
  senses: string[];
  /** Carries no meaning of its own: an article, a preposition, a mark. */
  stop: boolean;
  mark: boolean;
  /** Says off, no or not. */
  negative: boolean;
  /** Its stem is that of its opposite: `unpublish`. */
  reversed: boolean;
}

const REVERSIBLE = new Set(listOf(vocabulary.reversible).map((word) => stemmer(word)));
/** Any word can be undone with `un`, but for those that only start with the letters. */
const UNDOES = /^un(?!der|i[tovqfsx]|til|less|cle)/;
const TENS = listOf(vocabulary.tens);
const PARTICLES = new Set(['in', 'into', 'out', 'on', 'off', 'up', 'down', 'away', 'back', 'of', 'for', 'over']);
/** Screens show many thousands of distinct labels in a long run; this holds a few large pages' worth. */
const REMEMBERED_TEXTS = 30_000;

const rootOf = memoByText(REMEMBERED_TEXTS, (lower): { stem: string; reversed: boolean } => {
  if (NUMBERS.includes(lower)) return { stem: String(NUMBERS.indexOf(lower)), reversed: false };
  if (TENS.includes(lower)) return { stem: String(20 + 10 * TENS.indexOf(lower)), reversed: false };
  if (ORDINALS.includes(lower)) return { stem: `${ORDINALS.indexOf(lower) + 1}th`, reversed: false };
  if (/^\d/.test(lower)) {
    const stem = lower.replace(/,(?=\d{3})/g, '').replace(/\.0+$/, '');
    return { stem: stem.replace(/^(\d+)(?:st|nd|rd)$/, '$1th'), reversed: false };
  }
  const plain = lower.normalize('NFD').replace(/(?<=[a-z])\p{M}+/gu, '');
  const base = /^(?:un|dis|de|in)(.{3,})$/.exec(plain)?.[1];
  if (base && (REVERSIBLE.has(stemmer(base)) || UNDOES.test(plain))) return { stem: stemmer(base), reversed: true };
  // The stemmer would make `settings` the verb `set`, and `news` the adjective `new`.
  return { stem: /^(?:settings?|news)$/.test(plain) ? plain.replace(/gs$/, 'g') : stemmer(plain), reversed: false };
});

function keyOf(lower: string): string {
  const { stem, reversed } = rootOf(lower);
  return reversed ? `un ${stem}` : stem;
}

const SENSES = new Map<string, string[]>();
for (const [sense, list] of Object.entries(thesaurus)) {
  for (const phrase of listOf(list)) {
    const key = piecesOf(phrase)
      .map((piece) => keyOf(piece.text))
      .join('_');
    SENSES.set(key, [...(SENSES.get(key) ?? []), sense]);
  }
}
const LONGEST_PHRASE = 4;
/** How far a particle may stand from its verb: `take the blue notebook out`. */
const LONGEST_OBJECT = 6;

export function termOf(text: string): Term {
  const lower = text.toLowerCase();
  const { stem, reversed } = rootOf(lower);
  const mark = !/[\p{L}\p{N}]/u.test(lower);
  const negative = reversed || NEGATIVE.has(lower);
  const stop = mark || STOP.has(lower) || lower === 'don' || lower === 't';
  return { lower, stem, senses: SENSES.get(keyOf(lower)) ?? [], stop, mark, negative, reversed };
}

/** Gives phrases their senses. A phrasal verb becomes one term, so that `sign out` shares nothing with `sign in`. */
export function joinPhrases(all: Term[]): void {
  const terms = all.filter((term) => term.lower !== '-');
  for (let from = 0; from < terms.length; from++) {
    for (let length = Math.min(LONGEST_PHRASE, terms.length - from); length > 1; length--) {
      const run = terms.slice(from, from + length);
      const senses = SENSES.get(run.map((term) => keyOf(term.lower)).join('_'));
      if (!senses) continue;
      const phrasal = PARTICLES.has(run.at(-1)?.lower ?? '');
      for (const [i, term] of run.entries()) {
        if (!phrasal) term.senses = [...term.senses, ...senses];
        else if (i === 0) Object.assign(term, { senses, stem: run.map((part) => part.stem).join('') });
        else Object.assign(term, { senses: [], stop: true, negative: false, stem: `-${term.stem}` });
      }
      const [head] = run;
      if (phrasal && head) head.negative = senses.includes('delete') || senses.includes('optout');
      from += length - 1;
      break;
    }
  }
  // `sign me out`, `throw it away`
  for (const [i, verb] of terms.entries()) {
    const object = terms.slice(i + 1, i + 1 + LONGEST_OBJECT);
    const at = object.findIndex(({ lower, mark }) => mark || PARTICLES.has(lower) || /^(?:and|then|to)$/.test(lower));
    const particle = object[at];
    const pronoun = at === 1 && /^(?:me|us|it|them)$/.test(object[0]?.lower ?? '');
    if (!particle || at === 0 || !(pronoun || (/^(?:out|away|off|back)$/.test(particle.lower) && verb.lower !== 'go')))
      continue;
    const senses = SENSES.get(`${verb.stem}_${particle.stem}`);
    if (!senses) continue;
    const negative = senses.includes('delete') || senses.includes('optout');
    Object.assign(verb, { senses, stem: verb.stem + particle.stem, negative });
    Object.assign(particle, { senses: [], stop: true, negative: false, stem: `-${particle.stem}` });
  }
}

/** Longer text is prose; its start says what it is about. */
const LONGEST_TEXT = 600;

/** The terms of a text on screen. Marks count only where there is nothing else, as on a calculator's keys. */
export const termsOf = memoByText(REMEMBERED_TEXTS, (text): readonly Term[] => {
  const all = piecesOf(text.slice(0, LONGEST_TEXT).replace(/(?<=\S) ?\((?:optional|required)\)/i, '')).map((piece) =>
    termOf(piece.text),
  );
  const words = all.filter((term) => !term.mark);
  const terms = words.length > 0 ? words : all;
  joinPhrases(terms);
  if (terms.every((term) => term.stop)) for (const term of terms) term.stop = false;
  // `+ My list` says `add`.
  if (all[0]?.lower === '+' && /^\p{L}/u.test(words[0]?.lower ?? '')) terms.push(all[0]);
  if (terms.length === 1 && terms[0]?.lower === 'on') terms[0].senses = ['on'];
  return terms;
});

/** Equal for two texts that differ only in case, marks and word endings. */
export const wordingOf = memoByText(REMEMBERED_TEXTS, (text) =>
  termsOf(text)
    .filter((term) => !(term.mark && term.stop))
    .map((term) => (term.reversed ? `un${term.stem}` : term.stem))
    .join(' '),
);

export function stemsOf(list: string): Set<string> {
  return new Set(listOf(list).flatMap((phrase) => termsOf(phrase).map((term) => term.stem)));
}

/** Differ by one letter added, dropped, or swapped with its neighbour. A changed letter too often makes another word. */
export function nearlySame(a: string, b: string): boolean {
  if (a.length < 5 || b.length < 5 || a[0] !== b[0] || Math.abs(a.length - b.length) > 1 || /\d/.test(a + b))
    return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  if (a.length !== b.length) return a.slice(i + 1) === b.slice(i) || a.slice(i) === b.slice(i + 1);
  return a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
}

export const OPPOSITES = listOf(vocabulary.opposites).flatMap((pair): [Term, Term][] => {
  const [a, b] = pair.split('/').map(termOf) as [Term, Term];
  return [
    [a, b],
    [b, a],
  ];
});

export function means(term: Term, pole: Term): boolean {
  return term.senses.includes(pole.lower) || (!term.stop && term.stem === pole.stem);
}
