import type { Modifier, Platform } from '../../../native/protocol.ts';
import { Fault } from '../errors.ts';

export interface Chord {
  key: string;
  modifiers: Modifier[];
}

const ORDER: Modifier[] = ['control', 'alt', 'shift', 'meta'];

/** `mod` is the platform's shortcut key. Someone who says Command on Linux means Control. */
const MODIFIER_NAMES: Record<Modifier | 'mod', string[]> = {
  control: ['control', 'ctrl', 'ctl', 'strg', '⌃'],
  alt: ['alt', 'option', 'opt', '⌥'],
  shift: ['shift', '⇧'],
  meta: ['meta', 'super', 'win', 'windows'],
  mod: ['mod', 'cmd', 'command', 'primary', 'cmdorctrl', 'commandorcontrol', '⌘'],
};

const KEY_NAMES: Record<string, string[]> = {
  Enter: ['enter', 'return', 'kpenter', '↩', '⏎', '\n', '\r'],
  Escape: ['escape', 'esc', '⎋'],
  Tab: ['tab', '⇥', '\t'],
  Backspace: ['backspace', 'bksp', '⌫'],
  Delete: ['delete', 'del', 'forwarddelete', '⌦'],
  Insert: ['insert', 'ins'],
  Home: ['home'],
  End: ['end'],
  PageUp: ['pageup', 'pgup', 'prior'],
  PageDown: ['pagedown', 'pgdn', 'pgdown'],
  ArrowUp: ['arrowup', 'uparrow', 'up', '↑'],
  ArrowDown: ['arrowdown', 'downarrow', 'down', '↓'],
  ArrowLeft: ['arrowleft', 'leftarrow', 'left', '←'],
  ArrowRight: ['arrowright', 'rightarrow', 'right', '→'],
  ContextMenu: ['contextmenu', 'menu'],
  ' ': ['space', 'spacebar', ' '],
  '+': ['plus'],
  '-': ['minus'],
  '=': ['equal', 'equals'],
  ',': ['comma'],
  '.': ['period'],
  '/': ['slash'],
};

function lookUp<K extends string>(table: Record<K, string[]>, name: string): K | undefined {
  const bare = name.length === 1 ? name : name.toLowerCase().replace(/[\s_]/g, '');
  return (Object.keys(table) as K[]).find((key) => table[key].includes(bare));
}

/** Reads `Control+s`, `ctrl-s`, `⌘S`, `<Primary>s`, `Return` or `esc`. */
export function parseChord(text: string, platform: Platform): Chord {
  const wrong = (problem: string) =>
    new Fault('usage', `${problem}: give one key, such as Enter, Escape, F2, Control+s or Mod+Shift+z.`);
  const held = new Set<Modifier>();
  let rest = text.length === 1 ? text : text.trim();
  for (;;) {
    const lead = /^(?:([⌃⌥⇧⌘])\+?|<(\w+)>|([a-z]+)(?:\s*[+-]\s*|\s+))(?=.)/is.exec(rest);
    const modifier = lead && lookUp(MODIFIER_NAMES, lead[1] ?? lead[2] ?? lead[3] ?? '');
    if (!lead || !modifier) break;
    held.add(modifier === 'mod' ? (platform === 'darwin' ? 'meta' : 'control') : modifier);
    rest = rest.slice(lead[0].length);
  }
  const modifiers = ORDER.filter((modifier) => held.has(modifier));
  if (rest === '') throw wrong('No key was given');
  const named = lookUp(KEY_NAMES, rest) ?? (/^f([1-9]|1\d|20)$/i.test(rest) ? rest.toUpperCase() : undefined);
  if (named) return { key: named, modifiers };
  // `Control+S` is how menus write Control+s, and does not ask for Shift.
  if (/^\P{C}$/u.test(rest)) return { key: modifiers.length > 0 ? rest.toLowerCase() : rest, modifiers };
  if (lookUp(MODIFIER_NAMES, rest.replace(/[+-]$/, '')))
    throw wrong(`${JSON.stringify(text)} has modifiers but no key`);
  throw wrong(`${JSON.stringify(text)} is not a key`);
}

/** Whether the platform's shortcut key, Control or Command, is held. */
export function isShortcut({ modifiers }: Chord): boolean {
  return modifiers.includes('control') || modifiers.includes('meta');
}

export function isPaste(chord: Chord): boolean {
  if (chord.key === 'Insert') return chord.modifiers.includes('shift');
  // Control+y pastes in terminals and in every macOS text field.
  return isShortcut(chord) && (chord.key === 'v' || chord.key === 'y');
}

/** Whether it puts text into a field. Option and AltGr make characters too. */
export function writes(chord: Chord): boolean {
  const altGr = chord.modifiers.includes('control') && chord.modifiers.includes('alt');
  return isPaste(chord) || ([...chord.key].length === 1 && (altGr || !isShortcut(chord)));
}
