import { intersection } from '../geometry.ts';
import type { Picture } from '../perceive/perceiver.ts';
import type { Snapshot } from '../perceive/snapshot.ts';

const GREY = 0x80;

/** Paints over secret fields, in place: a card number or a one-time code shows in the clear. */
export function redact(picture: Picture, snapshot: Snapshot): Picture {
  const { bounds, width, pixels } = picture;
  const scale = width / bounds.width;
  for (const item of snapshot.items) {
    const field = item.states.includes('secret') && intersection(item.bounds, bounds);
    if (!field) continue;
    const left = Math.floor((field.x - bounds.x) * scale);
    const right = Math.min(width, Math.ceil((field.x + field.width - bounds.x) * scale));
    const bottom = Math.ceil((field.y + field.height - bounds.y) * scale);
    for (let y = Math.floor((field.y - bounds.y) * scale); y < bottom; y++) {
      pixels.fill(GREY, (y * width + left) * 4, (y * width + right) * 4);
    }
  }
  return picture;
}
