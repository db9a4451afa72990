/** Where an element stands: the groups, dialog and form around it, and whether it is in view. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Rect } from '../../../../native/protocol.ts';
import { intersection } from '../../geometry.ts';
import type { Item } from '../snapshot.ts';
import type { Kind } from '../tree/kinds.ts';
import { closest, descendants, type Element } from '../tree/outline.ts';
import { shorten, tidy } from '../words.ts';
import { contentOf, nameOf } from './naming.ts';
import { isMarker } from './prose.ts';

export interface Context {
  groups: string[];
  dialog?: string;
  form?: Element;
  chrome: boolean;
  /** Something around it listens for clicks. */
  listened: boolean;
}

const LONGEST_GROUP = 80;
/** The names of these say where a thing is. A window's or a page's is a title, which changes as the user works. */
const GROUPING: ReadonlySet<Kind> = new Set([
  'generic',
  'form',
  'toolbar',
  'popup',
  'tablist',
  'list',
  'listbox',
  'table',
  'tree',
]);
const FRAME: ReadonlySet<Kind> = new Set(['toolbar', 'menubar']);
const MENUS: ReadonlySet<Kind> = new Set(['menu', 'popup', 'menubar']);
const LISTS: ReadonlySet<Kind> = new Set(['table', 'tree', 'list', 'listbox']);

export function inGroup(context: Context, name: string): Context {
  const group = shorten(name, LONGEST_GROUP);
  return group && group !== context.groups.at(-1) ? { ...context, groups: [...context.groups, group] } : context;
}

function dialogTitle(dialog: Element): string {
  const heading = nameOf(dialog) ? undefined : descendants(dialog).find(({ kind }) => kind === 'heading');
  return shorten(heading ? contentOf(heading) : nameOf(dialog), LONGEST_GROUP);
}

function groupName(element: Element): string {
  const { kind, web, parent, node } = element;
  // A list inside a list's entry is a branch of a tree, and goes by that entry.
  if (kind === 'list' && parent?.kind === 'listitem' && !nameOf(element)) {
    const lead = parent.children.filter((one) => one.order < element.order && !isMarker(one));
    return tidy(lead.map(contentOf).join(' '));
  }
  // A status bar and a cell that only lays things out are named after what they hold.
  if (!GROUPING.has(kind) || node.role === 'status bar' || /^t[dr]$/.test(onlyOnLinux(element.node, 'tag'))) return '';
  const name = nameOf(element);
  // Qt names a row of tabs after the one in front.
  if (kind === 'tablist' && element.children.some((tab) => nameOf(tab) === name)) return '';
  const title = name && !web ? tidy(closest(element, (one) => one.parent === null)?.node.name) : '';
  return (title && name.startsWith(title)) || (node.role.startsWith('document') && !web) ? '' : name;
}

/** The context of what lies in `element`. */
export function enter(element: Element, context: Context): Context {
  const { kind, web, parent } = element;
  if (kind === 'document') return parent?.web ? context : { ...context, groups: [], chrome: false, listened: false };
  if (kind === 'dialog')
    return { groups: [], dialog: dialogTitle(element), form: element, chrome: false, listened: false };
  let inner = context;
  if (kind === 'form') inner = { ...inner, form: element };
  // A window's own menu that has no place lists the program's commands.
  const isCommands = kind === 'popup' && parent?.parent === null && element.bounds === null;
  if ((FRAME.has(kind) || isCommands) && !web) inner = { ...inner, chrome: true };
  return inGroup(inner, groupName(element));
}

/** Marks an item that is out of view. False when it is hidden, so that no scrolling or menu leads to it. */
export function placeOutOfView(item: Item, element: Element, window: Rect): boolean {
  if (!element.web && closest(element.parent, ({ kind }) => MENUS.has(kind))) {
    item.states.push('in-closed-menu');
    item.where = 'menu';
    return true;
  }
  const viewport = closest(
    element.parent,
    ({ kind, seen }) => seen !== null && (kind === 'document' || kind === 'scroller' || LISTS.has(kind)),
  );
  const { bounds } = element;
  if (!viewport?.seen || !(element.web || bounds || LISTS.has(viewport.kind))) return false;
  // A toolkit's widget that is out of sight where its place, or its row, is in sight has been hidden.
  const row = closest(element.parent, ({ kind }) => kind === 'listitem' || kind === 'cell');
  if (!element.web && (row?.seen || (bounds && intersection(bounds, viewport.seen)))) return false;
  // Pages park what is only for screen readers far to the left.
  if (bounds && bounds.x + bounds.width < window.x - window.width) return false;
  const firstSeen = viewport.children.find(({ seen }) => seen);
  const side = element.node.clipped ? element.node.bounds : bounds;
  const above = side ? side.y < viewport.seen.y + viewport.seen.height / 2 : element.order < (firstSeen?.order ?? 0);
  item.states.push('offscreen');
  item.where = above ? 'above' : 'below';
  return true;
}
