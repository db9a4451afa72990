import { inView } from '../act/items.ts';
import type { Item } from '../perceive/snapshot.ts';
import type { Attempt } from './attempt.ts';

/** What to press next on the way to a remembered entry. Undefined once that way has been taken and has not led to it. */
export function openerOf({ groups = [] }: Item, { scene, made }: Attempt): Item | undefined {
  const opens = (item: Item) => inView(item) && /^(?:menu|menuitem|button)$/.test(item.role);
  const shown = scene.snapshot.items.filter(opens);
  const innermost = groups.flatMap((label) => shown.findLast((item) => item.label === label) ?? []).at(-1);
  return made.some(({ move }) => move.item?.id === innermost?.id) ? undefined : innermost;
}
