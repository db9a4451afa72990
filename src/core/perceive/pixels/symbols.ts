/** Signs that are told by their shape. An engine trained on prose reads them badly when they stand alone. */
import type { Rect } from '../../../../native/protocol.ts';
import { extent } from './bitmap.ts';
import { DRAWN, fill, type Ink, profiles, stretches, tight } from './ink.ts';

/** Two dots could be a colon on its side. */
const FEWEST_MASK_DOTS = 3;

/** The share of the drawn pixels for which `test` holds. It is given places from -1 to 1. */
function share(ink: Ink, rect: Rect, test: (u: number, v: number) => boolean): number {
  let all = 0;
  let passed = 0;
  for (let y = 0; y < rect.height; y++) {
    for (let x = 0; x < rect.width; x++) {
      const amount = ink.data[(rect.y + y) * ink.width + rect.x + x] ?? 0;
      if (amount < DRAWN) continue;
      all += amount;
      if (test((2 * x + 1) / rect.width - 1, (2 * y + 1) / rect.height - 1)) passed += amount;
    }
  }
  return passed / all;
}

function centreDrawn(ink: Ink, { x, y, width, height }: Rect): boolean {
  return (ink.data[(y + (height >> 1)) * ink.width + x + (width >> 1)] ?? 0) >= DRAWN;
}

export function symbolOf(ink: Ink): string | null {
  const rect = tight(ink, extent(ink));
  if (!rect) return null;
  const { width, height } = rect;
  const { rows, columns } = profiles(ink, rect);
  const bands = stretches(rows).map(({ start, length }) => Math.max(...rows.slice(start, start + length)) / width);
  const wide = bands.map((part) => (part >= 0.85 ? 'w' : part <= 0.5 ? 'n' : '?')).join('');
  if (stretches(columns).length > 1) return null;
  const solid = fill(ink, rect);
  if (wide === 'w' && solid >= 0.75 && width >= 2 * height) return '-';
  if (wide === 'w' && solid >= 0.7 && height <= 7 && Math.abs(width - height) <= 1) return '.';
  if (wide === 'ww' && width > height && rows.every((count) => count === 0 || count >= 0.8 * width)) return '=';
  if (wide === 'nwn' && width >= 0.7 * height) return '÷';
  if (bands.length > 1 || height < 5 || !centreDrawn(ink, rect)) return null;
  const { abs } = Math;
  const corners = [-1, 1].flatMap((a) => [-1, 1].map((b) => share(ink, rect, (u, v) => u * a > 0.35 && v * b > 0.35)));
  const square = abs(width - height) <= 0.2 * height + 0.5;
  const crossed = Math.max(...columns) >= 0.9 * height && Math.max(...rows) >= 0.9 * width;
  if (square && crossed && solid < 0.6 && corners.every((part) => part === 0)) return '+';
  const diagonal = share(ink, rect, (u, v) => abs(abs(u) - abs(v)) <= 0.3 + 1 / height);
  if (abs(width - height) <= 1 && diagonal > 0.95 && corners.every((part) => part > 0.1)) return '×';
  const slanted = share(ink, rect, (u, v) => abs(u + v) <= 0.35 + 1.5 / width);
  if (width >= 0.25 * height && width <= 0.7 * height && width >= 3 && slanted > 0.97) return '/';
  // Five or six arms: none along the waist, one straight up, and all four quarters in use.
  const upright = share(ink, rect, (u, v) => abs(u) <= 0.3 && v < -0.6) > 0.04;
  const bare = share(ink, rect, (u, v) => abs(u) > 0.6 && abs(v) > 0.75) < 0.06;
  const even = abs(share(ink, rect, (u) => u < 0) - share(ink, rect, (u) => u > 0)) < 0.12;
  const armed = [-1, 1].every((side) => share(ink, rect, (u, v) => u * side > 0.3 && v > 0.2) > 0.04);
  return square && height <= 18 && upright && bare && even && armed && solid < 0.7 ? '*' : null;
}

/** A row of like dots or stars, evenly spaced, as a password field shows. */
export function isMask(ink: Ink): boolean {
  const line = tight(ink, extent(ink));
  if (!line || line.height < 3 || line.width < 2.5 * line.height) return false;
  // Dots can be so close that their soft edges meet.
  const { columns } = profiles(ink, line, 1.6 * DRAWN);
  const waist = Math.min(...columns);
  const dots = stretches(columns.map((count) => Number(count > waist)));
  if (dots.length < FEWEST_MASK_DOTS) return false;
  const pitch = ((dots.at(-1)?.start ?? 0) - (dots[0]?.start ?? 0)) / (dots.length - 1);
  return dots.every(({ start, length }, index) => {
    const dot = tight(ink, { ...line, x: line.x + start, width: length });
    if (!dot || dot.height < line.height - 1 || Math.abs(dot.width - dot.height) > 0.25 * dot.height + 1) return false;
    if (Math.abs(start - (dots[0]?.start ?? 0) - index * pitch) > 1.5 || !centreDrawn(ink, dot)) return false;
    // A letter has ink in its corners or a hole in its middle.
    const cornered = share(ink, dot, (u, v) => Math.abs(u) > 0.6 && Math.abs(v) > 0.7);
    return fill(ink, dot) >= 0.72 || (cornered < 0.07 && share(ink, dot, (u, v) => Math.hypot(u, v) < 0.5) > 0.3);
  });
}
