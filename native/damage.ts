import { area, shareWithin, union } from './geometry.ts';
import type { Rect } from './protocol.ts';

/** Past this many separate changes, reading their outline is cheaper than keeping them apart. */
const MAX_RECTS = 64;

/** Adds a repainted rectangle to those known, which never come to more pixels than their outline has. */
export function addDamage(rects: Rect[], rect: Rect): Rect[] {
  if (rects.some((known) => shareWithin(rect, known) === 1)) return rects;
  const kept = [...rects.filter((known) => shareWithin(known, rect) < 1), rect];
  const outline = kept.reduce(union);
  const overlap = kept.reduce((sum, one) => sum + area(one), 0) > area(outline);
  return overlap || kept.length > MAX_RECTS ? [outline] : kept;
}
