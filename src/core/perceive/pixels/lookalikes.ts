/** Letters that the engine confuses, since it goes by the likely word, and that the ink tells apart. */
import type { Rect } from '../../../../native/protocol.ts';
import { extent } from './bitmap.ts';
import { DRAWN, type Ink, profiles, tight } from './ink.ts';
import { piecesOf } from './letters.ts';

function corrected(character: string, ink: Ink, glyph: Rect, fixedWidth: boolean): string {
  if (character === 'i') {
    // With no dot, every row of the stem is as dark as the next.
    const rows = Array.from({ length: glyph.height }, (_, y) => {
      const start = (glyph.y + y) * ink.width + glyph.x;
      return ink.data.subarray(start, start + glyph.width).reduce((sum, amount) => sum + amount, 0);
    }).slice(1, -1);
    const plain = glyph.width < 0.45 * glyph.height && Math.min(...rows) > 0.8 * Math.max(...rows);
    return plain && glyph.height >= 7 ? 'I' : 'i';
  }
  if (character !== 'L' || !fixedWidth) return character;
  // The small L of a fixed-width font has a foot too, but it curls away from under the stem.
  const waist = tight(ink, { ...glyph, y: glyph.y + (glyph.height >> 1), height: 1 });
  const foot = profiles(ink, { ...glyph, y: glyph.y + glyph.height - 2, height: 2 }, DRAWN).columns;
  return waist && !foot[waist.x - glyph.x] ? 'l' : 'L';
}

/** Letters may touch, so only the first of each word is sure to be found: it follows one of the widest gaps. */
export function withoutLookalikes(text: string, ink: Ink, fixedWidth: boolean): string {
  if (!/(^| )[iL]/.test(text)) return text;
  const words = text.split(' ');
  const glyphs = piecesOf(ink, extent(ink), 0);
  const firsts = glyphs
    .map((glyph, index) => {
      const before = glyphs[index - 1];
      return { glyph, gap: before ? glyph.x - before.x - before.width : ink.width };
    })
    .sort((a, b) => b.gap - a.gap)
    .slice(0, words.length)
    .sort((a, b) => a.glyph.x - b.glyph.x);
  if (firsts.length < words.length) return text;
  return firsts
    .map(({ glyph }, index) => words[index]?.replace(/^./, (first) => corrected(first, ink, glyph, fixedWidth)))
    .join(' ');
}
