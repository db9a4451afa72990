import type { Item } from '../../perceive/snapshot.ts';
import { isWeb, perform } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { click } from '../input/pointer.ts';
import { counterpart, is } from '../items.ts';
import { quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { itemNamed } from './names.ts';
import { selectRow } from './press.ts';
import { loosely } from './read-back.ts';

/** A file system's tree has no end, so the search for a name does. */
const MAX_EXPANSIONS = 40;

/** Opens or closes a branch, and tells whether it is now so. */
export async function setExpanded(turn: Turn, item: Item, open: boolean): Promise<boolean> {
  if (is(item, 'expanded') === open) return true;
  const node = await turn.node(item.handle);
  if (isWeb(node) || !(await perform(turn, node, 'expand'))) {
    const keyboard = item.handle === undefined ? null : await Keyboard.onElement(turn, item.handle);
    if (keyboard) await keyboard.press(open ? 'ArrowRight' : 'ArrowLeft');
    else if (!(await perform(turn, node, 'press', 'inert'))) await click(turn, item);
  }
  const done = await turn.until(async () => {
    const now = counterpart(item, await turn.look({ reach: 'all' }));
    return now && is(now, 'expanded') === open;
  });
  return done ?? false;
}

/** Finds a name among the rows that `within` lets through, opening closed branches level by level. */
async function find(turn: Turn, name: string, within: (item: Item) => boolean): Promise<Item> {
  const rows = () => turn.snapshot.items.filter((item) => item.role === 'treeitem' && within(item));
  const tried = new Set<string>();
  while (tried.size < MAX_EXPANSIONS) {
    const exact = rows().find(({ label }) => loosely(label) === loosely(name));
    if (exact) return exact;
    const closed = rows().filter((item) => is(item, 'collapsed') && !tried.has(item.id));
    const [branch] = closed.sort((a, b) => (a.groups?.length ?? 0) - (b.groups?.length ?? 0));
    if (!branch) break;
    tried.add(branch.id);
    await setExpanded(turn, branch, true);
  }
  const close = itemNamed(name, rows());
  if (close) return close;
  throw new Refused('unsupported', `The tree has no item ${quoted(name)}.`);
}

/** Selects a row by its name, or by a path: `Reports > 2026 > March`. */
export async function selectInTree(turn: Turn, path: string): Promise<Outcome> {
  await turn.look({ reach: 'all' });
  const [first = path, ...rest] = path.split(/\s+[>›/]\s+/);
  let row = await find(turn, first, () => true);
  for (const name of rest) {
    const parent = row;
    await setExpanded(turn, parent, true);
    row = await find(turn, name, ({ groups }) => groups?.includes(parent.label) ?? true);
  }
  return selectRow(turn, row);
}
