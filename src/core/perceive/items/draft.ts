import type { Rect } from '../../../../native/protocol.ts';
import type { Item, Role, Source } from '../snapshot.ts';
import type { Element } from '../tree/outline.ts';

/** An item in the making, with what the later passes need to know about it. */
export interface Draft {
  item: Item;
  /** Null for what only the pixels show. */
  element: Element | null;
  /** The names of the containers that hold it. Unlike a heading above it, they do not scroll away, so its id uses them. */
  scope: string[];
  /** What its row is called. */
  rowName?: string;
}

export interface TreeDraft extends Draft {
  element: Element;
}

export function newItem(role: Role, label: string, bounds: Rect, source: Source): Item {
  return { id: '', role, label, value: null, states: [], where: '', source, actions: [], bounds };
}

const roles = (...names: Role[]): ReadonlySet<Role> => new Set(names);

export const TOGGLES = roles('checkbox', 'radio', 'switch');
/** Controls that hold a value, and whose label is written outside them. */
export const FIELDS = roles(
  'textfield',
  'textarea',
  'password',
  'combobox',
  'listbox',
  'slider',
  'spinbutton',
  'date',
  'time',
);
/** Items that are there to be read. */
export const TEXTS = roles('text', 'heading', 'cell', 'columnheader', 'alert');
/** Items that stand for an area, in which other items lie. */
export const AREAS = roles('scrollarea', 'canvas', 'terminal', 'listbox');

export function inView({ states }: Item): boolean {
  return !states.includes('offscreen') && !states.includes('in-closed-menu');
}
