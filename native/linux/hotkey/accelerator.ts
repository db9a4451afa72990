/** Electron's spelling of a key combination, in X's terms. */
import { keysymOfKey } from '../input/keymap.ts';

export interface Combination {
  keysym: number;
  /** As a mask of X's modifiers. */
  modifiers: number;
}

const MODIFIERS = new Map(
  Object.entries({
    shift: 1,
    'control ctrl commandorcontrol cmdorctrl': 4,
    'alt option': 8,
    'super meta command cmd': 64,
  }).flatMap(([names, mask]) => names.split(' ').map((name) => [name, mask] as const)),
);

/** The DOM's name for each key that Electron spells otherwise, capitals aside. */
const DOM_NAMES = new Map(
  Object.entries({
    return: 'Enter',
    esc: 'Escape',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
    pageup: 'PageUp',
    pagedown: 'PageDown',
    printscreen: 'PrintScreen',
  }),
);

/** Null for a media or keypad key, for a sign that implies Shift, and for what spells nothing. */
export function combinationOf(accelerator: string): Combination | null {
  const parts = accelerator.split('+').map((part) => part.trim().toLowerCase());
  const [key, ...more] = parts.filter((part) => !MODIFIERS.has(part));
  if (!key || more.length > 0 || !/^([a-z\d]+|[-=[\]\\;',./`])$/.test(key)) return null;
  const keysym = keysymOfKey(DOM_NAMES.get(key) ?? key.replace(/^.(?=.)/, (first) => first.toUpperCase()));
  return keysym ? { keysym, modifiers: parts.reduce((mask, part) => mask | (MODIFIERS.get(part) ?? 0), 0) } : null;
}
