/** Finds tables, lists and runs of like cards, and tells each item its row and column. */
import { centre } from '../../geometry.ts';
import { onOneLine, right } from '../layout.ts';
import type { Item } from '../snapshot.ts';
import type { Kind } from '../tree/kinds.ts';
import { attribute, closest, descendants, type Element, has, holds } from '../tree/outline.ts';
import { shorten } from '../words.ts';
import { cardRuns } from './cards.ts';
import { AREAS, FIELDS, type TreeDraft } from './draft.ts';
import { contentOf, nameOf } from './naming.ts';
import { retitleCards } from './sections.ts';

const LONGEST_ROW_TEXT = 240;
/** A list of single links inside a card is the card's own actions while it is no longer than this. */
const MOST_ACTIONS = 5;
const MOST_IN_ROW = 12;
const ROW_KINDS = new Set(['row', 'listitem', 'option', 'treeitem']);

interface List {
  element: Element;
  rows: TreeDraft[][];
  /** Rows that the read left out. */
  unread: number;
}

/** The drafts under each element that has any. */
function membersByElement(drafts: TreeDraft[]): Map<Element, TreeDraft[]> {
  const members = new Map<Element, TreeDraft[]>();
  for (const draft of drafts) {
    if (AREAS.has(draft.item.role)) continue;
    for (let at: Element | null = draft.element; at; at = at.parent) {
      const held = members.get(at);
      if (held) held.push(draft);
      else members.set(at, [draft]);
    }
  }
  return members;
}

/** GTK and LibreOffice list a table's cells with no rows between. */
function rowsOfCells(table: Element, members: Map<Element, TreeDraft[]>): TreeDraft[][] {
  const rows: { cell: Element; drafts: TreeDraft[] }[] = [];
  const columns = table.children.filter(({ kind }) => kind === 'columnheader').length;
  table.children
    .filter(({ kind }) => kind !== 'columnheader')
    .forEach((cell, at) => {
      const last = rows.at(-1);
      const number = attribute(cell, 'row');
      const sameRow =
        last &&
        (number !== ''
          ? number === attribute(last.cell, 'row')
          : cell.bounds && last.cell.bounds
            ? onOneLine(cell.bounds, last.cell.bounds)
            : columns > 0 && at % columns > 0);
      if (sameRow) last.drafts.push(...(members.get(cell) ?? []));
      else rows.push({ cell, drafts: [...(members.get(cell) ?? [])] });
    });
  return rows.map(({ drafts }) => drafts).filter((drafts) => drafts.length > 0);
}

/** Old pages are laid out in a table, whose few rows hold the whole page. */
function laysOut(rows: Element[], members: Map<Element, TreeDraft[]>): boolean {
  return (
    rows.length <= 3 &&
    rows.some(
      (row) =>
        row.web &&
        descendants(row).some(({ kind }) => kind === 'table' || kind === 'form') &&
        (members.get(row)?.length ?? 0) > MOST_IN_ROW,
    )
  );
}

function listsOf(element: Element, members: Map<Element, TreeDraft[]>): List[] {
  const { kind, children, parent } = element;
  // A table's row groups are part of the table, and a row's cells are no list.
  if ((kind === 'generic' && parent?.kind === 'table') || kind === 'row') return [];
  const unread = element.node.childCount - children.length;
  const entries =
    kind === 'table' ? children.flatMap((child) => (child.kind === 'generic' ? child.children : [child])) : children;
  const marked = entries.filter(
    (child) => ROW_KINDS.has(child.kind) || (child.kind === 'image' && has(child, 'selectable')),
  );
  if (marked.length > 0) {
    const heads = (row: Element) => {
      const count = (wanted: Kind) => row.children.filter((cell) => cell.kind === wanted).length;
      return count('columnheader') > count('cell');
    };
    // A branch's row does not include the branches under it.
    const own = (row: Element) =>
      (members.get(row) ?? []).filter(({ item, element: one }) => item.role !== 'treeitem' || one === row);
    if (kind === 'table' && laysOut(marked, members)) return [];
    return [
      {
        element,
        unread,
        rows: marked
          .filter((row) => !heads(row))
          .map(own)
          .filter((row) => row.length > 0),
      },
    ];
  }
  if (kind === 'table' || kind === 'tree') return [{ element, rows: rowsOfCells(element, members), unread: 0 }];
  const runs = children.length > 1 ? cardRuns(element, members) : [];
  const onlyCards = runs.length === 1 && runs[0]?.length === children.length;
  return runs.map((rows) => ({ element, rows, unread: onlyCards ? unread : 0 }));
}

