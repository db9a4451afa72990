/** One element as one item: its label, value, states and the verbs it takes. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import { MAX_NODE_TEXT } from '../../../../native/protocol.ts';
import type { Verb } from '../../act/verb.ts';
import { NOWHERE } from '../layout.ts';
import type { Item, Role, State } from '../snapshot.ts';
import { attribute, closest, descendants, type Element, has } from '../tree/outline.ts';
import { tidy } from '../words.ts';
import { FIELDS, newItem, TEXTS, TOGGLES } from './draft.ts';
import { contentOf, hintsOf, nameOf, rawTextOf } from './naming.ts';
import { isAddress } from './sheets.ts';
import { choiceLabel, choicesIn, chosenIn, isoValue } from './values.ts';

const VERBS: Partial<Record<Role, Verb[]>> = {
  checkbox: ['press', 'set'],
  radio: ['press', 'set'],
  switch: ['press', 'set'],
  textfield: ['type'],
  textarea: ['type'],
  terminal: ['type'],
  combobox: ['select'],
  listbox: ['select'],
  slider: ['set'],
  spinbutton: ['set', 'type'],
  date: ['set'],
  time: ['set'],
  option: ['press', 'select'],
  treeitem: ['press', 'select'],
  listitem: ['press', 'select', 'double-press'],
  scrollarea: ['scroll'],
  progress: [],
};
/** Chromium names a file input after its label and its file, which is a value and would change its id. */
const FILE_INPUT = /^(.+): (?:No file chosen|(.+\.\w{1,5}|\d+ files))$/;
/** Chromium's own menus, and many a page's, put a command's shortcut in its name. */
const ACCELERATED = /^(.+?) ((?:(?:Ctrl|Alt|Shift|Cmd)(?: ?\+ ?|-))+\S+|F\d\d?)$/;
const CARRIED_STATES = ['disabled', 'focused', 'required', 'invalid', 'busy', 'default'] as const;
const SELECTABLE: ReadonlySet<Role> = new Set(['option', 'listitem', 'treeitem', 'cell', 'row', 'tab']);
const TYPED_IN: ReadonlySet<Role> = new Set(['textfield', 'textarea', 'spinbutton', 'combobox', 'cell']);

/** The part of a combobox that takes typing, where it has one. */
function entryOf(element: Element): Element | undefined {
  return element.kind === 'combobox' ? descendants(element).find(({ kind }) => kind === 'textfield') : undefined;
}

/** Some calculators make their keys of toggle buttons, which never stay down. */
function isKeypadKey({ parent }: Element): boolean {
  return (parent?.children.filter(({ kind, node }) => kind === 'toggle' && /^\d$/.test(node.name)).length ?? 0) >= 9;
}

function hasTwoStates(element: Element, role: Role): boolean {
  if (TOGGLES.has(role)) return true;
  if (element.kind === 'toggle')
    return !has(element, 'expandable') && !has(element, 'haspopup') && !isKeypadKey(element);
  return (
    role !== 'tab' &&
    (has(element, 'checkable') || has(element, 'checked') || /^(check|radio) menu/.test(element.node.role))
  );
}

function tickOf(element: Element, role: Role): State[] {
  const { node } = element;
  if (has(element, 'mixed')) return ['mixed'];
  if (!hasTwoStates(element, role)) return [];
  const on = has(element, 'checked') || has(element, 'pressed') || (node.role.startsWith('AX') && node.value === '1');
  // A list marks its choice by selection, and may call every entry checkable.
  return on ? ['checked'] : SELECTABLE.has(role) ? [] : ['unchecked'];
}

function statesOf(element: Element, role: Role): State[] {
  const entry = entryOf(element);
  const either = (state: Parameters<typeof has>[1]) =>
    has(element, state) || (entry !== undefined && has(entry, state));
  const row = role === 'cell' && element.parent?.kind !== 'table' ? element.parent : null;
  // Chromium calls a read-only field disabled, though it takes the focus and often opens a picker.
  const onlyReadonly = has(element, 'readonly') && has(element, 'focusable');
  const carried = CARRIED_STATES.filter((state) =>
    state === 'disabled' ? has(element, state) && !onlyReadonly : either(state),
  );
  const states: State[] = [...carried, ...tickOf(element, role)];
  const selected = has(element, 'selected') || (row !== null && has(row, 'selected'));
  // Qt tells which tab is in front by the focus alone.
  const leads =
    !element.web && has(element, 'focused') && !element.parent?.children.some((tab) => has(tab, 'selected'));
  const frontTab = role === 'tab' && (has(element, 'checked') || element.node.value === '1' || leads);
  // SwiftUI draws a choice among pictures as buttons, one of which is selected.
  const chooses = SELECTABLE.has(role) || element.node.role === 'AXButton';
  // A page that ticks an entry by its style alone says so in its class.
  const isTicked = role === 'link' && attribute(element, 'class').split(' ').includes('checked');
  if (frontTab || isTicked || (selected && chooses)) states.push('selected');
  if (has(element, 'expanded')) states.push('expanded');
  else if (has(element, 'expandable') || (role === 'link' && has(element, 'haspopup'))) states.push('collapsed');
  else if (role === 'menu') states.push(descendants(element).some(({ seen }) => seen) ? 'expanded' : 'collapsed');
  if (has(element, 'multiselectable') && role === 'listbox') states.push('multiselect');
  if (role === 'heading' && !element.web && has(element, 'editable')) states.push('editable');
  if (TYPED_IN.has(role)) {
    const fixed = has(element, 'readonly') || !either('editable');
    if (!fixed) states.push('editable');
    else if (role === 'textfield' || role === 'textarea') states.push('readonly');
  }
  if ((role === 'date' || role === 'time') && descendants(element).some((part) => has(part, 'focused')))
    states.push('focused');
  return [...new Set(states)];
}

