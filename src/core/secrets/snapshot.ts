import { assignIds } from '../perceive/items/ids.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import { withTexts } from './mask.ts';
import { secretsOnScreen } from './on-screen.ts';
import type { Secrets } from './secrets.ts';

/** The product's own words. Every other text of an item comes from the screen. */
const OWN = new Set(['id', 'role', 'states', 'where', 'source', 'actions', 'bounds', 'handle', 'facts', 'range']);

const rowKey = ({ row }: Item) => row && `${row.index} ${row.list}`;
const rowName = ({ row }: Item) => row?.text.split(' | ')[0];

/** An id is a hash of an item's label and its row's name, from which a short secret could be worked out. */
function renameAfterMasking(app: string, items: Item[], real: Item[]): void {
  const named = items.filter((item, at) => {
    const was = real[at] as Item;
    return item.label !== was.label || (item.row?.text !== was.row?.text && rowName(item) !== rowName(was));
  });
  const unnumbered = (text = '') => text.replace(/(?<=•secret)\d+/g, '').replaceAll('•secret', '•');
  const drafts = named.map((item) => ({
    item: { ...item, label: unnumbered(item.label), hints: undefined },
    element: null,
    scope: [],
    rowName: unnumbered(rowName(item)),
  }));
  assignIds(`${app} masked`, drafts);
  for (const [at, item] of named.entries()) item.id = drafts[at]?.item.id ?? '';
}

/** The same items in the same order. One that holds no secret is the very same object. */
export function maskSnapshot(snapshot: Snapshot, secrets: Secrets): Snapshot {
  const { items: real, ...rest } = snapshot;
  const byPlace = secretsOnScreen(real, secrets.namingOf);
  for (const [item, value] of byPlace) if (!secrets.addByPlace(value)) byPlace.delete(item);
  for (const { label, value } of real) for (const text of [label, value ?? '']) secrets.note(text);
  secrets.note(snapshot.url ?? '');

  const mask = (text: string) => secrets.mask(text);
  const items = real.map((item): Item => {
    const whole = byPlace.get(item);
    const change = whole ? (text: string) => (text.trim() === whole ? secrets.standInFor(whole) : mask(text)) : mask;
    const masked = withTexts(item, change, OWN);
    const shows = masked.label !== item.label || masked.value !== item.value || masked.hints !== item.hints;
    if (!shows) return masked;
    // Its digits were read as an amount, and a part of it may be selected.
    const { facts: _facts, selection, ...kept } = masked;
    const part =
      selection !== undefined && selection === item.selection && !`${kept.label} ${kept.value}`.includes(selection);
    return {
      ...kept,
      ...(selection !== undefined && { selection: part ? secrets.standInFor(selection) : selection }),
      masked: true,
    };
  });

  const rows = new Set(items.filter(({ masked }) => masked).map(rowKey));
  for (const [at, { row }] of real.entries()) {
    const item = items[at] as Item;
    if (row && item.row && rows.has(rowKey(real[at] as Item)))
      items[at] = { ...item, row: { ...item.row, text: secrets.maskQuoting(row.text) } };
  }
  renameAfterMasking(snapshot.app, items, real);
  return { ...withTexts(rest, mask), items };
}
