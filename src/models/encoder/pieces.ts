/** A text as the encoder and the reader's heads take it. */

import type { Tokenizer } from '@huggingface/tokenizers';

const WORD = /[\p{L}\p{N}\p{M}]+|[^\s\p{L}\p{N}\p{M}]/gu;
const [FIRST, LAST, UNKNOWN] = [101, 102, 100];
/** The encoder knows no capitals and no spaces, and both tell where a name or an address ends. */
const SHAPES: ((word: string, before: string) => boolean)[] = [
  (word) => /^\p{Lu}/u.test(word),
  (word) => /.\p{Lu}/u.test(word),
  (word) => /\d/.test(word),
  (_, before) => /\S/.test(before),
  () => true,
];

export interface Pieces {
  ids: number[];
  /** For each piece, a bit for each shape. Only a word's first piece has any. */
  shapes: number[];
  /** Where each word stands in the text, and which piece is its first. */
  words: { start: number; end: number; piece: number }[];
}

/** Words past `most` pieces are left out. */
export function piecesIn(text: string, tokenizer: Tokenizer, most: number): Pieces {
  const { ids, shapes, words }: Pieces = { ids: [FIRST], shapes: [0], words: [] };
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    const [first = UNKNOWN, ...rest]: number[] = tokenizer.encode(word, { add_special_tokens: false }).ids;
    if (ids.length + rest.length + 2 > most) break;
    words.push({ start, end: start + word.length, piece: ids.length });
    ids.push(first, ...rest);
    const bits = SHAPES.reduce((sum, has, bit) => sum + (Number(has(word, text[start - 1] ?? '')) << bit), 0);
    shapes.push(bits, ...rest.map(() => 0));
  }
  return { ids: [...ids, LAST], shapes: [...shapes, 0], words };
}
