import { inView, is } from '../../act/items.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { memoByObject } from '../../words/memo.ts';
import { wordingOf } from '../../words/terms.ts';

/** How a thing is worked, whatever its role is called. */
export type ControlKind = 'toggle' | 'option' | 'field' | 'button' | 'row' | 'text';

/** Something that a clause can be about: an item, or one choice of a closed dropdown. */
export interface Referent {
  /** Which of the places of some words in the item's text it stands for, from 1, in an `each` over words. */
  occurrence?: number;
  item: Item;
  /** Its item's place in reading order. */
  order: number;
  kind: ControlKind;
  label: string;
  /** Set when it is a choice of `item`. */
  option: string | null;
  hints: string[];
  /** What it stands in: row, column, groups, dialog, heading. */
  context: string[];
  /** Tells its row from every other; null outside a list. */
  row: string | null;
  /** Another row has a control with the same label. */
  twin: boolean;
}

export interface Scene {
  snapshot: Snapshot;
  targets: Referent[];
  fields: Referent[];
  /** The cells that can be typed in, as fields. */
  cells: Referent[];
  /** The items of each row. */
  rows: Map<string, Item[]>;
  ids: Set<string>;
  /** The title of the dialog in front, which may be the window itself; null when there is none. */
  dialog: string | null;
  /** Whether a web page is showing, so that the program's frame is not what the user means. */
  web: boolean;
}

const FIELDS = new Set([
  'textfield',
  'textarea',
  'password',
  'combobox',
  'slider',
  'spinbutton',
  'date',
  'time',
  'terminal',
]);
const BUTTONS = new Set(['button', 'link', 'menu', 'menuitem', 'tab', 'columnheader']);
const ROWS = new Set(['listitem', 'row', 'cell', 'treeitem']);

function kindOf(item: Item): ControlKind {
  if (item.role === 'radio' || item.role === 'option') return 'option';
  if (FIELDS.has(item.role) || item.role === 'listbox') return 'field';
  if (item.role === 'checkbox' || item.role === 'switch' || item.actions.includes('set')) return 'toggle';
  if (is(item, 'checked') || is(item, 'unchecked')) return 'toggle';
  if (BUTTONS.has(item.role) || (item.role === 'image' && item.actions.includes('press'))) return 'button';
  return ROWS.has(item.role) ? 'row' : 'text';
}

export function sameLine(a: Item, b: Item): boolean {
  const overlap =
    Math.min(a.bounds.y + a.bounds.height, b.bounds.y + b.bounds.height) - Math.max(a.bounds.y, b.bounds.y);
  return overlap > Math.min(a.bounds.height, b.bounds.height) / 2;
}

const isText = (item: Item | undefined): item is Item =>
  item !== undefined && item.label !== '' && /^(?:text|heading|cell|listitem)$/.test(item.role);

/** A longer text beside a control is prose, not its name. */
const LONGEST_CAPTION = 40;

/** The text that a person would take for the name of a control that has none. */
function captionOf(items: Item[], order: number, kind: ControlKind): string[] {
  const [before, item, after] = [items[order - 1], items[order] as Item, items[order + 1]];
  const follows = kind !== 'field' && isText(after) && sameLine(item, after);
  const caption = follows ? after : isText(before) ? before : undefined;
  return caption && caption.label.length <= LONGEST_CAPTION ? [caption.label] : [];
}

/** How far back a card's text is looked for, when the tree does not say where the card starts. */
const LONGEST_CARD = 12;

/** The text that belongs to one of several like controls: that on its line, else that since the one before it. */
function cardOf(items: Item[], order: number, previous: number): string {
  const item = items[order] as Item;
  const near = items.slice(Math.max(order - LONGEST_CARD, 0), order + LONGEST_CARD);
  const line = near.filter((other) => isText(other) && sameLine(item, other));
  const twinOnLine = near.some((other) => other !== item && other.label === item.label && sameLine(item, other));
  const since = items.slice(Math.max(previous + 1, order - LONGEST_CARD), order).filter(isText);
  return (line.length > 0 && !twinOnLine ? line : since).map((other) => other.label).join(' ');
}

const rowOf = ({ row }: Item) => (row ? `${row.list} ${row.index}` : null);

/** What a row says of itself. The commands that every row has, and the labels in a group of toggles, say nothing of it. */
function rowText(item: Item, members: Item[], repeated: (member: Item) => boolean): string {
  const toggles = members.filter((member) => member.label !== '' && /^(?:toggle|option)$/.test(kindOf(member)));
  const commands = members.filter((member) => member.role === 'button' && repeated(member));
  const silent = new Set([...(toggles.length > 1 ? toggles : []), ...commands].map(({ label }) => label));
  return (item.row?.text ?? '')
    .split(' | ')
    .filter((part) => !silent.has(part))
    .join(' | ');
}

