/** Sorts the edges of a picture into marks, which may be writing, and the frames and rules around them. */
import type { Rect } from '../../../../native/protocol.ts';
import { area, union } from '../../geometry.ts';
import { encloses, grown } from './bitmap.ts';
import { type Blob, type Blobs, findBlobs, type Spans } from './blobs.ts';
import type { Box } from './boxes.ts';
import { ACROSS, DOWN, type Edges } from './edges.ts';

// All in points.
const TALLEST_LETTER = 90;
const SHORTEST_LETTER = 6;
const SMALLEST_FRAME = 15;
/** Straight edges this long, in a frame, belong to the frame and not to a letter that touches it. */
const RULE_ACROSS = 20;
const RULE_DOWN = 15;

export interface Marks {
  marks: Rect[];
  /** What is too large or too straight to be writing. */
  figures: Rect[];
}

/** Boxes with something inside. A character such as 国 is one too, but its inside is crowded. */
function framesAmong(boxes: Box[], blobs: Blob[], scale: number): Box[] {
  return boxes.filter((box) => {
    if (box.blank || Math.min(box.width, box.height) < SMALLEST_FRAME * scale) return false;
    if (box.width > 1.3 * box.height || box.height > 48 * scale) return true;
    const inside: Rect[] = blobs.filter((blob) => encloses(box, blob));
    if (inside.length === 0) return false;
    const content = inside.reduce(union);
    return content.width < 0.7 * box.width || content.height < 0.7 * box.height;
  });
}

function longestRule(edges: Edges, found: Blobs, blob: Blob, atLeast: number): number {
  const { bits, bitmap } = edges;
  let longest = 0;
  found.spansOf(blob, (y, start, end) => {
    if (end - start < atLeast) return;
    let length = 0;
    for (let at = y * bitmap.width + start, stop = at + end - start; at < stop; at++) {
      length = ((bits[at] ?? 0) & (ACROSS | DOWN)) === DOWN ? length + 1 : 0;
      if (length > longest) longest = length;
    }
  });
  return longest;
}

function lengthAlong(bits: Uint8Array, at: number, step: number, bit: number, enough: number): number {
  let length = 1;
  for (let to = at + step; length < enough && (bits[to] ?? 0) & bit; to += step) length++;
  for (let to = at - step; length < enough && to >= 0 && (bits[to] ?? 0) & bit; to -= step) length++;
  return length;
}

/** The letters that touch a frame, a grid or an underline: what is left of it without its straight edges. */
function lettersOn(edges: Edges, found: Blobs, figure: Blob, scale: number): Rect[] {
  const { bits } = edges;
  const { width } = edges.bitmap;
  const across = RULE_ACROSS * scale;
  const down = RULE_DOWN * scale;
  const rows: Spans[] = Array.from({ length: figure.height }, () => []);
  found.spansOf(figure, (y, start, end) => {
    const row = rows[y - figure.y] ?? [];
    let open = false;
    let ruled = false;
    for (let x = start; x < end; x++) {
      const at = y * width + x;
      const bit = bits[at] ?? 0;
      ruled = (bit & DOWN) !== 0 && (ruled || lengthAlong(bits, at, 1, DOWN, across) >= across);
      const kept =
        ((bit & DOWN) !== 0 && !ruled) || ((bit & ACROSS) !== 0 && lengthAlong(bits, at, width, ACROSS, down) < down);
      if (kept !== open) row.push(x);
      open = kept;
    }
    if (open) row.push(end);
  });
  const inner = grown(figure, -2 * scale);
  const isCorner = ({ x, y, width, height }: Rect) =>
    (x < inner.x || x + width > inner.x + inner.width) && y < inner.y !== y + height > inner.y + inner.height;
  return findBlobs(rows, figure.y).blobs.filter(
    (piece) =>
      piece.height >= SHORTEST_LETTER * scale &&
      piece.height <= TALLEST_LETTER * scale &&
      piece.width >= 2 &&
      piece.area >= 0.38 * area(piece) &&
      !(isCorner(piece) && piece.area < 0.6 * area(piece)) &&
      !(piece.height >= inner.height && piece.width < 0.6 * piece.height && figure.height >= down),
  );
}

export function findMarks(edges: Edges, boxes: Box[], scale: number): Marks {
  const found = findBlobs(edges.strong);
  const frames = framesAmong(boxes, found.blobs, scale);
  const isFigure = (blob: Blob) => {
    if (blob.height > TALLEST_LETTER * scale) return true;
    const large = Math.min(blob.width, blob.height) >= SMALLEST_FRAME * scale;
    if (large && frames.some((frame) => encloses(grown(blob, 2), frame))) return true;
    // A faint border shows only in places, as a thin outline around nothing.
    if (large && blob.area < 2.5 * (blob.width + blob.height) && blob.area < 0.15 * area(blob)) return true;
    const rule = Math.max(RULE_ACROSS * scale + 6, 1.5 * blob.height);
    return blob.width >= rule && longestRule(edges, found, blob, rule) >= rule;
  };
  const marks: Rect[] = [];
  const figures: Rect[] = [];
  for (const blob of found.blobs) {
    if (!isFigure(blob)) marks.push(blob);
    else {
      figures.push(blob);
      if (blob.height >= SHORTEST_LETTER * scale) marks.push(...lettersOn(edges, found, blob, scale));
    }
  }
  return { marks, figures };
}