function wordsShown({ role, label, value, states }: Item): string {
  if (role === 'cell') return value ?? label;
  return FIELDS.has(role) && value && !states.includes('secret') ? value : label;
}

function nameRow(row: TreeDraft[]): string {
  const worded = row.filter(({ item }) => /\p{L}{2}/u.test(item.label) && item.value === null);
  const leads = ({ item }: TreeDraft) => item.role !== 'button' && item.role !== 'image' && !FIELDS.has(item.role);
  const lead = worded.find(({ item }) => item.role === 'heading') ?? worded.find(leads) ?? row.find(leads);
  return lead?.item.label ?? '';
}

function attachColumns(table: Element, drafts: TreeDraft[]): void {
  const headers = descendants(table).filter(
    (one) =>
      one.kind === 'columnheader' && closest(one.parent, ({ kind }) => kind === 'table' || kind === 'tree') === table,
  );
  if (headers.length === 0) return;
  const names = new Map(headers.map((header) => [header, nameOf(header) || contentOf(header)]));
  for (const { item, element } of drafts) {
    const cell = closest(element, ({ kind, parent }) => kind === 'cell' && parent?.kind !== 'cell');
    if (!cell || !holds(table, cell)) continue;
    const x = cell.bounds && centre(cell.bounds).x;
    const number = attribute(cell, 'column');
    const header =
      headers.findLast(({ bounds }) => bounds && x !== null && bounds.x <= x && x < right(bounds)) ??
      headers[number === '' ? (cell.parent?.children.indexOf(cell) ?? 0) % headers.length : Number(number)];
    const name = header && names.get(header);
    if (name) item.column = name;
  }
}

export function attachRows(drafts: TreeDraft[]): void {
  const members = membersByElement(drafts);
  // Outer lists come first, so that an inner one has the last word.
  const lists = [...members.keys()].sort((a, b) => a.order - b.order).flatMap((element) => listsOf(element, members));
  const names = new Map<string, number>();
  for (const { element, rows, unread } of lists) {
    const stem = nameOf(element) || (element.kind === 'table' ? 'table' : 'list');
    names.set(stem, (names.get(stem) ?? 0) + 1);
    const list = names.get(stem) === 1 ? stem : `${stem} ${names.get(stem)}`;
    retitleCards(rows);
    rows.forEach((row, index) => {
      const text = shorten(
        [...new Set(row.map(({ item }) => wordsShown(item)))].filter(Boolean).join(' | '),
        LONGEST_ROW_TEXT,
      );
      const rowName = nameRow(row);
      for (const draft of row) {
        // A card's own little list of actions does not take its items out of the card.
        const listed = draft.item.role === 'treeitem' || draft.item.role === 'option';
        if (
          draft.item.row &&
          row.length < 2 &&
          !listed &&
          rows.length <= MOST_ACTIONS &&
          element.parent?.kind !== 'listitem'
        )
          continue;
        draft.item.row = { list, index, count: rows.length + unread, text };
        draft.rowName = (row.length > 1 && draft.item.value === null) || FIELDS.has(draft.item.role) ? rowName : '';
      }
    });
    if (element.kind === 'table' || element.kind === 'tree') attachColumns(element, members.get(element) ?? []);
  }
}
