import { means, nearlySame, OPPOSITES, type Term, termsOf } from '../../../words/terms.ts';
import type { Literal } from '../read/literals.ts';
import type { Word } from '../read/words.ts';

/** A synonym counts for less than the word itself, so that the word wins when both are on screen. */
const SYNONYM = 0.8;
const SYNONYM_OF_NAME = 0.6;
const MISSPELT = 0.7;
/** From this likeness up, a word is accounted for. */
export const ACCOUNTED = 0.55;

export function likeness(word: Word, term: Term): number {
  const exact = word.proper || word.literal !== null;
  if (word.stem === term.stem) return exact && word.lower !== term.lower && !/\d/.test(word.stem) ? 0.9 : 1;
  if (word.senses.length > 0 && term.senses.some((sense) => word.senses.includes(sense))) {
    if (word.mark && word.stop) return 0;
    return exact ? SYNONYM_OF_NAME : SYNONYM;
  }
  return !exact && !word.stop && nearlySame(word.lower, term.lower) ? MISSPELT : 0;
}

/** How a text and some words of the goal account for each other. */
export interface Overlap {
  /** For each word, how well the text accounts for it. */
  said: readonly number[];
  /** The share of the text's terms that the words say. */
  covered: number;
  /** The words say the whole text, in its order. */
  exact: boolean;
  /** Whether any word that is not a stop word is accounted for. */
  any: boolean;
}

function saysInOrder(words: readonly Word[], terms: readonly Term[]): boolean {
  const articles = /^(?:a|an|the|my|this)$/;
  const keep = (term: Term) => (!term.mark || !term.stop) && (!articles.test(term.lower) || !term.stop);
  const [spoken, written] = [words.filter(keep), terms.filter(keep)];
  const same = (word: Term | undefined, term: Term) => word?.stem === term.stem && word.reversed === term.reversed;
  return written.length > 0 && spoken.some((_, from) => written.every((term, i) => same(spoken[from + i], term)));
}

/** A file name, an address or a code is there whole or not at all: `report.txt` is not in `old-report.txt`. */
function holdsWhole(text: string, { kind, text: literal }: Literal): boolean {
  if (kind !== 'file' && kind !== 'email' && kind !== 'code') return true;
  const [shown, name] = [text.toLowerCase(), literal.toLowerCase().replace(/^.*\/(?=.)/, '')];
  // Lists often hide a file's extension.
  if (kind === 'file' && shown === name.replace(/\.\w+$/, '')) return true;
  return shown.split(/[\s|,;:()[\]<>"'“”/#]+/).some((piece) => piece.replace(/[.*]+$|^\*/g, '') === name);
}

/** Compares one list of words with many texts, each once. */
export class Matcher {
  readonly words: readonly Word[];
  private readonly known = new WeakMap<readonly Term[], Overlap>();
  private readonly nothing: Overlap;

  constructor(words: readonly Word[]) {
    this.words = words;
    this.nothing = { said: words.map(() => 0), covered: 0, exact: false, any: false };
  }

  with(text: string): Overlap {
    const terms = termsOf(text);
    let overlap = this.known.get(terms);
    if (!overlap) {
      overlap = this.compare(terms, text);
      this.known.set(terms, overlap);
    }
    return overlap;
  }

  /** For each word, how well the best of the texts accounts for it. */
  saidBy(texts: readonly string[]): readonly number[] {
    let said = this.nothing.said;
    for (const text of texts) {
      const overlap = this.with(text);
      if (overlap.any) said = said.map((value, i) => Math.max(value, overlap.said[i] as number));
    }
    return said;
  }

  private compare(terms: readonly Term[], text: string): Overlap {
    const { words } = this;
    const said = words.map(() => 0);
    const heard = terms.map(() => 0);
    const note = (i: number, k: number, value: number) => {
      said[i] = Math.max(said[i] as number, value);
      heard[k] = Math.max(heard[k] as number, value);
    };
    for (const [k, term] of terms.entries()) {
      // A term that one word says outright does not stand in for another: `review` in `star Budget review`.
      const taken = words.some((word) => word.stem === term.stem);
      for (const [i, word] of words.entries()) {
        const value = likeness(word, term);
        if (value > 0 && word.literal && !holdsWhole(text, word.literal)) continue;
        if (value > 0) note(i, k, taken && word.stem !== term.stem ? 0 : value);
        // One side writes as one word what the other writes as two.
        else if (word.lower.startsWith(term.lower) && word.lower === term.lower + terms[k + 1]?.lower) {
          note(i, k, 1);
          note(i, k + 1, 1);
        } else if (term.lower.startsWith(word.lower) && term.lower === word.lower + words[i + 1]?.lower) {
          note(i, k, 1);
          note(i + 1, k, 1);
        }
      }
    }
    const content = heard.filter((_, k) => !terms[k]?.stop);
    if (!content.some((value) => value > 0)) return this.nothing;
    const covered = content.reduce((sum, value) => sum + value, 0) / content.length;
    return { said, covered, exact: covered > 0.85 && saysInOrder(words, terms), any: true };
  }
}

/** Whether a label says the opposite of the words: `Unpublish` for `publish`, `Hide` for `show`. */
export function opposes(words: readonly Word[], label: string): boolean {
  const terms = termsOf(label);
  const same = (term: Term) => words.filter((word) => word.stem === term.stem);
  if (terms.some((term) => same(term).length > 0 && same(term).every((word) => word.reversed !== term.reversed))) {
    // `stop following` asks for `Unfollow`.
    return !words.some((word) => word.negative && !word.reversed && !terms.some((term) => term.stem === word.stem));
  }
  const unsaid = terms.filter((term) => !words.some((word) => likeness(word, term) > 0));
  const unheard = words.filter((word) => !terms.some((term) => likeness(word, term) > 0));
  return OPPOSITES.some(([a, b]) => unsaid.some((term) => means(term, b)) && unheard.some((word) => means(word, a)));
}
