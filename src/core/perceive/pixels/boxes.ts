import type { Rect } from '../../../../native/protocol.ts';
import { area } from '../../geometry.ts';
import { contrast } from './bitmap.ts';
import { findBlobs } from './blobs.ts';
import type { Edges } from './edges.ts';

/** The inside of a button, field, cell or panel: a patch of even colour with a rectangular or round outline. */
export interface Box extends Rect {
  /** Nothing at all is drawn in it. */
  blank: boolean;
}

/** The inside of the smallest tick box, in points. */
const SMALLEST = 9;
/** A circle fills 0.785 of its square. */
const ROUNDEST = 0.74;
/** Nothing taller, in points, is a button or a one-line field, even when drawn at twice the size. */
export const TALLEST_CONTROL = 140;

/** Smallest first, so that the first box found around a thing is the nearest. */
export function findBoxes(edges: Edges, scale: number): Box[] {
  return findBlobs(edges.flat)
    .blobs.filter((blob) => Math.min(blob.width, blob.height) >= SMALLEST * scale)
    .filter((blob) => blob.hull >= ROUNDEST * area(blob) && blob.area >= 0.35 * blob.hull)
    .map(({ x, y, width, height, area, hull }) => ({
      // The first row and column of a patch are edges, as they differ from what comes before.
      x: Math.max(0, x - 1),
      y: Math.max(0, y - 1),
      width: width + Math.min(1, x),
      height: height + Math.min(1, y),
      blank: area === hull,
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
