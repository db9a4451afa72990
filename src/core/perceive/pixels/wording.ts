/** Judges what the engine made of a label. It reads letters into anything, icons included. */
import type { RecognizedLine } from '../../../../native/protocol.ts';

export interface Wording {
  text: string;
  confidence: number;
}

const SQUARE_SCRIPT = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const SPACE_IN_UNSPACED =
  /(?<=[\p{Script=Han}\u3000-\u30ff\uff00-\uffef]) (?=[\p{Script=Han}\u3000-\u30ff\uff00-\uffef])/gu;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/gu;
/** Signs that are labels by themselves. */
const SIGNS = /^([%()<>?$#€£]|\+\/-|<<|>>|<-|->)$/;
/** The only lone Latin characters that are as wide as they are tall, which most icons are. */
const WIDE = /^[MWmw%<>#]$/;
/** Alone, and scaled to one size, these look the same in both cases. */
const CASELESS = /^([cosuvwxz])\1?$/i;

/** `fixed`: the font has a fixed width. In others, dividers have been erased, so a bar is a capital I. */
export function wordingOf(lines: RecognizedLine[], fixed: boolean): Wording {
  const text = lines
    .map((line) => line.text)
    .join(' ')
    .replace(SPACE_IN_UNSPACED, '')
    .replace(/(?<=^| )\|(?= [\p{L}\p{N}(]|$)/gu, (bar) => (fixed ? bar : 'I'))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .trim();
  const confidence = lines.reduce((sum, line) => sum + line.confidence, 0) / (lines.length || 1);
  return { text, confidence };
}

/** `aspect` is the label's width over its height. Null for what is not writing. */
export function believed({ text: read, confidence }: Wording, aspect: number): Wording | null {
  const text = aspect < 1.1 && CASELESS.test(read) ? read.charAt(0).toUpperCase() : read;
  const { length } = [...text];
  const letters = text.match(LETTER_OR_DIGIT)?.length ?? 0;
  const square = SQUARE_SCRIPT.test(text);
  if (letters === 0 ? !SIGNS.test(text) : letters < 0.3 * length) return null;
  // No font is this narrow or this wide.
  if (aspect < 0.22 * length * (square ? 1.3 : 1) || aspect > 1.6 * length + 0.5) return null;
  if (length === 1 && !square && aspect > 0.92 && !WIDE.test(text)) return null;
  const needed = aspect < 1.3 && (length > 1 || square) ? 0.75 : letters <= 2 ? 0.5 : aspect < 3 ? 0.4 : 0.25;
  return confidence >= needed ? { text, confidence } : null;
}
