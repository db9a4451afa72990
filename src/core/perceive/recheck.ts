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
