import grammar from '../../../../../resources/decider/grammar.json' with { type: 'json' };
import vocabulary from '../../../../../resources/words/vocabulary.json' with { type: 'json' };
import { stemsOf } from '../../../words/terms.ts';
import { listOf, piecesOf } from '../../../words/vocabulary.ts';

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

const VERB_LISTS = { ...grammar.verbs, act: vocabulary.actions };
export type VerbClass = keyof typeof VERB_LISTS;

export const DETERMINERS = new Set(listOf(grammar.determiners));
export const PRONOUNS = new Set(listOf(grammar.pronouns));
export const CARRIERS = new Set(listOf(grammar.carriers));

/** Words that ask, and so need no place on the screen. */
export const ASKING = new Set(listOf(grammar.asking));

export const VERBS = bookOf(VERB_LISTS);
export const POLITENESS = phrases(grammar.politeness);
export const CLOSING = phrases(grammar.closing);
export const SEQUENCE = phrases(grammar.sequence);
export const NEGATIONS = phrases(grammar.negations);
export { grammar };

/** Nouns for the sorts of thing that lists hold, which no screen need repeat. */
export const THINGS = stemsOf(grammar.things);
