/** What the stand-in vision model sees: it reads each candidate's number and colour from the pixels that it was sent. */
import { decode } from 'fast-png';

const GLYPHS = { '010110010010111': 1, '111001111100111': 2, '111001111001111': 3, '101101111001001': 4 };
const TAG_HEIGHT = 14;

export function seenIn(png: Buffer) {
  const { width, height, data } = decode(png);
  const at = (x: number, y: number) => [...data.subarray((y * width + x) * 3, (y * width + x + 1) * 3)];
  const isInk = (x: number, y: number) => x >= 0 && y >= 0 && at(x, y).join() === '230,0,126';
  const candidates: { number: number; colour: string }[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[(y * width + x) * 3] !== 230 || !isInk(x, y) || isInk(x - 1, y) || isInk(x, y - 1)) continue;
      const dots = Array.from(
        { length: 15 },
        (_, dot) => +!isInk(x + 2 + 2 * (dot % 3), y + 2 + 2 * Math.floor(dot / 3)),
      );
      let side = 0;
      while (isInk(x, y + TAG_HEIGHT + side)) side++;
      const middle = at(x + (side >> 1), y + TAG_HEIGHT + (side >> 1));
      const colour = ['red', 'green', 'blue'][middle.indexOf(Math.max(...middle))];
      if (GLYPHS[dots.join('')]) candidates.push({ number: GLYPHS[dots.join('')], colour });
    }
  }
  return { width, height, candidates };
}
