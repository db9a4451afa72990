/** Finds tables, lists and runs of like cards, and tells each item its row and column. */
import { centre } from '../../geometry.ts';
import { onOneLine, right } from '../layout.ts';
import type { Item } from '../snapshot.ts';
import { attribute, closest, descendants, type Element, holds } from '../tree/outline.ts';
import { shorten } from '../words.ts';
import { AREAS, FIELDS, TEXTS, type TreeDraft } from './draft.ts';
import { contentOf, nameOf } from './naming.ts';

const LONGEST_ROW_TEXT = 240;
/** With more items than this, like neighbours are sections of the page and not cards. */
const MOST_CARD_ITEMS = 24;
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

function shapeOf(element: Element): string {
  return [element.kind, attribute(element, 'tag'), attribute(element, 'class').split(' ')[0]].join();
}

function alike(a: TreeDraft[], b: TreeDraft[]): boolean {
  const [rolesA, rolesB] = [a, b].map((drafts) => new Set(drafts.map(({ item }) => item.role)));
  const shared = [...(rolesA ?? [])].filter((role) => rolesB?.has(role)).length;
  const evenSizes = Math.max(a.length, b.length) <= 2 * Math.min(a.length, b.length);
  return evenSizes && shared >= 0.6 * Math.max(rolesA?.size ?? 0, rolesB?.size ?? 0);
}

/** Children of one make, each with some text and something more. */
function likeCards(element: Element, members: Map<Element, TreeDraft[]>): TreeDraft[][] {
  const byShape = new Map<string, TreeDraft[][]>();
  for (const child of element.children) {
    const held = members.get(child) ?? [];
    if (held.length < 2 || held.length > MOST_CARD_ITEMS || child.kind !== 'generic') continue;
    // Like rows of buttons are a keypad or a toolbar.
    if (!held.some(({ item }) => TEXTS.has(item.role) || item.role === 'link' || item.role === 'checkbox')) continue;
    if (held.filter(({ item }) => FIELDS.has(item.role)).length > 2) continue;
    const shape = element.web ? shapeOf(child) : held.map(({ item }) => item.role).join();
    const cards = byShape.get(shape);
    if (cards) cards.push(held);
    else byShape.set(shape, [held]);
  }
  const run = [...byShape.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  const typical = run[Math.floor(run.length / 2)] ?? [];
  const cards = run.filter((card) => alike(card, typical));
  return cards.length >= 2 ? cards : [];
}

function listOf(element: Element, members: Map<Element, TreeDraft[]>): List | null {
  const unread = element.node.childCount - element.children.length;
  const bodies =
    element.kind === 'table'
      ? element.children.flatMap((child) => (child.kind === 'generic' ? child.children : [child]))
      : element.children;
  if (element.kind === 'generic' && element.parent?.kind === 'table') return null;
  const marked = bodies.filter(
    (child) =>
      ROW_KINDS.has(child.kind) ||
      (members.get(child)?.[0]?.element === child && members.get(child)?.[0]?.item.role === 'listitem'),
  );
  if (marked.length > 0) {
    const rows = marked
      .filter(
        (row) =>
          !row.children.some(({ kind }) => kind === 'columnheader') ||
          (row.children.some(({ kind }) => kind === 'cell') && row !== marked[0]),
      )
      .map((row) => members.get(row) ?? [])
      .filter((held) => held.length > 0);
    return { element, rows, unread };
  }
  if (element.kind === 'table' || element.kind === 'tree')
    return { element, rows: rowsOfCells(element, members), unread: 0 };
  const rows = likeCards(element, members);
  return rows.length > 0 ? { element, rows, unread } : null;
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
  const lists = [...members.keys()]
    .sort((a, b) => a.order - b.order)
    .flatMap((element) => (element.children.length > 0 && listOf(element, members)) || []);
  const names = new Map<string, number>();
  for (const { element, rows, unread } of lists) {
    const stem = nameOf(element) || (element.kind === 'table' ? 'table' : 'list');
    names.set(stem, (names.get(stem) ?? 0) + 1);
    const list = names.get(stem) === 1 ? stem : `${stem} ${names.get(stem)}`;
    rows.forEach((row, index) => {
      const text = shorten(
        [...new Set(row.map(({ item }) => wordsShown(item)))].filter(Boolean).join(' | '),
        LONGEST_ROW_TEXT,
      );
      const rowName = nameRow(row);
      for (const draft of row) {
        // A card's own little list of actions does not take its items out of the card.
        const listed = draft.item.role === 'treeitem' || draft.item.role === 'option';
        if (draft.item.row && row.length < 2 && !listed && rows.length < MOST_CARD_ITEMS / 4) continue;
        draft.item.row = { list, index, count: rows.length + unread, text };
        draft.rowName = (row.length > 1 && draft.item.value === null) || FIELDS.has(draft.item.role) ? rowName : '';
      }
    });
    if (element.kind === 'table' || element.kind === 'tree') attachColumns(element, members.get(element) ?? []);
  }
}
