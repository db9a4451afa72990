/** A cell of a toolkit's table takes text in a field that opens over it. */
import { intersection } from '../../geometry.ts';
import { namesSecret } from '../../perceive/items/secrets.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { secretRefusal } from '../guard/secret-fields.ts';
import { Keyboard } from '../input/keyboard.ts';
import { click } from '../input/pointer.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import type { Placing } from './field.ts';
import { fill } from './fill.ts';
import { readsAs } from './read-back.ts';

const OPENS_WITHIN_MS = 700;

export const isTableCell = (item: Item | null, { snapshot }: Turn) =>
  item?.role === 'cell' && item.handle !== undefined && snapshot.url === null;

/** The field as an item, once it has the focus. No key is sent before that, since the table would act on it. */
async function openEditor(turn: Turn, cell: Item): Promise<Item> {
  const editor = async () => {
    const focused = await turn.node((await turn.ask('focused', {})).node);
    if (!focused?.bounds || focused.handle === cell.handle || !intersection(focused.bounds, cell.bounds)) return null;
    const parts = focused.role === 'combo box' ? await turn.nodes(focused.handle, true) : [focused];
    return parts.find(({ states }) => states.includes('editable'));
  };
  await click(turn, cell);
  let node = await turn.until(editor, OPENS_WITHIN_MS);
  if (!node) {
    // GTK edits on a second click, and Qt on F2.
    const own = await turn.node(cell.handle);
    if (own?.actions.includes('edit')) await turn.send('perform', { node: own.handle, action: 'edit' });
    else await (await Keyboard.inWindow(turn)).press('F2');
    node = await turn.until(editor);
  }
  if (!node) throw new Refused('unsupported', `The ${nameOf(cell)} cannot be edited.`);
  const states: Item['states'] = ['focused', 'editable'];
  return { ...cell, role: 'textfield', handle: node.handle, value: node.value ?? '', states, actions: ['type'] };
}

export async function editCell(turn: Turn, cell: Item, text: string, mode: Placing): Promise<Outcome> {
  if ([cell.column, cell.row?.text.split(' | ')[0]].some((name) => name && namesSecret(name))) throw secretRefusal();
  const editor = await openEditor(turn, cell);
  const written = await fill(turn, editor, text, { mode, commit: false });
  const wanted = (await turn.node(editor.handle))?.value ?? text;
  const keyboard = await Keyboard.onElement(turn, editor.handle as string);
  if (!keyboard) return { verified: false, reason: `The ${nameOf(cell)} was left before its text was entered.` };
  await keyboard.press(written.verified ? 'Enter' : 'Escape');
  if (!written.verified) return { verified: false, reason: written.reason };
  let shown = cell.label;
  const verified = await turn.seen(({ items }) => {
    const now = items.find(
      ({ role, bounds }) => role === 'cell' && bounds.x === cell.bounds.x && bounds.y === cell.bounds.y,
    );
    shown = now?.label ?? '';
    return readsAs(shown, wanted);
  });
  return verified
    ? { verified, changes: [`${nameOf(cell)} now reads ${quoted(shown)}`] }
    : { verified: false, reason: `The ${nameOf(cell)} reads ${quoted(shown)}, not ${quoted(wanted)}.` };
}
