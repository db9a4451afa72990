import type { Rect } from '../../../../native/protocol.ts';
import { area } from '../../geometry.ts';
import { contrast } from './bitmap.ts';
import { type Blob, type Blobs, findBlobs } from './blobs.ts';
import type { Edges } from './edges.ts';

/** The inside of a button, field, cell or panel: a patch of even colour with a rectangular or round outline. */
export interface Box extends Rect {
  /** Nothing at all is drawn in it. */
  blank: boolean;
  /** Of its corners, judged by how much of its rectangle it leaves out. */
  radius: number;
}

/** The inside of the smallest tick box, in points. */
const SMALLEST = 9;
/** A circle fills 0.785 of its square. */
const ROUNDEST = 0.74;
/** Nothing taller, in points, is a button or a one-line field, even when drawn at twice the size. */
export const TALLEST_CONTROL = 140;

/** The stroke of a large, bold O or B is a patch of even colour too, but its holes take more room than a key's label. */
const leastGround = ({ width, height }: Rect) => (width > 1.3 * height || height > TALLEST_CONTROL ? 0.3 : 0.78);

/** The stroke of a wide letter, such as W or m, is open at the top or the bottom, where a box is closed. */
function isStroke(found: Blobs, blob: Blob): boolean {
  if (blob.width > 2.5 * blob.height || blob.height > TALLEST_CONTROL || blob.area >= 0.9 * blob.hull) return false;
  let [top, bottom] = [0, 0];
  found.spansOf(blob, (y) => {
    if (y === blob.y + 1) top++;
    if (y === blob.y + blob.height - 2) bottom++;
  });
  return top > 1 && bottom > 1;
}

/** Smallest first, so that the first box found around a thing is the nearest. */
export function findBoxes(edges: Edges, scale: number): Box[] {
  const found = findBlobs(edges.flat);
  return found.blobs
    .filter((blob) => Math.min(blob.width, blob.height) >= SMALLEST * scale)
    .filter((blob) => blob.hull >= ROUNDEST * area(blob) && blob.area >= leastGround(blob) * blob.hull)
    .filter((blob) => !isStroke(found, blob))
    .map(({ x, y, width, height, area, hull }) => ({
      // The first row and column of a patch are edges, as they differ from what comes before.
      x: Math.max(0, x - 1),
      y: Math.max(0, y - 1),
      width: width + Math.min(1, x),
      height: height + Math.min(1, y),
      blank: hull - area <= 3,
      radius: Math.min(Math.sqrt((width * height - hull) / (4 - Math.PI)), width / 2, height / 2),
    }))
    .sort((a, b) => area(a) - area(b));
}

/** Whether a thin border runs along the top and the left, as opposed to a change of ground. */
function outlined({ bitmap }: Edges, box: Rect, scale: number): boolean {
  const middle = { x: box.x + (box.width >> 1), y: box.y + (box.height >> 1) };
  const at = (x: number, y: number) => bitmap.data[Math.max(0, y) * bitmap.width + Math.max(0, x)] ?? 0;
  const inside = at(middle.x, middle.y);
  const reach = Math.ceil(5 * scale);
  const bordered = (outward: (step: number) => number) => {
    const outside = outward(reach);
    const steps = Array.from({ length: reach - 1 }, (_, step) => outward(step + 1));
    // A blend of the two grounds is only a smoothed edge.
    return steps.some(
      (colour) => contrast(colour, inside) + contrast(colour, outside) > contrast(inside, outside) + 20,
    );
  };
  return bordered((step) => at(middle.x, box.y - step)) && bordered((step) => at(box.x - step, middle.y));
}

/** For a box with nothing in it: whether it is shaped like a field, a text area, a tick box or a radio button. */
export function takesInput(edges: Edges, box: Box, scale: number): boolean {
  const { x, y, width, height } = box;
  if (x === 0 || y === 0 || x + width === edges.bitmap.width || y + height === edges.bitmap.height) return false;
  const square = Math.abs(width - height) <= 0.12 * height + 1;
  if (square) return height <= 44 * scale && outlined(edges, box, scale);
  if (height < 14 * scale || width < 1.5 * height) return false;
  return outlined(edges, box, scale) || (width >= 3 * height && height >= 20 * scale && height <= 80 * scale);
}

/** Marks the pixels along the outline of each box. A faint border shows only in scraps, which this tells from letters. */
export function rimsOf(boxes: Box[], { width, height }: { width: number; height: number }, scale: number): Uint8Array {
  const rims = new Uint8Array(width * height);
  const [inward, outward] = [1 + scale, 2 + 2 * scale];
  for (const box of boxes) {
    const middle = box.x + box.width / 2;
    /** Half the width, at a row, of the outline grown by some pixels. Negative above and below it. */
    const reach = (y: number, by: number) => {
      const radius = Math.max(0, box.radius + by);
      const past = Math.abs(y + 0.5 - box.y - box.height / 2) - (box.height / 2 + by - radius);
      return past > radius ? -1 : box.width / 2 + by - radius + Math.sqrt(radius ** 2 - Math.max(0, past) ** 2);
    };
    const paint = (y: number, from: number, to: number) =>
      rims.fill(1, y * width + Math.max(0, Math.floor(from)), y * width + Math.min(width, Math.ceil(to)));
    for (let y = Math.max(0, Math.floor(box.y - outward)); y < Math.min(height, box.y + box.height + outward); y++) {
      const outer = reach(y, outward);
      const inner = Math.max(0, reach(y, -inward));
      paint(y, middle - outer, middle - inner);
      paint(y, middle + inner, middle + outer);
    }
  }
  return rims;
}
