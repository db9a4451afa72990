import type { Rect } from '../../../../native/protocol.ts';
import { type Bitmap, contrast } from './bitmap.ts';

/** How much ink each pixel has, from 0 to 255, whatever the colours of the text and of its ground. */
export interface Ink {
  width: number;
  height: number;
  data: Uint8Array;
}

/** From here up a pixel counts as drawn. Thin strokes that fall between two pixels give each under half. */
export const DRAWN = 80;
/** The ground above a letter and below it differ this much on a shaded button. */
const SHADING = 24;

/** The ground under each column, from the rows above and below the writing, so that it can vary along a line. */
export function groundsOf({ data, width }: Bitmap, rect: Rect): Uint32Array {
  const top = rect.y * width + rect.x;
  const bottom = top + (rect.height - 1) * width;
  const counts = new Map<number, number>();
  const count = (at: number) => counts.set(data[at] ?? 0, (counts.get(data[at] ?? 0) ?? 0) + 1);
  for (let y = 0; y < rect.height; y++) {
    for (let x = y % 3; x < rect.width; x += y === 0 || y === rect.height - 1 ? 1 : rect.width - 1 || 1) {
      count(top + y * width + x);
    }
  }
  let [ground] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a));
  return new Uint32Array(rect.width).map((_, x) => {
    const above = data[top + x] ?? 0;
    const below = data[bottom + x] ?? 0;
    if (contrast(above, below) > SHADING) return ground;
    const here = (above & below) + (((above ^ below) & 0xfefefefe) >>> 1);
    if (contrast(here, ground) <= SHADING) ground = here;
    return here;
  });
}

/** Stretches the ink so that its darkest is full, and clears the faint noise of shading. */
export function normalised(ink: Ink): Ink {
  let peak = 1;
  for (const value of ink.data) if (value > peak) peak = value;
  const floor = Math.min(0.1 * peak, 10);
  const levels = new Uint8ClampedArray(256).map((_, value) => ((value - floor) * 255) / (peak - floor));
  return { ...ink, data: ink.data.map((value) => levels[value] ?? 0) };
}

/** Not yet normalised. `rect` has a margin of ground all round. */
export function inkOf(bitmap: Bitmap, rect: Rect, grounds: Uint32Array): Ink {
  const { width, height } = rect;
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = (rect.y + y) * bitmap.width + rect.x;
    for (let x = 0; x < width; x++) {
      const colour = bitmap.data[row + x] ?? 0;
      const ground = grounds[x] ?? 0;
      if (colour === ground) continue;
      const blue = Math.abs((colour & 255) - (ground & 255));
      const green = Math.abs(((colour >> 8) & 255) - ((ground >> 8) & 255));
      const red = Math.abs(((colour >> 16) & 255) - ((ground >> 16) & 255));
      data[y * width + x] = (blue + 2 * green + red) >> 2;
    }
  }
  return { width, height, data };
}

export function cut(ink: Ink, rect: Rect): Ink {
  const data = new Uint8Array(rect.width * rect.height);
  for (let y = 0; y < rect.height; y++) {
    const start = (rect.y + y) * ink.width + rect.x;
    data.set(ink.data.subarray(start, start + rect.width), y * rect.width);
  }
  return { width: rect.width, height: rect.height, data };
}

export function erase(ink: Ink, rect: Rect): void {
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    ink.data.fill(0, y * ink.width + rect.x, y * ink.width + rect.x + rect.width);
  }
}

/** How many pixels are drawn in each column, and in each row, of a rectangle. */
export function profiles(ink: Ink, rect: Rect, level = DRAWN): { columns: number[]; rows: number[] } {
  const columns = new Array<number>(rect.width).fill(0);
  const rows = new Array<number>(rect.height).fill(0);
  for (let y = 0; y < rect.height; y++) {
    const start = (rect.y + y) * ink.width + rect.x;
    for (let x = 0; x < rect.width; x++) {
      if ((ink.data[start + x] ?? 0) < level) continue;
      columns[x] = (columns[x] ?? 0) + 1;
      rows[y] = (rows[y] ?? 0) + 1;
    }
  }
  return { columns, rows };
}

/** The stretches in which a profile is not zero. Gaps up to `bridge` long do not end one. */
export function stretches(profile: number[], bridge = 0): { start: number; length: number }[] {
  const found: { start: number; length: number }[] = [];
  profile.forEach((value, at) => {
    if (value === 0) return;
    const last = found.at(-1);
    if (last && at - last.start - last.length <= bridge) last.length = at - last.start + 1;
    else found.push({ start: at, length: 1 });
  });
  return found;
}

/** The smallest rectangle around what is drawn in `rect`. */
export function tight(ink: Ink, rect: Rect, level = DRAWN): Rect | null {
  const { columns, rows } = profiles(ink, rect, level);
  const [across] = stretches(columns, Infinity);
  const [down] = stretches(rows, Infinity);
  if (!across || !down) return null;
  return { x: rect.x + across.start, y: rect.y + down.start, width: across.length, height: down.length };
}

/** The share of a rectangle that is drawn. */
export function fill(ink: Ink, rect: Rect): number {
  return profiles(ink, rect).rows.reduce((sum, count) => sum + count, 0) / (rect.width * rect.height);
}
