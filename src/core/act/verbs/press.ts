import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { RawNode } from '../../../../native/protocol.ts';
import type { Item, Role, Snapshot } from '../../perceive/snapshot.ts';
import { difference } from '../effect/diff.ts';
import { ancestor, isInShape, isQt, isWeb, perform } from '../input/elements.ts';
import { Keyboard } from '../input/keyboard.ts';
import { aim, click, coveredRefusal, pointerHome, reveal } from '../input/pointer.ts';
import { counterpart, inView, is, isField, isProse } from '../items.ts';
import { nameOf } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { pressDrawn } from './drawn.ts';

/** One click selects these, where their own action would open them. */
export const ROW_ROLES: Role[] = ['row', 'cell', 'listitem', 'treeitem', 'option'];
/** An entry and its menu, for each of four levels. */
const MENU_DEPTH = 8;
/** Of its window's width. */
const WIDEST_SIDE_BAR = 0.4;

/** An element action passes under a banner, but must not pass a dialog that holds the window. */
export function refuseBehindDialog(turn: Turn, item: Item): void {
  if (!is(item, 'covered')) return;
  const held = turn.snapshot.items.some(
    (other) => inView(other) && other.dialog !== undefined && other.dialog !== item.dialog,
  );
  if (held || item.handle === undefined) throw coveredRefusal(item);
}

async function selectElement(turn: Turn, { handle }: Item, add = false): Promise<boolean> {
  return handle !== undefined && (await turn.send('select', { node: handle, add })).accepted;
}

/** Whether an element's own action would do less than a click does, or something else. */
async function needsClick(turn: Turn, item: Item, node: RawNode | undefined): Promise<boolean> {
  // A table's row that stands for a list's entry only takes the focus.
  if (item.role === 'listitem' && node?.role === 'table row') return true;
  if (isWeb(node)) {
    // A dropdown or tick box that a script makes listens for the button going down, or listens further up.
    const isDropdown = item.role === 'combobox' && !isField(item) && onlyOnLinux(node, 'tag') === 'div';
    return isDropdown || (/^(?:checkbox|radio)$/.test(item.role) && node?.actions[0] === 'doDefault');
  }
  // A side bar or a gallery only highlights a row that is selected through the tree.
  if (item.role === 'listitem') return /^(?:list item|panel|table cell)$/.test(node?.role ?? '');
  // Qt's tree adds a row to the selection, and does not make it the current one. In a chooser a click may open it.
  if (/^(?:cell|treeitem)$/.test(item.role) && isQt(node)) return turn.window.kind !== 'dialog';
  // LibreOffice's dropdown is a table in a bare window, which only highlights a row that is selected through the tree.
  if (node?.role === 'table cell' && (await ancestor(turn, node, 4, ({ role }) => role === 'window'))) return true;
  // A tree at the side of a window goes to its row only on a click.
  if (/^(?:cell|treeitem)$/.test(item.role) && node?.role === 'table cell' && turn.window.kind !== 'dialog') {
    const list = await ancestor(turn, node, 2, ({ role }) => role.endsWith('table'));
    return (list?.bounds?.width ?? Infinity) < WIDEST_SIDE_BAR * turn.window.bounds.width;
  }
  // The middle of a group that has a tick box in its title is no part of that box.
  if (item.role === 'checkbox' && node?.childCount) return false;
  // A split button's action is that of its arrow, and Qt's `Toggle` does not tell the program of a click.
  const [action = ''] = node?.actions ?? [];
  if (item.role === 'button' && action === 'press' && node?.states.includes('haspopup')) return true;
  // A panel's icon may listen for the pointer alone, to tell which keys are held.
  if (node?.role === 'push button' && node.name === '' && node.description && !item.chrome) return true;
  if (/^(?:button|checkbox|radio)$/.test(item.role)) return action === 'ShowMenu' || action === 'Toggle';
  // A program that waits for a Qt context menu to close never hears of an entry's action.
  const isContextMenu = ({ role, parent }: RawNode) => role === 'popup menu' && parent === null;
  if (item.role === 'menuitem' && isQt(node))
    return (await ancestor(turn, node, MENU_DEPTH, isContextMenu)) !== undefined;
  return !is(item, 'focused') && isInShape(turn, node);
}

async function pressElement(turn: Turn, item: Item): Promise<boolean> {
  if (item.handle === undefined || item.role === 'canvas' || turn.memory.deaf.has(item.id)) return false;
  const node = await turn.node(item.handle);
  if (inView(item) && !is(item, 'covered') && (await needsClick(turn, item, node))) return false;
  // Pages open their pickers on a click, which focusing alone is not.
  if (isField(item))
    return isWeb(node)
      ? perform(turn, node, 'press', 'activate')
      : (await Keyboard.onElement(turn, item.handle)) !== null;
  // A list listens for clicks on its rows, and makes nothing of one on itself.
  if (isWeb(node))
    return (
      !/^(?:ul|ol|table|tbody)$/.test(onlyOnLinux(node, 'tag')) && perform(turn, node, 'press', 'activate', 'inert')
    );
  if (item.role === 'tab' || item.role === 'option')
    return (await perform(turn, node, 'press')) || selectElement(turn, item);
  if (ROW_ROLES.includes(item.role) || item.role === 'image') return selectElement(turn, item);
  return perform(turn, node, 'press', 'activate', 'inert');
}

