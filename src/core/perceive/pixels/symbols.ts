/** Signs that are told by their shape. An engine trained on prose reads them badly when they stand alone. */
import type { Rect } from '../../../../native/protocol.ts';
import { extent } from './bitmap.ts';
import { findBlobs } from './blobs.ts';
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

/** Whether the left half is much like the right, allowing for an axis that falls between pixels. */
function mirrored(ink: Ink, rect: Rect): boolean {
  return [-1, 0, 1].some((shift) => {
    let all = 0;
    let unlike = 0;
    for (let y = rect.y; y < rect.y + rect.height; y++) {
      const row = ink.data.subarray(y * ink.width + rect.x, y * ink.width + rect.x + rect.width);
      row.forEach((amount, x) => {
        all += amount;
        unlike += Math.abs(amount - (row[rect.width - 1 - x + shift] ?? 0));
      });
    }
    return unlike < 0.4 * all;
  });
}

function centreDrawn(ink: Ink, { x, y, width, height }: Rect): boolean {
  // An even side has two middles.
  const middle = {
    x: x + ((width - 1) >> 1),
    y: y + ((height - 1) >> 1),
    width: 2 - (width % 2),
    height: 2 - (height % 2),
  };
  return fill(ink, middle) >= 0.5;
}

/** The wide chevron or triangle of a dropdown, which an engine takes for a v. */
export function isArrowhead(ink: Ink, rect: Rect): boolean {
  if (rect.width < 1.25 * rect.height || rect.width > 2.4 * rect.height || rect.height < 4) return false;
  return [1, -1].some(
    (way) =>
      share(ink, rect, (u, v) => Math.abs(u) > 0.85 - 0.5 * way * v) < 0.02 &&
      share(ink, rect, (u, v) => Math.abs(u) < 0.3 && way * v > 0.4) > 0.08 &&
      [1, -1].every((side) => share(ink, rect, (u, v) => u * side > 0.5 && way * v < -0.2) > 0.08),
  );
}

/** The middles of the enclosed holes, from -1 to 1. */
function holesOf(ink: Ink, rect: Rect): { u: number; v: number }[] {
  const clear = Array.from({ length: rect.height }, (_, y) => {
    const { columns } = profiles(ink, { ...rect, y: rect.y + y, height: 1 }, 0.8 * DRAWN);
    return stretches(columns.map((count) => 1 - count)).flatMap(({ start, length }) => [start, start + length]);
  });
  return findBlobs(clear)
    .blobs.filter(({ x, y, width, height }) => x > 0 && y > 0 && x + width < rect.width && y + height < rect.height)
    .map(({ x, y, width, height }) => ({ u: (2 * x + width) / rect.width - 1, v: (2 * y + height) / rect.height - 1 }));
}

/** A bracket is a thin stroke whose middle lies to one side of both its ends. */
function bracketOf(ink: Ink, rect: Rect): string | null {
  if (rect.height < 8 || rect.width < 2 || rect.width > 0.42 * rect.height) return null;
  /** Where the ink of some rows lies on average, from -1 to 1. */
  const side = (from: number, to: number) => {
    const { columns } = profiles(ink, {
      ...rect,
      y: rect.y + Math.floor(from * rect.height),
      height: Math.ceil((to - from) * rect.height),
    });
    const total = columns.reduce((sum, count) => sum + count, 0);
    return columns.reduce((sum, count, x) => sum + count * ((2 * x + 1) / rect.width - 1), 0) / total;
  };
  const [top, middle, bottom] = [side(0, 0.1), side(0.35, 0.65), side(0.9, 1)];
  // A square bracket, or a figure, has a bar across.
  if (rect.width > 2 && profiles(ink, rect).rows.includes(rect.width)) return null;
  if (Math.min(top, bottom) - middle > 0.3) return '(';
  return middle - Math.max(top, bottom) > 0.3 ? ')' : null;
}

export function symbolOf(ink: Ink): string | null {
  const rect = tight(ink, extent(ink));
  if (!rect) return null;
  const { width, height } = rect;
  const { rows, columns } = profiles(ink, rect);
  const bands = stretches(rows).map(({ start, length }) => Math.max(...rows.slice(start, start + length)) / width);
  const wide = bands.map((part) => (part >= 0.75 ? 'w' : part <= 0.5 ? 'n' : '?')).join('');
  if (width > 2 * height && stretches(columns).length > 1) return null;
  const holes = width <= 1.5 * height ? holesOf(ink, rect) : [];
  const ringed = (way: number) => holes.some(({ u, v }) => u * way > 0.3 && v * way > 0.25);
  if (holes.length === 2 && ringed(1) && ringed(-1)) return '%';
  if (holes.length > 0 || stretches(columns).length > 1) return null;
  const solid = fill(ink, rect);
  if (wide === 'w' && solid >= 0.75 && width >= 2 * height) return '-';
  if (wide === 'w' && solid >= 0.7 && height <= 7 && Math.abs(width - height) <= 1) return '.';
  if (wide === 'ww' && width > height && rows.every((count) => count === 0 || count >= 0.75 * width)) return '=';
  // In small print a dot of ÷ can touch the bar.
  if (
    /^(nwn|wn|nw)$/.test(wide) &&
    width >= 0.85 * height &&
    rows.indexOf(Math.max(...rows)) > 1 &&
    solid < 0.45 &&
    Math.max(rows[0] ?? 0, rows.at(-1) ?? 0) <= 0.4 * width
  )
    return '÷';
  if (bands.length > 1 || height < 5) return null;
  const bracket = bracketOf(ink, rect);
  if (bracket || !centreDrawn(ink, rect)) return bracket;
  const { abs } = Math;
  const corners = [-1, 1].flatMap((a) => [-1, 1].map((b) => share(ink, rect, (u, v) => u * a > 0.35 && v * b > 0.35)));
  const square = abs(width - height) <= 0.2 * height + 1;
  const crossed = Math.max(...columns) >= 0.85 * height && Math.max(...rows) >= 0.85 * width;
  if (square && crossed && solid < 0.6 && corners.every((part) => part === 0)) return '+';
  const diagonal = share(ink, rect, (u, v) => abs(abs(u) - abs(v)) <= 0.3 + 1 / height);
  const upright = share(ink, rect, (u, v) => abs(u) <= 0.3 && v < -0.6) > 0.03;
  if (abs(width - height) <= 1 && diagonal > 0.85 && !upright && corners.every((part) => part > 0.06)) return '×';
  const slanted = share(ink, rect, (u, v) => abs(u + v) <= 0.35 + 1.5 / width);
  if (width >= 0.25 * height && width <= 0.7 * height && width >= 3 && slanted > 0.97) return '/';
  // Five or six arms: none along the waist, one straight up, and all four quarters in use.
  const bare = share(ink, rect, (u, v) => abs(u) > 0.6 && abs(v) > 0.75) < 0.04;
  const armed = [-1, 1].every((side) => share(ink, rect, (u, v) => u * side > 0.3 && v > 0.2) > 0.04);
  return square && height <= 18 && upright && bare && mirrored(ink, rect) && armed && solid < 0.7 ? '*' : null;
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
