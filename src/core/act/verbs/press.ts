import type { Item, Role } from '../../perceive/snapshot.ts';
import { isWeb, perform } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { aim, click, coveredRefusal, pointerHome, reveal } from '../input/pointer.ts';
import { counterpart, inView, is, isField } from '../items.ts';
import { nameOf } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { pressDrawn } from './drawn.ts';

/** One click selects these, where their own action would open them. */
export const ROW_ROLES: Role[] = ['row', 'cell', 'listitem', 'treeitem', 'option'];

/** An element action passes under a banner, but must not pass a dialog that holds the window. */
export function refuseBehindDialog(turn: Turn, item: Item): void {
  if (!is(item, 'covered')) return;
  const held = turn.snapshot.items.some(
    (other) => inView(other) && other.dialog !== undefined && other.dialog !== item.dialog,
  );
  if (held || item.handle === undefined) throw coveredRefusal(item);
}

async function selectElement(turn: Turn, { handle }: Item): Promise<boolean> {
  return handle !== undefined && (await turn.send('select', { node: handle, add: false })).accepted;
}

async function pressElement(turn: Turn, item: Item): Promise<boolean> {
  if (item.handle === undefined || item.role === 'canvas' || turn.memory.deaf.has(item.id)) return false;
  const node = await turn.node(item.handle);
  // Pages open their pickers on a click, which focusing alone is not.
  if (isField(item))
    return isWeb(node)
      ? perform(turn, node, 'press', 'activate')
      : (await Keyboard.onElement(turn, item.handle)) !== null;
  // A list listens for clicks on its rows, and makes nothing of one on itself.
  if (isWeb(node))
    return (
      !/^(?:ul|ol|table|tbody)$/.test(node?.attributes?.tag ?? '') && perform(turn, node, 'press', 'activate', 'inert')
    );
  if (item.role === 'tab' || item.role === 'option')
    return (await perform(turn, node, 'press')) || selectElement(turn, item);
  if (ROW_ROLES.includes(item.role) || item.role === 'image') return selectElement(turn, item);
  return perform(turn, node, 'press', 'activate', 'inert');
}

export async function press(turn: Turn, item: Item): Promise<Outcome> {
  refuseBehindDialog(turn, item);
  if (item.handle === undefined) return pressDrawn(turn, item);
  if (!(await pressElement(turn, item))) await click(turn, item);
  return {};
}

export async function doublePress(turn: Turn, item: Item): Promise<Outcome> {
  const node = await turn.node(item.handle);
  const opens = !isWeb(node) && !isField(item) && !turn.memory.deaf.has(item.id) && !is(item, 'covered');
  // A file manager's action opens what is selected, not the icon that it is called on.
  const selected =
    opens && node?.actions.some((name) => /^(activate|axopen)$/i.test(name)) && (await selectElement(turn, item));
  if (!selected || !(await perform(turn, node, 'activate'))) await click(turn, item, 'left', 2);
  return {};
}

export async function contextMenu(turn: Turn, item: Item): Promise<Outcome> {
  const node = await turn.node(item.handle);
  // On X11 a toolkit's own action opens the menu at the pointer, for whatever is selected.
  const direct = (isWeb(node) || turn.parts.desktop.platform === 'darwin') && !is(item, 'covered');
  if (!direct || !(await perform(turn, node, 'menu'))) await click(turn, item, 'right');
  if (isField(item)) turn.memory.clickedField = item;
  return {};
}

/** The pointer stays, or the hover would end. The next click takes it home. */
export async function hover(turn: Turn, item: Item): Promise<Outcome> {
  const at = await aim(turn, item);
  const home = await pointerHome(turn);
  await turn.send('movePointer', at);
  turn.memory.parked = { home, at };
  return {};
}

/** `select` on a row, icon or tab. */
export async function selectRow(turn: Turn, wanted: Item): Promise<Outcome> {
  const chosen = (item: Item | undefined) => item !== undefined && (is(item, 'selected') || is(item, 'checked'));
  if (chosen(wanted)) return { verified: true };
  const item = await reveal(turn, wanted);
  await press(turn, item);
  const selected =
    chosen(counterpart(item, await turn.look())) || (await turn.node(item.handle))?.states.includes('selected');
  return selected ? { verified: true, changes: [`selected ${nameOf(item)}`] } : {};
}