export async function press(turn: Turn, item: Item): Promise<Outcome> {
  refuseBehindDialog(turn, item);
  if (item.handle === undefined) return pressDrawn(turn, item);
  if (await pressElement(turn, item)) return {};
  await click(turn, item);
  // The click has begun the editing, and has not told the tree where.
  if (isProse(item) && (await isInShape(turn, await turn.node(item.handle)))) {
    await turn.look();
    await Keyboard.onElement(turn, item.handle);
  }
  return {};
}

export async function doublePress(turn: Turn, item: Item): Promise<Outcome> {
  const node = await turn.node(item.handle);
  const opens = !isWeb(node) && !isField(item) && !turn.memory.deaf.has(item.id) && !is(item, 'covered');
  // A file manager's action opens what is selected, not the icon that it is called on.
  const selected =
    opens && node?.actions.some((name) => /^(activate|axopen)$/i.test(name)) && (await selectElement(turn, item));
  if (!selected || !(await perform(turn, node, 'activate'))) await click(turn, item, { count: 2 });
  return {};
}

export async function contextMenu(turn: Turn, item: Item): Promise<Outcome> {
  const node = await turn.node(item.handle);
  // On X11 a toolkit's own action opens the menu at the pointer, for whatever is selected.
  const direct = (isWeb(node) || turn.parts.desktop.platform === 'darwin') && !is(item, 'covered');
  if (!direct || !(await perform(turn, node, 'menu'))) await click(turn, item, { button: 'right' });
  if (isField(item)) turn.memory.clickedField = item;
  return {};
}

/** The pointer stays, or the hover would end. The next click takes it home. */
export async function hover(turn: Turn, item: Item): Promise<Outcome> {
  const at = await aim(turn, item);
  const home = await pointerHome(turn);
  // A menu disregards a pointer that lands on it, and follows one that moves there.
  for (const short of [2, 1, 0]) await turn.send('movePointer', { ...at, x: at.x - short });
  turn.memory.parked = { home, at };
  return {};
}

/** The other rows of its list that are selected. The cells of one row are selected together. */
function selectedBeside(item: Item, { items }: Snapshot): Item[] {
  const apart = (other: Item) => (item.row ? other.row?.index !== item.row.index : other.id !== item.id);
  const fellow = ({ role, row, groups }: Item) =>
    role === item.role && row?.list === item.row?.list && (row !== undefined || groups?.join() === item.groups?.join());
  return ROW_ROLES.includes(item.role)
    ? items.filter((other) => is(other, 'selected') && fellow(other) && apart(other))
    : [];
}

/** `select` on a row, icon or tab: alone, or with `add` beside what is selected. */
export async function selectRow(turn: Turn, wanted: Item, add = false): Promise<Outcome> {
  const chosen = (item: Item | undefined) => item !== undefined && (is(item, 'selected') || is(item, 'checked'));
  const others = selectedBeside(wanted, turn.snapshot);
  if (chosen(wanted) && (add || others.length === 0)) return { verified: true };
  const item = await reveal(turn, wanted);
  const selected = async (row: Item) =>
    chosen(counterpart(row, turn.snapshot)) || ((await turn.node(row.handle))?.states.includes('selected') ?? false);
  const before = turn.snapshot;
  const command = turn.parts.desktop.platform === 'darwin' ? 'meta' : 'control';
  const clickRow = () => click(turn, item, add ? { modifiers: [command] } : {});
  const pressed = add ? {} : await press(turn, item);
  // A page takes an element's selection for a plain click.
  const byTree = !add || (!isWeb(await turn.node(item.handle)) && (await selectElement(turn, item, true)));
  if (!byTree) await clickRow();
  // A list with its own rules of selection says yes to the tree, and does nothing.
  const { changes: seen } = difference(before, await turn.look());
  if (byTree && (add || (item.role === 'cell' && seen.length === 0)) && !(await selected(item))) await clickRow();
  const staying = async () =>
    (await Promise.all(others.map((row) => turn.node(row.handle)))).some((node) => node?.states.includes('selected'));
  if (!add && item.role === 'cell' && (await staying())) await clickRow();
  await turn.settled();
  const changes = [`selected ${nameOf(item)}`];
  if (!add) return (await selected(item)) ? { verified: true, changes } : pressed;
  if (!(await turn.until(() => selected(item))))
    return { verified: false, reason: `The ${nameOf(item)} does not show as selected.` };
  const kept = await Promise.all(others.map(selected));
  const dropped = others.find((_, at) => !kept[at]);
  if (!dropped) return { verified: true, changes };
  return { verified: false, changes, reason: `The list took it in place of the ${nameOf(dropped)}, not beside it.` };
}
