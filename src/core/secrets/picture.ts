import { intersection } from '../geometry.ts';
import type { Picture } from '../perceive/perceiver.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';

const GREY = 0x80;

/** A secret field, where a card number shows in the clear, or an item whose text had a secret masked. */
export const showsSecret = (item: Item) => item.masked === true || item.states.includes('secret');

/** In place. No tree says where a word lies in its text, so all of an item goes. */
export function paintOverSecrets(picture: Picture, snapshot: Snapshot): Picture {
  const { bounds, width, pixels } = picture;
  const scale = width / bounds.width;
  for (const item of snapshot.items) {
    const field = showsSecret(item) && intersection(item.bounds, bounds);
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
