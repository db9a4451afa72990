/** The secrets that have been met, so that each is known again where nothing marks it, and when it is cut short. */
import type { SecretSpan } from './mask.ts';

/** Anything shorter turns up by chance. */
const SHORTEST = 3;
/** This much of a long key is a piece of it, wherever it stands. */
const PIECE = 12;
const LONG_WORD = new RegExp(`[^\\s'"|…]{${PIECE},}`, 'g');
const WORD_CHARACTER = /[\p{Script=Latin}\p{Script=Cyrillic}\d]/u;

const joins = (text: string, at: number) =>
  WORD_CHARACTER.test(text[at - 1] ?? '') && WORD_CHARACTER.test(text[at] ?? '');

export class KnownSecrets {
  readonly #values = new Set<string>();
  readonly #byBeginning = new Map<string, string[]>();
  readonly #pieces = new Set<string>();

  /** Tells whether it is new. */
  add(value: string): boolean {
    if (value.length < SHORTEST || this.#values.has(value)) return false;
    this.#values.add(value);
    const beginning = value.slice(0, SHORTEST);
    const alike = this.#byBeginning.get(beginning);
    if (alike) alike.push(value);
    else this.#byBeginning.set(beginning, [value]);
    // A webhook's address shares its beginning with ordinary ones.
    for (const [word] of value.replace(/^\w+:\/\/[^/]*\/(?:[a-z]+\/)*/, '').matchAll(LONG_WORD)) {
      for (let at = 0; at + PIECE <= word.length; at++) {
        const piece = word.slice(at, at + PIECE);
        if (/\d.*\p{L}|\p{Ll}\p{Lu}/u.test(piece)) this.#pieces.add(piece);
      }
    }
    return true;
  }

  spansIn(text: string): SecretSpan[] {
    if (this.#values.size === 0) return [];
    const spans: SecretSpan[] = [];
    const add = (start: number, end: number) => spans.push({ start, end, kind: 'password' });
    for (let at = 0; at + SHORTEST <= text.length; at++) {
      const alike = this.#byBeginning.get(text.slice(at, at + SHORTEST));
      if (!alike) continue;
      const cut = text.indexOf('…', at);
      for (const value of alike) {
        const isWord = !joins(text, at) && !joins(text, at + value.length);
        if (text.startsWith(value, at) && (isWord || value.length >= PIECE)) add(at, at + value.length);
        else if (cut > at + SHORTEST && !joins(text, at) && value.startsWith(text.slice(at, cut))) add(at, cut);
      }
    }
    for (const { 0: word, index } of this.#pieces.size > 0 ? text.matchAll(LONG_WORD) : []) {
      for (let at = 0; at + PIECE <= word.length; at++)
        if (this.#pieces.has(word.slice(at, at + PIECE))) add(index + at, index + at + PIECE);
    }
    return spans;
  }
}
