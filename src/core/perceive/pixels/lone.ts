/**
 * The engine guesses wildly at a character with no neighbours: 9 becomes g, and any icon some letter. Shown three of
 * them in a row, it reads a real character three times alike, and an icon as a jumble.
 */
import { extent } from './bitmap.ts';
import { type Ink, profiles, stretches } from './ink.ts';
import type { Wording } from './wording.ts';

const COPIES = 3;
/** Between the copies, in heights: the usual room between two digits. */
const GAP = 0.15;

export function isLone(ink: Ink): boolean {
  return ink.width <= 1.3 * ink.height && stretches(profiles(ink, extent(ink)).columns).length === 1;
}

export function thrice(ink: Ink): Ink {
  const step = ink.width + Math.ceil(GAP * ink.height);
  const width = (COPIES - 1) * step + ink.width;
  const data = new Uint8Array(width * ink.height);
  for (let y = 0; y < ink.height; y++) {
    const row = ink.data.subarray(y * ink.width, (y + 1) * ink.width);
    for (let copy = 0; copy < COPIES; copy++) data.set(row, y * width + copy * step);
  }
  return { width, height: ink.height, data };
}

/** What was read three times over. It is two characters where they touch. Empty for a jumble. */
export function once({ text, confidence }: Wording): Wording {
  const read = /^(.{1,2}?)\1\1$/iu.exec(text.replaceAll(' ', ''))?.[1] ?? '';
  // A small L is never a label by itself.
  return { text: read === 'l' ? '1' : read, confidence };
}
