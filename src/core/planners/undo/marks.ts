import { inView, is, isProse } from '../../act/items.ts';
import { isSheetCell } from '../../execute/match/content.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { withBareMasks } from '../../secrets/mask.ts';
import type { Marks } from './change.ts';

/** Others, such as Undo History or Undo Close Tab, take no edit back. */
const NO_EDIT = /\b(?:history|close|list|manager)\b|^\w+ …$/i;
const UNSAVED = /^\s*[*•●]|[*•●]\s*(?:$|[-–—] )|\[modified\]|\(modified\)|— Edited$/i;

/** A button tells of its state at once, and a closed menu may keep the state that it last showed. */
export function commandCalled(name: 'Undo' | 'Redo', { items }: Snapshot): Item | undefined {
  const all = items.filter(
    ({ role, label, remembered }) =>
      /^(?:button|menuitem)$/.test(role) && label.startsWith(name) && !NO_EDIT.test(label) && !remembered,
  );
  return all.find((item) => item.role === 'button' && inView(item) && !is(item, 'disabled')) &&
    all.every((item) => item.role === 'button' || is(item, 'disabled'))
    ? all.find((item) => item.role === 'button' && !is(item, 'disabled'))
    : (all.find((item) => item.role === 'button' && inView(item) && is(item, 'disabled')) ??
        all.find(({ role }) => role === 'menuitem') ??
        all[0]);
}

export const isPartOfDocument = (item: Item) => isSheetCell(item) || (isProse(item) && !is(item, 'readonly'));

export const titleOf = ({ window }: Snapshot) => window.replace(UNSAVED, '').replace(/\W/g, '');

/** Needs a snapshot of everything. */
export function marksOf(snapshot: Snapshot): Marks {
  const parts = snapshot.items.filter((item) => isPartOfDocument(item) && item.dialog === undefined && item.value);
  const text = parts.map((item) =>
    isSheetCell(item) ? `${item.label} ${item.value}` : `${item.value}${item.cut ? item.characters : ''}`,
  );
  const undo = commandCalled('Undo', snapshot);
  const chosen = snapshot.items.find(({ selection, format }) => selection && format);
  return {
    text: withBareMasks(text.join('\n')),
    ...(undo && { undo: is(undo, 'disabled') ? '' : undo.label }),
    ...(chosen && { selection: { text: chosen.selection ?? '', format: `${chosen.format}` } }),
    isUnsaved: UNSAVED.test(snapshot.window),
  };
}

/** Whether nothing shows that the two differ. A format can only be compared where the same words are selected. */
export function areAlike(a: Marks, b: Marks): boolean {
  const isReformatted =
    a.selection && a.selection.text === b.selection?.text && a.selection.format !== b.selection.format;
  return a.text === b.text && !isReformatted && (a.undo === undefined || b.undo === undefined || a.undo === b.undo);
}
