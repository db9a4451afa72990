/** A spreadsheet shows hundreds of empty cells, and names each by its address. */
import { onOneLine } from '../layout.ts';
import type { Item } from '../snapshot.ts';
import { attribute } from '../tree/outline.ts';
import type { Draft, TreeDraft } from './draft.ts';

const ADDRESS = /^[A-Z]{1,3}\d+$/;

export function isAddress(label: string): boolean {
  return ADDRESS.test(label);
}

const isSheetCell = ({ role, label, value }: Item) => role === 'cell' && value !== null && isAddress(label);

/** A sheet that tells of no cells still has a box for the current one's address, and its content in a bar beside that. */
export function barsOf(items: Item[]): { address: Item; content: Item } | undefined {
  const canvas = items.find(({ role, dialog }) => role === 'canvas' && dialog === undefined);
  if (!canvas || items.some(isSheetCell)) return undefined;
  const fields = items.filter(({ actions, source, form }) => actions.includes('type') && source !== 'ocr' && !form);
  const [address, content] = fields.slice(fields.findIndex(({ value }) => isAddress(value?.split(':')[0] ?? '')));
  if (!address || !content || !onOneLine(address.bounds, content.bounds)) return undefined;
  const isBar = content.bounds.width > canvas.bounds.width / 2 && content.bounds.y < canvas.bounds.y;
  return isBar ? { address, content } : undefined;
}

const placeOf = ({ element }: Draft, axis: 'row' | 'column') => (element ? Number(attribute(element, axis)) : 0);

/** Takes the first row for the columns' names, and numbers the rows as the sheet does. */
export function headSheet(drafts: TreeDraft[]): void {
  const cells = drafts.filter(({ item }) => isSheetCell(item));
  const heads = new Map(
    cells.filter((cell) => placeOf(cell, 'row') === 0).map((cell) => [placeOf(cell, 'column'), cell.item.value]),
  );
  const count = cells.reduce((most, cell) => (cell.item.value ? Math.max(most, placeOf(cell, 'row') + 1) : most), 0);
  for (const cell of cells) {
    const { item } = cell;
    const [index, head] = [placeOf(cell, 'row'), heads.get(placeOf(cell, 'column'))];
    if (head && index > 0 && /\p{L}/u.test(head)) item.column = head;
    if (item.row?.text) item.row = { ...item.row, index, count };
    else delete item.row;
  }
}

/** Leaves out empty cells, but for the current one, those that border on the filled part, and those that `goal` names. */
export function thinSheet(drafts: Draft[], goal: string): Draft[] {
  const filled = drafts.filter(({ item }) => isSheetCell(item) && item.value !== '');
  const edge = (axis: 'row' | 'column') => filled.reduce((most, cell) => Math.max(most, placeOf(cell, axis) + 1), 0);
  const [lastRow, lastColumn] = [edge('row'), edge('column')];
  const named = new Set(goal.toUpperCase().match(/\b[A-Z]{1,3}\d+\b/g));
  return drafts.filter((draft) => {
    const { item } = draft;
    if (!isSheetCell(item) || item.states.includes('focused') || named.has(item.label)) return true;
    return placeOf(draft, 'row') <= lastRow && placeOf(draft, 'column') <= lastColumn;
  });
}
