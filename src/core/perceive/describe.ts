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

/** `[b7k2] button 'Share' (top-right)`, then whatever else tells the item apart. */
export function describeItem(item: Item): string {
  const { row, range, facts, hints } = item;
  const group = item.groups?.at(-1);
  const states = item.states.filter((state) => state !== 'editable' && !(state === 'covered' && item.coveredBy));
  const details = [
    item.value !== null && `= ${quote(item.value)}`,
    ...states,
    item.coveredBy && `covered by ${quote(item.coveredBy, ROW_SHOWN)}`,
    item.label === '' && hints?.[0] && `hint ${quote(hints[0], ROW_SHOWN)}`,
    range && `${range.min} to ${range.max}`,
    item.options?.length && listOptions(item.options),
    item.dialog && `dialog ${quote(item.dialog, ROW_SHOWN)}`,
    group && `in ${quote(group, ROW_SHOWN)}`,
    row && row.text !== item.label && `row ${row.index + 1} of ${row.count} ${quote(row.text, ROW_SHOWN)}`,
    item.column && item.column !== item.label && `column ${quote(item.column, ROW_SHOWN)}`,
    facts?.date?.relative,
  ].filter(Boolean);
  return `[${item.id}] ${item.role} ${quote(item.label)} (${item.where}) ${details.join(', ')}`.trimEnd();
}

/** A heading line, then one line for each item. */
export function describeSnapshot(snapshot: Snapshot): string {
  if (!snapshot.target) return 'No window is open.';
  const heading = [snapshot.app, quote(snapshot.window), snapshot.url, snapshot.loading && '(loading)'];
  return [
    heading.filter(Boolean).join(' '),
    ...snapshot.items.map(describeItem),
    ...(snapshot.omitted > 0 ? [`${snapshot.omitted} more items left out`] : []),
  ].join('\n');
}
