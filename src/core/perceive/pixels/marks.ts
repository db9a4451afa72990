/** Sorts the edges of a picture into marks, which may be writing, and the frames and rules around them. */
import type { Rect } from '../../../../native/protocol.ts';
import { area } from '../../geometry.ts';
import { encloses, grown } from './bitmap.ts';
import { type Blob, type Blobs, findBlobs, type Spans } from './blobs.ts';
import { type Box, rimsOf } from './boxes.ts';
import { ACROSS, DOWN, type Edges } from './edges.ts';

// All in points.
const TALLEST_LETTER = 90;
const SHORTEST_LETTER = 6;
const SMALLEST_FRAME = 15;
const SMALLEST_HIGHLIGHT = 48;
/** Straight edges this long, in a frame, belong to the frame and not to a letter that touches it. */
const RULE_ACROSS = 20;
const RULE_DOWN = 15;

/** With this share of its edges along the outline of a box, a mark is part of the border. */
const ON_RIM = 0.7;

export interface Marks {
  marks: Rect[];
  /** What is too large or too straight to be writing. */
  figures: Rect[];
}

/** Leaves out what could be the hole in a letter. */
function isFrame({ width, height, blank }: Box, scale: number): boolean {
  if (Math.min(width, height) < SMALLEST_FRAME * scale) return !blank && width > 3 * height;
  return !blank || width > 1.3 * height || height > 48 * scale;
}

function shareOnRims(rims: Uint8Array, width: number, found: Blobs, blob: Blob): number {
  let count = 0;
  found.spansOf(blob, (y, start, end) => {
    for (let at = y * width + start; at < y * width + end; at++) count += rims[at] ?? 0;
  });
  return count / blob.area;
}

/** Writing that stands on a rule, as an underlined word does, has most of its edges above the rule. */
function isUnderlined(found: Blobs, blob: Blob): boolean {
  const rows = new Array<number>(blob.height).fill(0);
  let spans = 0;
  found.spansOf(blob, (y, start, end) => {
    rows[y - blob.y] = (rows[y - blob.y] ?? 0) + end - start;
    spans++;
  });
  const above = rows.slice(0, Math.ceil(0.6 * blob.height));
  return (
    spans > 2.5 * blob.height &&
    blob.width <= 40 * blob.height &&
    Math.max(...above) < 0.9 * blob.width &&
    Math.max(...above) > 0.3 * blob.width
  );
}

/** The outline of a selected icon and its name. No letter is so thin around so many marks. */
function isHighlight(blob: Blob, all: Blob[], scale: number): boolean {
  if (Math.min(blob.width, blob.height) < SMALLEST_HIGHLIGHT * scale || blob.area > 0.15 * area(blob)) return false;
  return all.filter((other) => other !== blob && encloses(blob, other)).length > 3;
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
function lettersOn(edges: Edges, found: Blobs, figure: Blob, rims: Uint8Array, scale: number): Rect[] {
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
  const left = findBlobs(rows, figure.y);
  return left.blobs.filter(
    (piece) =>
      shareOnRims(rims, width, left, piece) < ON_RIM &&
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
  const frames = boxes.filter((box) => isFrame(box, scale));
  const rims = rimsOf(frames, edges.bitmap, scale);
  const isFigure = (blob: Blob) => {
    if (blob.height > TALLEST_LETTER * scale) return true;
    const large = Math.min(blob.width, blob.height) >= SMALLEST_FRAME * scale;
    if (large && frames.some((frame) => encloses(grown(blob, 2), frame))) return true;
    if (isHighlight(blob, found.blobs, scale)) return true;
    const rule = Math.max(RULE_ACROSS * scale + 6, 1.5 * blob.height);
    return blob.width >= rule && longestRule(edges, found, blob, rule) >= rule && !isUnderlined(found, blob);
  };
  const marks: Rect[] = [];
  const figures: Rect[] = [];
  for (const blob of found.blobs) {
    if (isFigure(blob)) {
      figures.push(blob);
      if (blob.height >= SHORTEST_LETTER * scale) marks.push(...lettersOn(edges, found, blob, rims, scale));
    } else if (shareOnRims(rims, edges.bitmap.width, found, blob) < ON_RIM) marks.push(blob);
  }
  return { marks, figures };
}