function verbsOf(role: Role, states: State[], element: Element): Verb[] {
  if (states.includes('disabled')) return [];
  if (states.includes('readonly')) return ['press'];
  const typing: Verb[] = states.includes('editable') ? ['type'] : [];
  if (role === 'cell' && (!element.web || closest(element, (one) => has(one, 'selectable')))) {
    return ['press', 'select', 'double-press', ...typing];
  }
  const setting: Verb[] = states.includes('checked') || states.includes('unchecked') ? ['set'] : [];
  return [...new Set<Verb>([...(VERBS[role] ?? ['press']), ...typing, ...setting])];
}

function valueIn(element: Element, role: Role): string | null {
  const { value, range } = element.node;
  switch (role) {
    case 'textfield':
    case 'textarea':
    case 'terminal':
      // A page's editor keeps its paragraphs in elements of their own.
      return value || (element.web ? element.children.map(contentOf).join('\n').trim() : '');
    case 'combobox': {
      const entry = entryOf(element) ?? (has(element, 'editable') ? element : null);
      // What is marked in a toolkit's list need not have been chosen, and its name is what it shows.
      const shown =
        !element.web && choicesIn(element).map(choiceLabel).includes(nameOf(element)) ? nameOf(element) : '';
      return entry ? (entry.node.value ?? '') : shown || chosenIn(element) || tidy(value) || contentOf(element);
    }
    case 'listbox':
      return chosenIn(element);
    case 'date':
    case 'time':
      return isoValue(element);
    case 'spinbutton':
      return has(element, 'editable') ? tidy(value) : tidy(value) || String(range?.now ?? '');
    case 'slider':
    case 'progress':
      return range ? String(Number(range.now.toPrecision(7))) : tidy(value) || null;
    default:
      return null;
  }
}

function labelOf(element: Element, role: Role, value: string | null): string {
  const name = nameOf(element);
  // A GTK dropdown is named after its choice, which is no label and would change its id.
  if (role === 'combobox' && name === value) return '';
  if (FIELDS.has(role) || role === 'terminal' || role === 'progress' || role === 'scrollarea') return name;
  if (TEXTS.has(role) && element.web) return contentOf(element) || name;
  return name || (TOGGLES.has(role) || (role === 'tab' && !element.web) ? '' : contentOf(element));
}

export function itemOf(element: Element, role: Role, label?: string): Item {
  const value = valueIn(element, role);
  const item = newItem(role, label ?? labelOf(element, role, value), element.seen ?? element.bounds ?? NOWHERE, 'ax');
  item.value = value;
  item.states = statesOf(element, role);
  item.actions = verbsOf(role, item.states, element);
  item.handle = element.node.handle;
  const file = role === 'button' && onlyOnLinux(element.node, 'tag') === 'input' ? FILE_INPUT.exec(item.label) : null;
  if (file) [item.label, item.value] = [file[1] ?? '', file[2] ?? ''];
  // An avatar's initials are a picture of the name that follows them.
  if (role === 'listitem') item.label = item.label.replace(/^(\p{Lu})(\p{Lu}) (?=\1\S* (?:\S+ )*?\2)/u, '');
  const keyed = role === 'menuitem' ? ACCELERATED.exec(item.label) : null;
  if (keyed) [item.label, item.shortcut] = [keyed[1] ?? '', keyed[2]];
  const { range, characters } = element.node;
  const text = value ?? (role === 'text' ? rawTextOf(element) : null);
  if (text !== null && (characters || text.length >= MAX_NODE_TEXT)) {
    Object.assign(item, { cut: { searched: [] } }, characters && { characters });
  }
  const hints = role === 'text' ? [] : hintsOf(element, item.label);
  // A page's keys may be bare letters, which could as well be part of the name.
  const isEntry = role === 'menuitem' || (role === 'link' && closest(element, ({ kind }) => kind === 'popup') !== null);
  const unkeyed = isEntry && element.web ? /^(.+?) [A-Z\d](?:, ?[A-Z\d])?$/.exec(item.label)?.[1] : undefined;
  if (unkeyed) hints.push(unkeyed);
  if (file) hints.push('Choose file');
  const shownValue = role === 'slider' ? attribute(element, 'value-text') : '';
  if (shownValue && shownValue !== value) hints.push(shownValue);
  if (hints.length > 0) item.hints = hints;
  if (range && range.max > range.min && (role === 'slider' || role === 'spinbutton' || role === 'progress')) {
    item.range = { min: range.min, max: range.max, step: range.step };
  }
  const options = role === 'combobox' || role === 'listbox' ? choicesIn(element).map(choiceLabel).filter(Boolean) : [];
  if (options.length > 0) item.options = options;
  if (role === 'link' && attribute(element, 'url')) item.url = attribute(element, 'url');
  if (attribute(element, 'shortcut')) item.shortcut = attribute(element, 'shortcut');
  // A spreadsheet's cell is named by its address, and shows its value.
  if (role === 'cell' && !element.web && has(element, 'editable') && isAddress(item.label)) {
    item.value = tidy(element.node.value);
  }
  return item;
}
