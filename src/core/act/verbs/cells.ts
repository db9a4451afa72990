/** A spreadsheet's cells: selecting them by address, and typing into one. */
import { centre } from '../../geometry.ts';
import { barsOf, isAddress } from '../../perceive/items/sheets.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { permit } from '../guard/guard.ts';
import { Keyboard } from '../input/keyboard.ts';
import { click, reachable, reveal, withPointer } from '../input/pointer.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { cornersOf } from '../validate.ts';
import { Field, type Placing } from './field.ts';
import { joined } from './joining.ts';
import { loosely, readsAs } from './read-back.ts';

/** In any other table, the Delete and Return that enter a value would act on the row. */
export function isSheetCell({ role, actions, label }: Item, { parts }: Turn): boolean {
  return role === 'cell' && actions.includes('type') && (parts.desktop.platform === 'darwin' || isAddress(label));
}

async function has(turn: Turn, cell: string | null | undefined, state: 'focused' | 'selected' | 'showing') {
  return (await turn.node(cell))?.states.includes(state) ?? false;
}

/** The box gives up the focus once it has taken the address, and then names the current cell of what is selected. */
async function goByAddress(turn: Turn, box: Item, address: string): Promise<Outcome> {
  await permit(turn, { verb: 'key', item: box, value: 'Enter' });
  const field = await Field.focus(turn, box);
  await field.write(address);
  await field.orRestore(() => field.keyboard.press('Enter'));
  const names = [address, ...address.split(':')].map((name) => name.replaceAll('$', '').toUpperCase());
  const arrived = async () => !(await field.keyboard.holds()) && names.includes((await field.read()) ?? '');
  if (!(await turn.until(arrived))) await field.fail(`The sheet did not go to ${address}.`);
  return { verified: true, changes: [`selected ${names[0]}`] };
}

export async function selectCells(turn: Turn, item: Item, address: string): Promise<Outcome> {
  const { handle } = item;
  if (barsOf(turn.snapshot.items)?.address.id === item.id) return goByAddress(turn, item, address);
  if (!handle || !isSheetCell(item, turn))
    throw new Refused('unsupported', `The ${nameOf(item)} is not a cell of a sheet.`);
  const cellAt = async (row: number, column: number) =>
    Math.min(row, column) < 0 ? null : (await turn.ask('cell', { node: handle, row, column })).node;
  const { top, left, bottom, right } = cornersOf(address);
  const [first, last] = [await cellAt(top, left), await cellAt(bottom, right)];
  if (!first || !last) throw new Refused('unsupported', `The sheet does not reach to ${address}.`);
  const keyboard = await Keyboard.inWindow(turn);
  const goTo = async (node: string) => {
    await turn.send('focus', { node });
    if (!(await turn.until(() => has(turn, node, 'focused'))))
      throw new Refused('focus', `The cells ${address} did not take the focus.`);
  };

  // The focus alone neither scrolls a sheet nor ends its selection. A step away and back does both.
  await goTo(first);
  for (const key of top > 0 ? ['ArrowUp', 'ArrowDown'] : ['ArrowDown', 'ArrowUp']) await keyboard.press(key);
  await turn.look();
  if (last !== first) {
    // For the same reason the first cell stays in view, however far off the last one is.
    await goTo(last);
    const { bounds, states = [] } = (await turn.node(first)) ?? {};
    if (!bounds || !states.includes('showing')) throw new Refused('failed', `The start of ${address} is not in view.`);
    const at = await reachable(turn, [centre(bounds)], `start of ${address}`);
    await withPointer(turn, () => turn.send('click', { ...at, button: 'left', count: 1, modifiers: ['shift'] }));
    await turn.until(() => has(turn, first, 'selected'));
  }
  await goTo(first);

  const around = [cellAt(top - 1, left), cellAt(top, left - 1), cellAt(bottom + 1, right), cellAt(bottom, right + 1)];
  const selected = (cells: (string | null)[]) => Promise.all(cells.map((cell) => has(turn, cell, 'selected')));
  const reached = last === first || (await selected([first, last])).every(Boolean);
  if (!reached || (await selected(await Promise.all(around))).some(Boolean))
    return { verified: false, reason: `Other cells than ${address} are selected.` };
  turn.memory.selected = first;
  return { verified: true, changes: [`selected ${address.toUpperCase()}`] };
}

/** A cell takes keys while it is the current one, and keeps them on Return or Tab, which `commit` is. */
export async function typeInCell(
  turn: Turn,
  wanted: Item,
  given: string,
  mode: Placing,
  commit: string,
): Promise<Outcome> {
  const item = await reveal(turn, wanted);
  const current = () => has(turn, item.handle, 'focused');
  const old = item.value ?? '';
  // The cell that the sheet happened to be on is not one that was selected to be typed over.
  const adds = old !== '' && mode !== 'replace' && !(mode === 'caret' && turn.memory.selected === item.handle);
  const text = adds ? joined(old, given, mode, item) : given;
  if (text === '' && mode !== 'replace') return { verified: true };
  // With a range selected, Delete would empty all of it.
  if (!(await current()) || (text === '' && (await has(turn, item.handle, 'selected')))) {
    await click(turn, item);
    if (item.handle && !(await turn.until(current))) {
      throw new Refused('focus', `The ${nameOf(item)} did not take the focus, so no key was sent.`);
    }
  }
  const keyboard = await Keyboard.inWindow(turn);
  if (adds) {
    await keyboard.press('F2');
    const editing = async () => ![item.handle, null].includes((await turn.ask('focused', {})).node);
    if (!(await turn.until(editing)))
      throw new Refused('unsupported', `The ${nameOf(item)} cannot be added to, only replaced.`);
    await keyboard.press(mode === 'prepend' ? 'Mod+Home' : 'Mod+End');
  }
  await keyboard.type(text);
  // Delete empties the cell, or drops the rest of a word that the sheet offered to complete.
  if (!adds || mode !== 'prepend') await keyboard.press('Delete');
  if (text !== '') await keyboard.press(commit);
  const expected = adds ? (mode === 'prepend' ? text + old : old + text) : text;
  let value = old;
  const verified = await turn.until(async () => {
    value = (await turn.node(item.handle))?.value ?? '';
    return expected.startsWith('=') ? value !== '' : readsAs(value, expected);
  });
  const reads = `${nameOf(item)} now reads ${quoted(value)}`;
  if (verified) return { verified, changes: [reads] };
  const changes = loosely(value) === loosely(old) ? [] : [reads];
  return { verified: false, changes, reason: `The ${reads}, not ${quoted(expected)}. It read ${quoted(old)}.` };
}
