import type { Rect } from '../../../../native/protocol.ts';
import { shareWithin } from '../../geometry.ts';
import { type Bitmap, contrast, grown } from './bitmap.ts';
import { groundsOf, inkOf, normalised } from './ink.ts';

/** Smoothing differs with the colours of text and ground, but never by this much. Another letter does. */
const OTHER_INK = 140;
/** Hover shades a ground by less than this. A dialog over it, or another colour of figure, differs by more. */
const OTHER_GROUND = 72;

/** Whether two pictures show the same strokes in a rectangle, whatever their colours. */
export function sameInk(a: Bitmap, b: Bitmap, rect: Rect): boolean {
  const [first, second] = [a, b].map((bitmap) => normalised(inkOf(bitmap, rect, groundsOf(bitmap, rect))).data);
  return first?.every((amount, at) => Math.abs(amount - (second?.[at] ?? 0)) < OTHER_INK) ?? false;
}

/** Whether nearly all of a rectangle has about the colour it had. The rest allows for a caret and a focus ring. */
export function sameGround(a: Bitmap, b: Bitmap, rect: Rect): boolean {
  const inner = grown(rect, -Math.floor(Math.min(rect.width, rect.height) / 6));
  let differing = 0;
  for (let y = inner.y; y < inner.y + inner.height; y++) {
    for (let at = y * a.width + inner.x, end = at + inner.width; at < end; at++) {
      if (contrast(a.data[at] ?? 0, b.data[at] ?? 0) > OTHER_GROUND) differing++;
    }
  }
  return differing <= 0.06 * inner.width * inner.height;
}

/** A pressed button moves its label by a pixel, and a hovered link may turn bold. */
export function samePlace(a: Rect, b: Rect): boolean {
  return shareWithin(a, grown(b, 2)) >= 0.8 && shareWithin(b, grown(a, 2)) >= 0.8;
}
