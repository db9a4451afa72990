import type { Rect } from '../../../../native/protocol.ts';
import { intersection, union } from '../../geometry.ts';

/** One BGRA pixel in each element. Rectangles on a bitmap are whole pixels from its top left. */
export interface Bitmap {
  width: number;
  height: number;
  data: Uint32Array;
}

/** X11 leaves the fourth byte undefined. */
const COLOUR = 0xffffff;
/** Changed pixels this close together are one change, as the strokes of a word are. */
const SAME_CHANGE_PX = 8;
/** Past this many, as in a video, a list of changes says no more than the rectangle around them. */
const MOST_CHANGES = 256;

export function bitmapOf(bytes: Uint8Array, width: number, height: number): Bitmap {
  const data = new Uint32Array(width * height);
  new Uint8Array(data.buffer).set(bytes.subarray(0, data.byteLength));
  return { width, height, data };
}

export function extent({ width, height }: { width: number; height: number }): Rect {
  return { x: 0, y: 0, width, height };
}

export function grown(rect: Rect, dx: number, dy = dx): Rect {
  return { x: rect.x - dx, y: rect.y - dy, width: rect.width + 2 * dx, height: rect.height + 2 * dy };
}

export function shifted(rect: Rect, dx: number, dy: number): Rect {
  return { x: rect.x + dx, y: rect.y + dy, width: rect.width, height: rect.height };
}

export function encloses(outer: Rect, inner: Rect): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** The largest difference in any one channel, from 0 to 255. */
export function contrast(a: number, b: number): number {
  return Math.max(
    Math.abs((a & 255) - (b & 255)),
    Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)),
    Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)),
  );
}

export function crop(bitmap: Bitmap, rect: Rect): Bitmap {
  const data = new Uint32Array(rect.width * rect.height);
  for (let y = 0; y < rect.height; y++) {
    const start = (rect.y + y) * bitmap.width + rect.x;
    data.set(bitmap.data.subarray(start, start + rect.width), y * rect.width);
  }
  return { width: rect.width, height: rect.height, data };
}

/** Draws `part` at a place, and gives the rectangles in which that changed anything. */
export function patch(bitmap: Bitmap, part: Bitmap, left: number, top: number): Rect[] {
  const place = intersection(extent(bitmap), shifted(extent(part), left, top));
  if (!place) return [];
  const { data } = bitmap;
  const source = part.data;
  let changes: Rect[] = [];
  const note = (span: Rect) => {
    const reach = grown(span, SAME_CHANGE_PX);
    const near = changes.filter((change) => changes.length > MOST_CHANGES || intersection(change, reach));
    changes = [...changes.filter((change) => !near.includes(change)), near.reduce(union, span)];
  };
  for (let y = place.y; y < place.y + place.height; y++) {
    const to = y * bitmap.width;
    const from = (y - top) * part.width - left;
    let first = -1;
    let last = -1;
    for (let x = place.x; x < place.x + place.width; x++) {
      const colour = source[from + x] ?? 0;
      if (((colour ^ (data[to + x] ?? 0)) & COLOUR) === 0) continue;
      data[to + x] = colour;
      if (first >= 0 && x - last > 4 * SAME_CHANGE_PX) {
        note({ x: first, y, width: last - first + 1, height: 1 });
        first = -1;
      }
      if (first < 0) first = x;
      last = x;
    }
    if (first >= 0) note({ x: first, y, width: last - first + 1, height: 1 });
  }
  return changes;
}

/** 64 bits over every pixel and the size. Nothing is sampled or rounded, so one changed digit changes it. */
export function hashOf(image: { width: number; data: Uint32Array | Uint8Array }, rect: Rect): string {
  const { data, width } = image;
  let a = 0x811c9dc5 ^ rect.width;
  let b = 0x9e3779b9 ^ rect.height;
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let at = y * width + rect.x, end = at + rect.width; at < end; at++) {
      const value = (data[at] ?? 0) & COLOUR;
      a = Math.imul(a ^ value, 0x85ebca6b);
      a ^= a >>> 15;
      b = Math.imul(b + value, 0xc2b2ae35);
      b ^= b >>> 13;
    }
  }
  return (a >>> 0).toString(16).padStart(8, '0') + (b >>> 0).toString(16).padStart(8, '0');
}
