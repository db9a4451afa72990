import type { Rect } from '../../../native/protocol.ts';
import { intersection } from '../geometry.ts';
import { FIELDS, TOGGLES } from '../perceive/items/draft.ts';
import { grown } from '../perceive/layout.ts';
import type { Picture } from '../perceive/perceiver.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import { MASK } from './mask.ts';

const GREY = 0x80;
/** In points: a line of text and its gap. */
const LABEL_REACH = 32;

/** Secret fields, where a card number shows in the clear, and items whose text had a secret masked. */
export function secretAreas(items: Item[], window: Rect): Rect[] {
  return items.flatMap(({ role, label, bounds, masked, states }) => {
    if (!(masked || states.includes('secret')) || bounds.width === 0) return [];
    // Such a control's label is written somewhere beside or above it, and is no item of its own.
    const isOutside = label.includes(MASK) && (TOGGLES.has(role) || FIELDS.has(role));
    return isOutside ? { ...grown(bounds, LABEL_REACH), x: window.x, width: window.width } : bounds;
  });
}

/** In place. No tree says where a word lies in its text, so all of an item goes. */
export function paintOverSecrets(picture: Picture, snapshot: Snapshot): Picture {
  const { bounds, width, pixels } = picture;
  const scale = width / bounds.width;
  for (const area of secretAreas(snapshot.items, bounds)) {
    const field = intersection(area, bounds);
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
