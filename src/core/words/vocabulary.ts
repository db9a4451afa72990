import vocabulary from '../../../resources/words/vocabulary.json' with { type: 'json' };

/** Lexicon files keep each list as one comma-separated string. */
export function listOf(text: string): string[] {
  return text.split(', ').filter(Boolean);
}

const PIECE = /\p{N}+(?:[.,]\p{N}+)*(?![\p{L}\p{N}])|[\p{L}\p{N}\p{M}]+|\.{3}|[^\s\p{L}\p{N}\p{M}'’]/gu;

/** Words, numbers and single marks. An apostrophe only separates, so `don't` is `don`, `t`. */
export function piecesOf(text: string): { text: string; start: number }[] {
  return Array.from(text.matchAll(PIECE), (match) => ({ text: match[0], start: match.index }));
}

export const STOP = new Set(listOf(vocabulary.stop));
export const NEGATIVE = new Set(listOf(vocabulary.negative));
export const NUMBERS = listOf(vocabulary.numbers);
export const ORDINALS = listOf(vocabulary.ordinals);
export const MONTHS = listOf(vocabulary.months);
