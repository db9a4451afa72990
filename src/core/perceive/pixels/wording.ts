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
const WIDE = /^[AMVWXmw%<>#]$/;
/** Alone, and scaled to one size, these look the same in both cases. */
const CASELESS = /^([cosuvwxz])\1?$/i;

/** What the strokes of icons come out as: a few letters with half a bracket or a bar, or a stray mark among words. */
const SCRAP = /^(.{1,2}[)\]}|]|[([{|].{1,2})$|(^| )[~^_»«¢°®©]( |$)/u;

/** The engine sees a space beside any narrow character of a fixed-width font. The cells say where they really are. */
function fitted(text: string, cells: number[]): string {
  const characters = [...text.replaceAll(' ', '')];
  const fits = characters.length === cells.reduce((sum, length) => sum + length, 0);
  const spaced = fits ? cells.map((length) => characters.splice(0, length).join('')).join(' ') : text;
  // It knows neither a prompt nor a dotted zero.
  return spaced.replace(/^S(?= )|§/g, '$').replace(/(?<= )@(?= )/g, '0');
}

/** `cells` is the length of each word, when the font has a fixed width. */
export function wordingOf(lines: RecognizedLine[], cells: number[] | null): Wording {
  const text = lines
    .map((line) => line.text)
    .join(' ')
    .replace(SPACE_IN_UNSPACED, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .trim();
  const confidence = lines.reduce((sum, line) => sum + line.confidence, 0) / (lines.length || 1);
  // Dividers were erased before reading, so a bar that stands as a word is a capital I.
  return { text: cells ? fitted(text, cells) : text.replace(/(?<=^| )\|(?= |$)/g, 'I'), confidence };
}

/** `aspect` is the label's width over its height. Null for what is not writing. */
export function believed({ text: read, confidence }: Wording, aspect: number): Wording | null {
  const text = aspect < 1.1 && CASELESS.test(read) ? read.charAt(0).toUpperCase() : read.replace(/^ll$/, '11');
  const { length } = [...text];
  const letters = text.match(LETTER_OR_DIGIT)?.length ?? 0;
  const square = SQUARE_SCRIPT.test(text);
  if (letters === 0 ? !SIGNS.test(text) : letters < 0.3 * length) return null;
  // No font is this narrow or this wide.
  if (aspect < 0.22 * length * (square ? 1.3 : 1) || aspect > 1.6 * length + 0.5) return null;
  if (length === 1 && !square && aspect > (/\d/.test(text) ? 0.9 : 1.05) && !WIDE.test(text)) return null;
  const needed = aspect < 1.3 && (length > 1 || square) ? 0.75 : letters <= 2 ? 0.5 : aspect < 3 ? 0.4 : 0.25;
  return confidence >= Math.max(needed, SCRAP.test(text) ? 0.7 : 0) ? { text, confidence } : null;
}

/**
 * Of what one squarish mark can be read as, what may begin a line. M, O, Q and W are what icons are read as, and
 * Chinese puts no space after a first character.
 */
export function standsAsWord(text: string): boolean {
  return /^([aA-LNPR-VX-Z#$\d\p{Script=Hangul}]|[\p{Script=Latin}\d]{2,})$/u.test(text);
}
