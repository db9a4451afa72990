/** How strongly text is drawn, which is all that tells a placeholder from a value, or a disabled button from a live one. */
import type { Rect } from '../../../../native/protocol.ts';
import { type Bitmap, contrast } from './bitmap.ts';
import type { TextLine } from './pixel-reader.ts';

/** Shares of the usual strength. A browser's placeholder has 0.54 of black text's, and its disabled label 0.3. */
const GREY = 0.68;
const FADED = 0.4;
/** Thin strokes never reach their full colour, so text this strong is not grey, whatever else the window holds. */
const STRONG = 160;
/** Enough letters to hold a full stem, in heights of the line. */
const SAMPLE = 8;

/** The widest difference between the ground at a line's corner and its ink. */
function strengthOf({ data, width }: Bitmap, { x, y, ...size }: Rect): number {
  const ground = data[Math.max(0, y - 1) * width + x] ?? 0;
  let most = 0;
  for (let row = y; row < y + size.height; row++) {
    const start = row * width + x;
    for (let at = start; at < start + Math.min(size.width, SAMPLE * size.height); at++) {
      if (data[at] !== ground) most = Math.max(most, contrast(data[at] ?? 0, ground));
    }
  }
  return most;
}

export function withShades(bitmap: Bitmap, lines: TextLine[]): TextLine[] {
  if (!lines.some(({ box }) => box)) return lines;
  const strengths = lines.map(({ bounds }) => strengthOf(bitmap, bounds));
  const usual = strengths.toSorted((a, b) => a - b)[Math.floor(0.7 * lines.length)] ?? 0;
  return lines.map((line, index) => {
    const strength = strengths[index] ?? usual;
    if (!line.box || line.text.length < 2 || strength >= Math.min(STRONG, GREY * usual)) return line;
    return { ...line, shade: strength < FADED * usual ? 'faded' : 'grey' };
  });
}