/** A spreadsheet's cells take values too, and go by their column's heading as well as their address. */
function cellFields(targets: Referent[]): Referent[] {
  const cells = targets.filter(({ item }) => item.role === 'cell' && item.actions.includes('type'));
  const headings = new Map<string, string>();
  return cells.map((cell) => {
    const letter = /^[A-Z]+(?=\d+$)/.exec(cell.label)?.[0] ?? '';
    const heading = cell.item.column ?? headings.get(letter);
    if (letter && cell.item.value && !heading) headings.set(letter, cell.item.value);
    return { ...cell, kind: 'field', twin: false, hints: heading && cell.item.row?.text ? [heading] : [] };
  });
}

function dialogOf(snapshot: Snapshot): string | null {
  if (snapshot.target?.kind === 'dialog') return snapshot.window;
  const inner = snapshot.items.findLast((item) => item.dialog !== undefined && inView(item) && !is(item, 'covered'));
  return inner?.dialog ?? null;
}

export const sceneOf = memoByObject((snapshot: Snapshot): Scene => {
  const { items } = snapshot;
  const nameOf = (item: Item) => `${item.role} ${wordingOf(item.label || (item.hints?.[0] ?? ''))}`;
  const names = items.map(nameOf);
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  const shownOptions = new Set(items.filter(({ role }) => role === 'option').map(({ label }) => label));
  const lastSeen = new Map<string, number>();
  const rows = new Map<string, Item[]>();
  for (const item of items) {
    const row = rowOf(item);
    if (row && rows.has(row)) rows.get(row)?.push(item);
    else if (row) rows.set(row, [item]);
  }
  const described = new Map<string, string>();
  const describing = (row: string, item: Item) => {
    if (!described.has(row))
      described.set(
        row,
        rowText(item, rows.get(row) ?? [], (other) => (counts.get(nameOf(other)) ?? 0) > 1),
      );
    return described.get(row);
  };
  const targets: Referent[] = [];
  let heading = '';
  for (const [order, item] of items.entries()) {
    const kind = kindOf(item);
    const name = names[order] as string;
    const twin = (counts.get(name) ?? 0) > 1 && kind !== 'text' && !is(item, 'in-closed-menu');
    const row = rowOf(item);

    const card = twin && !row ? cardOf(items, order, lastSeen.get(name) ?? -1) : '';
    lastSeen.set(name, order);
    const section = item.chrome || item.dialog !== undefined ? '' : heading;
    const context = [
      row ? describing(row, item) : '',
      card,
      item.column,
      ...(item.groups ?? []),
      item.dialog,
      row ? '' : section,
    ].filter((text): text is string => Boolean(text));
    if (item.role === 'heading' && !row) heading = item.label;
    const caption =
      item.label === '' && kind !== 'text' && kind !== 'row' && (kind !== 'button' || !item.hints)
        ? captionOf(items, order, kind)
        : [];
    // A control in a table goes by its column, not by the cell before it.
    const borrowed =
      item.column &&
      kind !== 'button' &&
      kind !== 'row' &&
      kind !== 'text' &&
      kind !== 'option' &&
      rows.get(row ?? '')?.some((other) => other.role === 'cell' && other.label === item.label);
    const label =
      (borrowed && kind === 'field' ? item.column : item.label) || (kind === 'button' ? '' : (caption[0] ?? ''));
    const hints = [
      ...(item.hints ?? []),
      ...(kind === 'button' ? caption : []),
      ...(borrowed && kind === 'field' ? [item.label] : []),
    ];
    targets.push({ item, order, kind, label, option: null, hints, context, row, twin });
    for (const option of item.options ?? []) {
      if (item.role === 'listbox' && shownOptions.has(option)) continue;
      const within = [label, ...hints, ...context].filter(Boolean);
      targets.push({ item, order, kind: 'option', label: option, option, hints: [], context: within, row, twin });
    }
  }
  return {
    snapshot,
    targets,
    fields: targets.filter(({ kind }) => kind === 'field'),
    cells: cellFields(targets),
    rows,
    ids: new Set(items.map(({ id }) => id)),
    dialog: dialogOf(snapshot),
    web: snapshot.url !== null && items.some((item) => item.chrome),
  };
});

/** Whether an item is in the dialog in front. */
export function inDialog(item: Item, scene: Scene): boolean {
  if (scene.dialog === null) return false;
  return item.dialog === scene.dialog || scene.snapshot.target?.kind === 'dialog';
}

/** Equal for targets that do the same: a toolbar's Save and the menu's, a row and its text. */
export function sameness(target: Referent): string {
  const { item, row, kind, option } = target;
  if (row && (kind === 'row' || kind === 'text' || (item.role === 'link' && !target.twin))) return `row ${row}`;
  if (item.url && item.role === 'link' && !item.url.endsWith('#'))
    return `link ${item.url} ${row} ${wordingOf(target.label)}`;
  const name = wordingOf(target.label);
  if (name === '') return `item ${item.id}`;
  const apart = target.twin && !item.chrome ? (row ?? target.context.join()) : '';
  return `${name} ${apart} ${option !== null && target.twin ? item.id : ''}`;
}

/** The buttons that can be pressed now, the browser's own apart. */
export function usableButtons({ targets, web }: Scene): Referent[] {
  return targets.filter(
    ({ kind, item }) =>
      kind === 'button' && !is(item, 'disabled') && !is(item, 'in-closed-menu') && !(web && item.chrome),
  );
}
