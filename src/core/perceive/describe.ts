import type { Item, Snapshot } from './snapshot.ts';
import { shorten } from './words.ts';

/** Enough to recognise a text by, and short enough that one long document does not fill a prompt. */
const TEXT_SHOWN = 200;
const ROW_SHOWN = 80;
const OPTIONS_SHOWN = 12;

/** Screen text stays on its line and inside its quotes, so it cannot pose as another item. */
function quote(text: string, length = TEXT_SHOWN): string {
  return `'${JSON.stringify(shorten(text, length)).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

function listOptions(options: string[]): string {
  const shown = options.slice(0, OPTIONS_SHOWN).map((option) => quote(option, ROW_SHOWN));
  return `options ${shown.join(' ')}${options.length > OPTIONS_SHOWN ? ` +${options.length - OPTIONS_SHOWN}` : ''}`;
}

type Place = Pick<Item, 'dialog' | 'groups' | 'row' | 'where'>;

function describePlace({ dialog, groups, row, where }: Place, withRowText: boolean): string[] {
  const group = where === 'menu' ? groups?.join(' > ') : groups?.at(-1);
  return [
    dialog && `dialog ${quote(dialog, ROW_SHOWN)}`,
    group && `in ${quote(group, ROW_SHOWN)}`,
    row && `row ${row.index + 1} of ${row.count}${withRowText ? ` ${quote(row.text, ROW_SHOWN)}` : ''}`,
  ].flatMap((part) => part || []);
}

/** A row of one item says no more than the item does. */
const placeOf = (item: Item): Place => (item.row?.text === item.label ? { ...item, row: undefined } : item);

function describeLine(item: Item, place: string[]): string {
  const { range, facts, hints } = item;
  const states = item.states.filter((state) => state !== 'editable' && !(state === 'covered' && item.coveredBy));
  const details = [
    item.value !== null && `= ${quote(item.value)}`,
    ...states,
    item.selection && `selection ${quote(item.selection, ROW_SHOWN)}`,
    item.format && `format ${quote(item.format.join(', '), ROW_SHOWN)}`,
    item.coveredBy && `covered by ${quote(item.coveredBy, ROW_SHOWN)}`,
    item.label === '' && hints?.[0] && `hint ${quote(hints[0], ROW_SHOWN)}`,
    item.role === 'menuitem' && item.shortcut && `key ${quote(item.shortcut, ROW_SHOWN)}`,
    range && `${range.min} to ${range.max}`,
    item.options?.length && listOptions(item.options),
    ...place,
    item.column && item.column !== item.label && `column ${quote(item.column, ROW_SHOWN)}`,
    facts?.date?.relative,
  ].filter(Boolean);
  return `[${item.id}] ${item.role} ${quote(item.label)} (${item.where}) ${details.join(', ')}`.trimEnd();
}

/** `[b7k2] button 'Share' (top-right)`, then whatever else tells the item apart. */
export function describeItem(item: Item): string {
  return describeLine(item, describePlace(placeOf(item), true));
}

/** Neighbours that share a dialog, group and row are indented under one line that names these. */
function describeItems(items: Item[]): string[] {
  const runs: { key: string; place: Place; items: Item[] }[] = [];
  for (const item of items) {
    const place = placeOf(item);
    const key = [place.row?.list, ...describePlace(place, true)].join();
    if (runs.at(-1)?.key === key) runs.at(-1)?.items.push(item);
    else runs.push({ key, place, items: [item] });
  }
  const rowKey = ({ row }: Place) => `${row?.index} ${row?.list}`;
  const listed = new Map<string, string>();
  for (const item of items)
    if (item.row) listed.set(rowKey(item), `${listed.get(rowKey(item)) ?? ''} ${item.label} ${item.value}`);
  return runs.flatMap(({ place, items: run }) => {
    // A row's text is repeated only where some of the row has been left out.
    const whole = place.row?.text
      .split(' | ')
      .every((part) => listed.get(rowKey(place))?.includes(part.replace(/ ?\|?…$/, '')));
    const heading = describePlace(place, !whole);
    if (run.length === 1 || heading.length === 0) return run.map((item) => describeLine(item, heading));
    return [`${heading.join(', ')}:`, ...run.map((item) => `  ${describeLine(item, [])}`)];
  });
}

/** A heading line, then one line for each item. */
export function describeSnapshot(snapshot: Snapshot): string {
  if (!snapshot.target) return snapshot.others.length > 0 ? 'The window has closed.' : 'No window is open.';
  const heading = [snapshot.app, quote(snapshot.window), snapshot.url, snapshot.loading && '(loading)'];
  return [
    heading.filter(Boolean).join(' '),
    ...describeItems(snapshot.items),
    ...(snapshot.omitted > 0 ? [`${snapshot.omitted} more items left out`] : []),
  ].join('\n');
}
