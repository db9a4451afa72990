import { joinPhrases, stemsOf, type Term, termOf } from '../../../words/terms.ts';
import { listOf, piecesOf } from '../../../words/vocabulary.ts';
import { grammar } from './lexicon.ts';
import { type Literal, literalsIn } from './literals.ts';

/** A term of the goal, with its place. */
export interface Word extends Term {
  /** Its index among the goal's words. */
  at: number;
  text: string;
  start: number;
  end: number;
  literal: Literal | null;
  /** Written with a capital where a sentence does not start. */
  proper: boolean;
  /** Names a kind of thing (`item`, `page`), and so says little about which one. */
  generic: boolean;
}

const GENERIC = stemsOf(grammar.generic);

export function wordsOf(goal: string): Word[] {
  const literals = literalsIn(goal);
  const shouted = goal === goal.toUpperCase();
  const words: Word[] = [];
  const add = (text: string, start: number, literal: Literal | null) => {
    const term = termOf(text);
    const previous = words.at(-1);
    const opens = !previous || (!previous.literal && /^[.!?\n]$/.test(previous.lower));
    const proper = !shouted && text !== 'I' && (opens ? /^.+\p{Lu}/u : /\p{Lu}/u).test(text);
    // A capital makes a name of a small word: `Will`, `plan A`.
    const stop = term.mark || (term.stop && !(proper && !opens) && !literal);
    const generic = GENERIC.has(term.stem) && !literal && !proper;
    words.push({ ...term, stop, at: words.length, text, start, end: start + text.length, literal, proper, generic });
  };
  const addPlain = (from: number, to: number) => {
    let offset = from;
    for (const [i, line] of goal.slice(from, to).split('\n').entries()) {
      if (i > 0) add('\n', offset - 1, null);
      for (const piece of piecesOf(line)) add(piece.text, offset + piece.start, null);
      offset += line.length + 1;
    }
  };
  let from = 0;
  for (const literal of literals) {
    const margin = literal.kind === 'quoted' ? 1 : 0;
    addPlain(from, literal.start - margin);
    const first = words.length;
    for (const piece of piecesOf(literal.text)) add(piece.text, literal.start + piece.start, literal);
    if (words.length === first) add(literal.text, literal.start, literal);
    const own = words.slice(first);
    if (own.every((word) => word.stop)) for (const word of own) word.stop = false;
    from = literal.end + margin;
  }
  addPlain(from, goal.length);
  // `no more tips` and `not any more` only say no.
  for (const [i, word] of words.entries()) {
    if (word.lower === 'more' && !word.literal && /^(?:no|any)$/.test(words[i - 1]?.lower ?? '')) word.stop = true;
  }
  const joined = joinNumbers(goal, words);
  joinPhrases(joined);
  return joined;
}

const SCALES: Record<string, number> = { hundred: 100, thousand: 1000 };

/** `twenty-five` and `two hundred` become one word each. */
function joinNumbers(goal: string, words: Word[]): Word[] {
  const joined: Word[] = [];
  const spelt = (word: Word | undefined) =>
    word && !word.literal && /^\d+$/.test(word.stem) ? Number(word.stem) : null;
  for (const word of words) {
    const hyphen = joined.at(-1)?.lower === '-' && joined.at(-1)?.end === word.start ? 1 : 0;
    const last = joined.at(-1 - hyphen);
    const [before, own] = [last?.lower === 'a' ? 1 : spelt(last), spelt(word)];
    const scale = !word.literal && Object.hasOwn(SCALES, word.lower) ? SCALES[word.lower] : undefined;
    const adds = before !== null && own !== null && own > 0 && before >= 20 && before % (own < 10 ? 10 : 100) === 0;
    if (!last || before === null || !(scale || adds)) {
      joined.push({ ...word, at: joined.length });
      continue;
    }
    joined.length -= hyphen;
    const text = goal.slice(last.start, word.end);
    const stem = String(scale ? before * scale : before + (own ?? 0));
    Object.assign(last, { text, lower: text.toLowerCase(), end: word.end, stem, stop: false });
  }
  return joined;
}

/** The goal's own text for a run of words, as it would be typed. */
export function textOf(goal: string, words: readonly Word[]): string {
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return '';
  if (first.literal && first.literal === last.literal) return first.literal.text;
  const margin = (word: Word) => (word.literal?.kind === 'quoted' ? 1 : 0);
  return goal.slice(
    (first.literal?.start ?? first.start) - margin(first),
    (last.literal?.end ?? last.end) + margin(last),
  );
}

const STATES = new Set(listOf(grammar.states));

export function isStateWord(word: Word): boolean {
  return !isExact(word) && STATES.has(word.lower);
}

export function contentOf(words: readonly Word[]): Word[] {
  return words.filter((word) => !word.stop);
}

/** A name, a quotation or a number: something that no other word can stand for. */
export function isExact(word: Word): boolean {
  return !word.stop && (word.proper || word.literal !== null);
}
