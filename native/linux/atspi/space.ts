import type { Point, Rect } from '../../protocol.ts';
import type { App } from './app.ts';
import { type Extents, GetExtents, SCREEN } from './calls.ts';

/** How an app's coordinates become screen pixels: multiply by `scale`, then add `x` and `y`. */
export interface Space extends Point {
  scale: number;
  /** The part of `x` and `y` that makes up for a misplaced pane, which can change at any time. */
  drift?: Point & { pane: string };
}

export const PIXELS: Space = { scale: 1, x: 0, y: 0 };

/** The scale factors that desktops offer. */
const SCALES = [1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3, 4];
/** GTK puts what has no place at the smallest integer, sometimes with a window's origin added. */
const NOWHERE = -(2 ** 30);
/** What it costs a fit to ignore the position, in pixels: enough to lose to one that explains it. */
const UNPLACED_ERROR = 8;

export function toScreen([x, y, width, height]: Extents, space: Space): Rect | null {
  if (x < NOWHERE || y < NOWHERE || width < 0 || height < 0 || (width === 0 && height === 0)) return null;
  const { scale } = space;
  return {
    x: Math.round(x * scale + space.x),
    y: Math.round(y * scale + space.y),
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  };
}

/** Where an element is now, in screen pixels. */
export async function boundsOf(app: App, path: string | null, space: Space): Promise<Rect | null> {
  return path === null ? null : toScreen(await app.call(path, GetExtents, SCREEN), space);
}

export function fromScreen(point: Point, space: Space): [x: number, y: number] {
  return [Math.round((point.x - space.x) / space.scale), Math.round((point.y - space.y) / space.scale)];
}

/**
 * The space in which a top-level element best covers one of its window's outlines, and how far off it is in pixels.
 * GTK and Chromium report logical units on a scaled desktop, and GTK 4 counts from its own window.
 */
export function fitSpace(extents: Rect, outlines: Rect[]): { space: Space; error: number } {
  let best = { space: PIXELS, error: Number.POSITIVE_INFINITY };
  for (const outline of outlines) {
    for (const scale of SCALES) {
      const size = Math.abs(extents.width * scale - outline.width) + Math.abs(extents.height * scale - outline.height);
      const error = size + Math.abs(extents.x * scale - outline.x) + Math.abs(extents.y * scale - outline.y);
      if (error < best.error) best = { space: { scale, x: 0, y: 0 }, error };
      if (extents.x === 0 && extents.y === 0 && size + UNPLACED_ERROR < best.error) {
        best = { space: { scale, x: outline.x, y: outline.y }, error: size + UNPLACED_ERROR };
      }
    }
  }
  return best;
}
