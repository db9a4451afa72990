/** What AppKit does with key and pointer events. */
import type { Point } from '../../../native/protocol.ts';
import type { Element, Process } from './process.ts';

/** The US layout, by key code. A dot stands for a key that types nothing. */
const PLAIN = "asdfhgzxcv·bqweryt123465=97-80]ou[ip·lj'k;\\,/nm.· `";
const SHIFTED = 'ASDFHGZXCV·BQWERYT!@#$^%+(&_*)}OU{IP·LJ"K:|<?NM>· ~';
export const US_LAYOUT = [...PLAIN]
  .map((plain, code) => ({ code, plain, shifted: SHIFTED[code], command: plain }))
  .filter(({ plain }) => plain !== '·');

const NAMED = {
  36: 'Enter',
  48: 'Tab',
  51: 'Backspace',
  53: 'Escape',
  117: 'Delete',
  125: 'ArrowDown',
  126: 'ArrowUp',
};
export const FLAGS = { Control: 0x40000, Alt: 0x80000, Shift: 0x20000, Meta: 0x100000 };

export type InputEvent =
  | { type: 'key'; code: number; down: boolean; flags: number; text: string | null }
  | { type: 'button'; at: Point; button: string; down: boolean; clicks: number; flags: number }
  | { type: 'move' | 'drag' | 'wheel'; at: Point };

const MODIFIER_KEYS = [55, 56, 57, 58, 59];

/** What a tap for keys going down and for buttons hears. A modifier's key is an event of another type. */
export function heardOf(event: InputEvent) {
  if (event.type === 'button') return { press: event, flags: event.flags };
  if (event.type !== 'key' || !event.down || MODIFIER_KEYS.includes(event.code)) return null;
  const { code, flags } = event;
  const key = US_LAYOUT.find((one) => one.code === code);
  const own = (flags & FLAGS.Shift ? key?.shifted : key?.plain) ?? '\u0010';
  const text = event.text ?? (flags & FLAGS.Control ? String.fromCharCode(own.charCodeAt(0) % 32) : own);
  return { press: { code, text }, flags };
}

function upFrom(element: Element | undefined): Element[] {
  return element ? [element, ...upFrom(element.parent)] : [];
}

function replaceSelection(process: Process, typed: string): void {
  const { spec } = process.focused;
  const value = String(spec.attributes.AXValue ?? '');
  const { location, length } = process.selection;
  process.selection = { location: location + typed.length, length: 0 };
  process.echoes.delete(process.focus);
  spec.edit(value.slice(0, location) + typed + value.slice(location + length));
}

function command(process: Process, key: string, flags: number): void {
  const mask = (flags & FLAGS.Shift ? 1 : 0) | (flags & FLAGS.Alt ? 2 : 0) | (flags & FLAGS.Control ? 4 : 0);
  const character = key === 'Backspace' ? '\b' : key.toUpperCase();
  const editing = process.focused?.spec.edit && mask === 0;
  const { length } = String(process.focused?.spec.attributes?.AXValue ?? '');
  if (editing && key === 'a') process.selection = { location: 0, length };
  else if (editing && key === 'ArrowDown') process.selection = { location: length, length: 0 };
  else if (editing && key === 'ArrowUp') process.selection = { location: 0, length: 0 };
  else {
    const fits = ({ spec: { attributes } }: Element) =>
      attributes.AXMenuItemCmdChar === character && attributes.AXMenuItemCmdModifiers === mask;
    const entry = process.all('AXMenuItem').find(fits);
    if (entry) process.perform(entry, 'AXPress');
  }
}

export function pressKey(process: Process, { code, flags, text }: Extract<InputEvent, { type: 'key' }>): void {
  const character = US_LAYOUT.find((key) => key.code === code);
  const key = NAMED[code] ?? character?.plain;
  if (key === undefined) return;
  const chord = [...Object.keys(FLAGS).filter((name) => flags & FLAGS[name]), key].join('+');
  const { focused } = process;
  const handler = upFrom(focused).find(({ spec }) => spec.keys?.[chord])?.spec.keys[chord];
  const sheetButton = process.named({ Enter: 'default', Escape: 'cancel' }[chord] ?? 'none');
  if (process.openMenu) {
    if (key === 'Escape') process.openMenu = null;
  } else if (handler) handler();
  else if (flags & FLAGS.Meta) command(process, key, flags);
  else if (sheetButton) process.perform(sheetButton, 'AXPress');
  else if (key === 'Tab' && focused?.spec.role !== 'AXTextArea') {
    const scope = process.all('AXSheet').at(-1) ?? process.root;
    const stops = process
      .all('AXTextField', 'AXTextArea', 'AXOutline')
      .filter(({ path, spec }) => path.startsWith(scope.path) && (spec.edit || spec.role === 'AXOutline'));
    const next = stops.at((stops.indexOf(focused) + (flags & FLAGS.Shift ? -1 : 1)) % stops.length);
    if (next) process.moveFocus(next);
  } else if (focused?.spec.edit && !(flags & FLAGS.Control)) {
    const { location, length } = process.selection;
    if (key === 'Backspace' && length === 0 && location > 0) process.selection = { location: location - 1, length: 1 };
    const multiline = focused.spec.role === 'AXTextArea';
    const special = { Backspace: '', Delete: '', Enter: multiline ? '\n' : undefined, Tab: '\t' }[key];
    const typed = text ?? special ?? (flags & FLAGS.Shift ? character?.shifted : character?.plain);
    if (typed !== undefined) replaceSelection(process, typed);
  }
}

export function click(process: Process, { at, button, clicks }: Extract<InputEvent, { type: 'button' }>): void {
  const under = upFrom(process.at(at));
  const inMenu = under.some(({ spec }) => spec.role.startsWith('AXMenu'));
  if (process.openMenu && !inMenu) {
    process.openMenu = null;
    return;
  }
  const focusable = under.find(({ spec }) => spec.edit || spec.role === 'AXOutline');
  if (focusable && !inMenu) process.moveFocus(focusable, 'end');
  const target = under.find((element) => element.spec.click || process.actionsOf(element).AXPress);
  if (target?.spec.click) target.spec.click(button === 'left' ? clicks : 1);
  else if (target && button === 'left') process.perform(target, 'AXPress');
  if (button === 'right') process.openMenu = under.find(({ spec }) => spec.contextMenu)?.path ?? null;
}
