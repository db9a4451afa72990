import { intersection } from '../geometry.ts';
import type { Picture } from './perceiver.ts';
import type { Item } from './snapshot.ts';

/** The item as it is now. The same element must still be the same thing: lists reuse their rows for other entries. */
export function findAgain(item: Item, items: Item[]): Item | null {
  const same = items.find(({ handle }) => handle !== undefined && handle === item.handle);
  const family = (id: string) => id.replace(/-\d+$/, '');
  if (same && family(same.id) === family(item.id)) return same;
  // A page that draws itself anew replaces its elements. A twin's number may have passed to another by then.
  const named = items.find(({ id }) => id === item.id);
  return named && (named.id === family(named.id) || named.row?.text === item.row?.text) ? named : null;
}

/** A card number or a code shows in plain digits, and pictures are kept on disk. */
export function blankSecrets(picture: Picture, items: Item[]): Picture {
  const scale = picture.width / picture.bounds.width;
  for (const { states, bounds } of items) {
    const rect = states.includes('secret') ? intersection(bounds, picture.bounds) : null;
    if (!rect) continue;
    const left = Math.floor((rect.x - picture.bounds.x) * scale);
    const top = Math.floor((rect.y - picture.bounds.y) * scale);
    for (let y = top; y < top + rect.height * scale; y++) {
      const start = (y * picture.width + left) * 4;
      picture.pixels.fill(0xff, start, start + Math.floor(rect.width * scale) * 4);
    }
  }
  return picture;
}
