/** GTK 4's tree, put as the other toolkits put theirs. */
import type { RawNode, Rect } from '../../protocol.ts';
import type { Kind } from './app.ts';
import type { Extents } from './calls.ts';
import type { Space } from './space.ts';

/** A widget with no label is named after its class: `GtkImage`, `EditorSourceView`. */
const OWN_CLASS = /^(?:Gtk|Adw)(?:[A-Z][a-z]+)+$/;
const ANY_CLASS = /^(?:[A-Z][a-z\d]+){2,}$/;
/** These have no text of their own to be named after, as a label or a button has. */
const WORDLESS = new Set([
  'text',
  'entry',
  'panel',
  'filler',
  'scroll pane',
  'list',
  'list box',
  'table',
  'tree table',
  'table row',
  'table cell',
  'list item',
  'tool bar',
]);

/** The program's commands, which a window lists as its own actions: `page.save-as`. */
export const isNamedAction = (action: string) => /^[\w-]+\.[\w.-]+$/.test(action);

function nameOf({ name, role }: RawNode): string {
  if (OWN_CLASS.test(name) || (WORDLESS.has(role) && ANY_CLASS.test(name))) return '';
  // A button says its label twice, the first time with any mnemonic.
  const half = name.slice(Math.ceil(name.length / 2)).trim();
  return role.endsWith('button') && name.replace('_', '') === `${half} ${half}` ? half : name;
}

export function mendGtk4(node: RawNode, { interfaces }: Kind, parent: Kind | null): void {
  node.name = nameOf(node);
  if (node.parent !== null) node.actions = node.actions.filter((action) => !isNamedAction(action));
  // A menu button is a box around the button that is pressed.
  if (node.role === 'push button' && node.actions.length === 0 && node.childCount > 0)
    Object.assign(node, { role: 'panel', name: '' });
  if (node.role === 'push button' && parent?.role === 'push button') node.states.push('expandable', 'haspopup');
  // A toggle button tells what it is only while it is down.
  else if (node.role === 'push button' && node.states.includes('pressed')) node.role = 'toggle button';
  // A page of a stack is no widget, and only holds one.
  const placed = interfaces.has('Component');
  // Only a window says that it shows. What is hidden is left out of the tree, or has no size.
  const hasRoom = !placed || (node.bounds !== null && node.bounds.width > 0 && node.bounds.height > 0);
  if (hasRoom && !node.states.includes('showing')) node.states.unshift('showing');
}

/** A popover claims the place of its button. It is really a window of its own, known by its size. */
export function inPopover(popups: Rect[], [x, y, width, height]: Extents, space: Space): Space {
  const { scale } = space;
  const popup = popups.find((one) => one.width === width * scale && one.height === height * scale);
  return popup ? { scale, x: popup.x - x * scale, y: popup.y - y * scale } : space;
}
