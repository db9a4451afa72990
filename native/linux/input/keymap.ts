/** Which key, with which modifiers, gives each symbol on the layout in use. */
import x11 from 'x11';

export const LOCK = 2;

export interface Stroke {
  code: number;
  /** The modifier keys to hold. */
  with: number[];
}

export interface Keymap {
  /** By keysym, with every character under its Unicode keysym. */
  strokes: Map<number, Stroke>;
  /** Key codes that give nothing, and can be borrowed. */
  spare: number[];
}

interface KeyType {
  mask: number;
  /** The shift level for each combination of modifiers. */
  levels: Map<number, number>;
}

export interface XkbKey {
  code: number;
  groups: { type: KeyType | undefined; keysyms: number[] }[];
}

const UNICODE = 0x1000000;
/** The keypad's signs and digits are ASCII's, shifted up. */
const KEYPAD = { first: 0xffaa, last: 0xffb9, offset: 0xff80 };
const LEVEL3_SHIFT = 0xfe03;
const SHIFT_L = 0xffe1;
/** The key between Shift and Z on ISO keyboards, the last of the main block. */
const LAST_TYPING_KEY = 94;

/** The DOM's names for keys, where X has another. */
const X_NAMES: Record<string, string> = {
  Enter: 'Return',
  Backspace: 'BackSpace',
  Space: 'space',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
  PageUp: 'Prior',
  PageDown: 'Next',
  ContextMenu: 'Menu',
  PrintScreen: 'Print',
  CapsLock: 'Caps_Lock',
  NumLock: 'Num_Lock',
  ScrollLock: 'Scroll_Lock',
  Control: 'Control_L',
  Shift: 'Shift_L',
  Alt: 'Alt_L',
  Meta: 'Super_L',
};
const SAME_NAME = /^(Tab|Escape|Delete|Insert|Home|End|Pause|Help|Clear|F\d\d?)$/;

export function keysymOfCharacter(character: string): number {
  if (character === '\n') return 0xff0d;
  if (character === '\t') return 0xff09;
  const point = character.codePointAt(0) ?? 0;
  return point < 0x100 ? point : UNICODE + point;
}

/** For one character or a name from `KeyboardEvent.key`. */
export function keysymOfKey(key: string): number | undefined {
  if ([...key].length === 1) return keysymOfCharacter(key);
  const name = Object.hasOwn(X_NAMES, key) ? X_NAMES[key] : SAME_NAME.exec(key)?.[0];
  return name ? x11.keySyms[`XK_${name}`]?.code : undefined;
}

let legacy: Map<number, number> | undefined;

/** Cyrillic, Greek, the euro sign and others have keysyms from before Unicode, which layouts still use. */
function normalise(keysym: number): number {
  legacy ??= new Map(
    Object.values(x11.keySyms).flatMap((entry) => {
      const character = /^\((.)\) /u.exec(entry?.description ?? '')?.[1];
      return entry && character && entry.code < 0xfd00 ? [[entry.code, keysymOfCharacter(character)] as const] : [];
    }),
  );
  return legacy.get(keysym) ?? keysym;
}

/** The reverse of `keysymOfKey`. A modifier or a dead key has no name. */
export function keyOfKeysym(given: number): string | undefined {
  const keysym = normalise(given);
  if (keysym >= UNICODE || (keysym >= 0x20 && keysym < 0x100)) return String.fromCodePoint(keysym % UNICODE);
  if (keysym >= KEYPAD.first && keysym <= KEYPAD.last) return String.fromCodePoint(keysym - KEYPAD.offset);
  const names = Object.keys(x11.keySyms).filter((name) => x11.keySyms[name]?.code === keysym);
  return names
    .map((name) => name.replace(/^XK_(?:KP_|ISO_Left_)?/, ''))
    .map(
      (name) => Object.keys(X_NAMES).find((key) => X_NAMES[key] === name || key === name) ?? SAME_NAME.exec(name)?.[0],
    )
    .find((key) => key !== undefined && !/^(?:Control|Shift|Alt|Meta|\w+Lock)$/.test(key));
}

/** What a key gives in a layout's group while these modifiers are in force. */
export function keysymOn({ groups }: XkbKey, group: number, mods: number): number {
  const { type, keysyms = [] } = groups[group % groups.length] ?? {};
  return keysyms[type?.levels.get(mods & type.mask) ?? 0] ?? 0;
}

/** Reads the reply to XKB's GetMap for key types and symbols, from its ninth byte. */
export function parseXkbMap(reply: Buffer): XkbKey[] {
  const [typeCount, firstKey, keyCount] = [reply.readUInt8(7), reply.readUInt8(9), reply.readUInt8(12)];
  let at = 32;
  const types = Array.from({ length: typeCount }, (): KeyType => {
    const [mask, entries, preserves] = [reply.readUInt8(at), reply.readUInt8(at + 5), reply.readUInt8(at + 6)];
    const levels = new Map<number, number>();
    at += 8;
    for (let entry = 0; entry < entries; entry++, at += 8) {
      if (reply[at]) levels.set(reply.readUInt8(at + 1), reply.readUInt8(at + 2));
    }
    if (preserves) at += entries * 4;
    return { mask, levels };
  });
  return Array.from({ length: keyCount }, (_, index) => {
    const start = at;
    const width = reply.readUInt8(start + 5);
    at += 8 + 4 * reply.readUInt16LE(start + 6);
    const groups = Array.from({ length: reply.readUInt8(start + 4) & 0xf }, (_, group) => ({
      type: types[reply.readUInt8(start + group)],
      keysyms: Array.from({ length: width }, (_, level) => reply.readUInt32LE(start + 8 + 4 * (group * width + level))),
    }));
    return { code: firstKey + index, groups };
  });
}

/** `modifiers` lists the key codes of each of the eight modifiers. Caps Lock is taken to be off. */
export function buildKeymap(
  keys: XkbKey[],
  modifiers: number[][],
  state: { group: number; lockedMods: number },
): Keymap {
  const keysymAt = (key: XkbKey, held: number) => keysymOn(key, state.group, held | (state.lockedMods & ~LOCK));
  const modifier = (keysym: number) =>
    modifiers.flatMap((codes, bit) => {
      const key = keys.find((candidate) => codes.includes(candidate.code) && keysymAt(candidate, 0) === keysym);
      return key ? [{ mask: 1 << bit, with: [key.code] }] : [];
    })[0];
  const [shift, altGr] = [modifier(SHIFT_L), modifier(LEVEL3_SHIFT)];
  const both = shift && altGr && { mask: shift.mask | altGr.mask, with: [...altGr.with, ...shift.with] };
  const strokes = new Map<number, Stroke>();
  // Browsers and terminals read meaning into the keys past the main block, such as the keypad's own brackets.
  for (const pool of [keys.filter(({ code }) => code <= LAST_TYPING_KEY), keys]) {
    for (const held of [{ mask: 0, with: [] }, shift, altGr, both]) {
      if (!held) continue;
      for (const key of pool) {
        const keysym = normalise(keysymAt(key, held.mask));
        if (keysym !== 0 && !strokes.has(keysym)) strokes.set(keysym, { code: key.code, with: held.with });
      }
    }
  }
  const unused = keys.filter(
    ({ code, groups }) => groups.every(({ keysyms }) => !keysyms.some(Boolean)) && !modifiers.flat().includes(code),
  );
  return { strokes, spare: unused.map(({ code }) => code) };
}
