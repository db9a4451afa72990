/** AT-SPI's roles, states and attributes, in the protocol's terms. */
import type { RawState } from '../../protocol.ts';
import type { Pairs } from './calls.ts';

/** In the order of `AtspiRole`. */
const ROLES = `
invalid,accelerator label,alert,animation,arrow,calendar,canvas,check box,check menu item,color chooser,
column header,combo box,date editor,desktop icon,desktop frame,dial,dialog,directory pane,drawing area,
file chooser,filler,focus traversable,font chooser,frame,glass pane,html container,icon,image,internal frame,label,
layered pane,list,list item,menu,menu bar,menu item,option pane,page tab,page tab list,panel,password text,
popup menu,progress bar,push button,radio button,radio menu item,root pane,row header,scroll bar,scroll pane,
separator,slider,spin button,split pane,status bar,table,table cell,table column header,table row header,
tearoff menu item,terminal,text,toggle button,tool bar,tool tip,tree,tree table,unknown,viewport,window,extended,
header,footer,paragraph,ruler,application,autocomplete,editbar,embedded,entry,chart,caption,document frame,heading,
page,section,redundant object,form,link,input method window,table row,tree item,document spreadsheet,
document presentation,document text,document web,document email,comment,list box,grouping,image map,notification,
info bar,level bar,title bar,block quote,audio,video,definition,article,landmark,log,marquee,math,rating,timer,
static,math fraction,math root,subscript,superscript,description list,description term,description value,footnote,
content deletion,content insertion,mark,suggestion,push button menu,switch`
  .split(',')
  .map((role) => role.trim());

export function roleName(role: number): string {
  return ROLES[role] ?? 'unknown';
}

/** Bit numbers of `AtspiStateType`. */
export const STATE = {
  active: 1,
  busy: 3,
  checked: 4,
  defunct: 6,
  editable: 7,
  enabled: 8,
  expandable: 9,
  expanded: 10,
  focusable: 11,
  focused: 12,
  modal: 16,
  multiline: 17,
  multiselectable: 18,
  pressed: 20,
  selectable: 22,
  selected: 23,
  sensitive: 24,
  showing: 25,
  vertical: 29,
  visible: 30,
  managesDescendants: 31,
  mixed: 32,
  required: 33,
  invalid: 36,
  default: 39,
  checkable: 41,
  haspopup: 42,
  readonly: 43,
} as const;

/** Those that the protocol has under the same name. */
const PLAIN_STATES = [
  ...(['showing', 'focusable', 'focused', 'editable', 'readonly', 'multiline', 'checkable', 'checked'] as const),
  ...(['mixed', 'pressed', 'selectable', 'selected', 'multiselectable', 'expandable', 'expanded'] as const),
  ...(['haspopup', 'modal', 'busy', 'required', 'invalid', 'default', 'vertical'] as const),
];

/** Two 32-bit words. */
export type StateSet = readonly number[];

export function has(states: StateSet, state: keyof typeof STATE): boolean {
  const bit = STATE[state];
  return (((states[bit >> 5] ?? 0) >>> (bit & 31)) & 1) === 1;
}

export function rawStates(states: StateSet, secure: boolean): RawState[] {
  const raw: RawState[] = PLAIN_STATES.filter((state) => has(states, state));
  // GTK drops `enabled` from a mixed check box that still takes clicks, so either state is enough.
  if (!has(states, 'enabled') && !has(states, 'sensitive')) raw.push('disabled');
  if (secure) raw.push('secure');
  return raw;
}

/** The files of Caja's icon view never say that they are enabled, or that they can be selected. */
export const asIcon = (states: RawState[]): RawState[] =>
  states.includes('focusable') && states.includes('disabled')
    ? [...new Set([...states.filter((state) => state !== 'disabled'), 'selectable' as const])]
    : states;

const ATTRIBUTE_NAMES = new Map([
  ...['placeholder', 'tag', 'id', 'class', 'src', 'autocomplete', 'level'].map((name) => [name, name] as const),
  ['placeholder-text', 'placeholder'],
  ['text-input-type', 'input-type'],
  ['html-input-type', 'input-type'],
  ['xml-roles', 'aria-role'],
  ['keyshortcuts', 'shortcut'],
  ['valuetext', 'value-text'],
]);
/** A `src` can be a whole picture as a data URL. */
const MAX_ATTRIBUTE = 500;

export function rawAttributes(pairs: Pairs<string>): Record<string, string> {
  const attributes: Record<string, string> = {};
  for (const [key, value] of pairs) {
    const name = ATTRIBUTE_NAMES.get(key);
    if (name && value) attributes[name] = value.slice(0, MAX_ATTRIBUTE);
  }
  // A form field's name tells what it is for, as an id does, and an id is often made up by a framework.
  const fieldName = pairs.find(([key]) => key === 'html-input-name')?.[1];
  if (fieldName && fieldName !== attributes.id) {
    attributes.id = `${fieldName} ${attributes.id ?? ''}`.trim().slice(0, MAX_ATTRIBUTE);
  }
  return attributes;
}

/** U+FFFC stands where a child element sits in its parent's text. */
export function cleanText(text: string): string {
  return text.includes('\uFFFC') ? text.replace(/ *\uFFFC[\uFFFC ]*/g, ' ').trim() : text;
}

/** A mnemonic as ATK and Qt write it, or the arrow that opens a Qt drop-down once it has the focus. */
const LOCAL_KEYS = /^(<Alt>.*|Alt\+.|Down)$/u;

/** ATK gives `mnemonic;path through the menus;accelerator`, and only the last works from anywhere. */
export function shortcutOf(keys: string): string {
  const parts = keys.split(';');
  const accelerator = parts.length === 1 ? keys : parts.slice(2).join(';');
  if (parts.length === 1 && LOCAL_KEYS.test(keys)) return '';
  return accelerator.replace(/<(\w+)>/g, (_, name: string) => `${/^(Primary|Control)$/.test(name) ? 'Ctrl' : name}+`);
}
