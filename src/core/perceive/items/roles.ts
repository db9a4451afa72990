/** Which elements are controls, where their kind alone does not tell. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Role } from '../snapshot.ts';
import type { Kind } from '../tree/kinds.ts';
import { closest, type Element, has } from '../tree/outline.ts';
import { markupWords, nameOf } from './naming.ts';

/** Elements that are one item whatever they hold. */
const CONTROLS: Partial<Record<Kind, Role>> = {
  button: 'button',
  toggle: 'button',
  link: 'link',
  checkbox: 'checkbox',
  radio: 'radio',
  switch: 'switch',
  textfield: 'textfield',
  textarea: 'textarea',
  password: 'password',
  combobox: 'combobox',
  slider: 'slider',
  spinbutton: 'spinbutton',
  date: 'date',
  time: 'time',
  tab: 'tab',
  menuitem: 'menuitem',
  option: 'option',
  treeitem: 'treeitem',
  progress: 'progress',
  terminal: 'terminal',
};
const THUMB_WORDS = ['handle', 'thumb', 'knob'];

function homeMadeRole(element: Element): Role | undefined {
  // A gallery's thumbnails are bare boxes that can be selected.
  const isThumbnail = has(element, 'selectable') && !has(element, 'editable') && element.node.childCount === 0;
  if (!element.web && isThumbnail && nameOf(element)) return 'listitem';
  if (!element.web || !has(element, 'focusable')) return undefined;
  if (has(element, 'editable')) return 'textarea';
  const words = markupWords(element);
  return words.includes('slider') && THUMB_WORDS.some((word) => words.includes(word)) ? 'slider' : undefined;
}

/** The role of an element that is a control; undefined for any other. */
export function controlRole(element: Element): Role | undefined {
  const { kind, parent, children, web } = element;
  switch (kind) {
    case 'radio':
      return parent?.kind === 'tablist' ? 'tab' : 'radio';
    case 'textfield':
      return has(element, 'multiline') ? 'textarea' : 'textfield';
    case 'date':
      return onlyOnLinux(element.node, 'input-type') === 'time' ? 'time' : 'date';
    case 'menu':
      // Without a name it is the list that drops down, and not the entry that opens it.
      return nameOf(element) && (!web || has(element, 'haspopup')) ? 'menu' : undefined;
    case 'menuitem': {
      const opens =
        element.node.childCount > 0 && (has(element, 'haspopup') || children.some((child) => child.kind === 'popup'));
      // Qt lists no children for a closed menu.
      return (opens || parent?.kind === 'menubar') && !web ? 'menu' : 'menuitem';
    }
    case 'listitem':
      return web && closest(parent, (one) => one.kind === 'listbox' || one.kind === 'list')?.kind === 'listbox'
        ? 'option'
        : undefined;
    case 'image':
      return has(element, 'selectable') ? 'listitem' : undefined;
    case 'treeitem':
      return children.some((child) => child.kind === 'cell') ? undefined : 'treeitem';
    case 'document':
      return has(element, 'editable') ? 'textarea' : undefined;
    case 'generic':
      return homeMadeRole(element);
    default:
      return CONTROLS[kind];
  }
}

export function isControl(element: Element): boolean {
  return element.kind === 'listbox' || controlRole(element) !== undefined;
}
