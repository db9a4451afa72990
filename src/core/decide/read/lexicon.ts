import grammar from '../../../../resources/decider/grammar.json' with { type: 'json' };

/** Lexicon files keep each list as one comma-separated string. */
export function listOf(text: string): string[] {
  return text.split(', ').filter(Boolean);
}

const PIECE = /\p{N}+(?:[.,]\p{N}+)*(?![\p{L}\p{N}])|[\p{L}\p{N}\p{M}]+|\.{3}|[^\s\p{L}\p{N}\p{M}'’]/gu;

/** Words, numbers and single marks. An apostrophe only separates, so `don't` is `don`, `t`. */
export function piecesOf(text: string): { text: string; start: number }[] {
  return Array.from(text.matchAll(PIECE), (match) => ({ text: match[0], start: match.index }));
}

/** Phrases of one or more words, each with a meaning, looked up longest first. */
export class PhraseBook<T> {
  private readonly byFirst = new Map<string, { words: string[]; meaning: T }[]>();

  constructor(entries: Iterable<[phrases: string, meaning: T]>) {
    for (const [phrases, meaning] of entries) {
      for (const phrase of listOf(phrases)) {
        const words = piecesOf(phrase).map((piece) => piece.text);
        const first = words[0] ?? '';
        const same = [...(this.byFirst.get(first) ?? []), { words, meaning }];
        this.byFirst.set(
          first,
          same.sort((a, b) => b.words.length - a.words.length),
        );
      }
    }
  }

  /** The longest phrase that starts at `from`. Words inside a quotation or another literal are never grammar. */
  at(words: readonly { lower: string; literal?: unknown }[], from: number): { length: number; meaning: T } | null {
    for (const entry of this.byFirst.get(words[from]?.lower ?? '') ?? []) {
      const fits = entry.words.every((text, i) => words[from + i]?.lower === text && !words[from + i]?.literal);
      if (fits) return { length: entry.words.length, meaning: entry.meaning };
    }
    return null;
  }
}

export function phrases(list: string): PhraseBook<true> {
  return new PhraseBook([[list, true]]);
}

/** A table of `meaning: phrases` as a book. */
export function bookOf<K extends string>(table: Record<K, string>): PhraseBook<K> {
  return new PhraseBook(Object.entries<string>(table).map(([meaning, list]) => [list, meaning as K]));
}

export type VerbClass = keyof typeof grammar.verbs;

export const STOP = new Set(listOf(grammar.stop));
export const NEGATIVE = new Set(listOf(grammar.negative));
export const DETERMINERS = new Set(listOf(grammar.determiners));
export const PRONOUNS = new Set(listOf(grammar.pronouns));
export const CARRIERS = new Set(listOf(grammar.carriers));
export const NUMBERS = listOf(grammar.numbers);
export const ORDINALS = listOf(grammar.ordinals);
/** Words that ask, and so need no place on the screen. */
export const ASKING = new Set(listOf(grammar.asking));
export const MONTHS = listOf(grammar.months);
export const VERBS = bookOf(grammar.verbs);
export const POLITENESS = phrases(grammar.politeness);
export const CLOSING = phrases(grammar.closing);
export const SEQUENCE = phrases(grammar.sequence);
export const NEGATIONS = phrases(grammar.negations);
export { grammar };
