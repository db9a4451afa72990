import { setTimeout as sleep } from 'node:timers/promises';
import type { Extensions } from 'x11';
import { HelperError, type Modifier } from '../../protocol.ts';
import { within } from '../waiting.ts';
import { caughtUp } from '../x11/window-control.ts';
import {
  buildKeymap,
  type Keymap,
  keysymOfCharacter,
  keysymOfKey,
  LOCK,
  parseXkbMap,
  type Stroke,
  type XkbKey,
} from './keymap.ts';
import type { Sender } from './sender.ts';
import { SpareKeys } from './spare-keys.ts';

const CORE_KEYBOARD = 0x100;
const GET_MAP = 8;
const TYPES_AND_SYMBOLS = 3;
const MODIFIER_KEYS: Record<Modifier, string> = { control: 'Control', shift: 'Shift', alt: 'Alt', meta: 'Meta' };
/** Leaves room for a cancel to arrive, and keeps input methods from reordering keys. */
const KEY_GAP_MS = 2;
/** Some apps take the same key twice within 40 ms for a bounce, and drop the second. */
const REPEAT_GAP_MS = 55;
/** Text comes in short chunks, and borrowed keys are kept from one to the next. */
const KEEP_BORROWED_MS = 500;
/** The fingers that pressed a hotkey are off its modifiers by then. */
const MODIFIERS_UP_MS = 2000;
const MODIFIERS_POLL_MS = 20;
/** At exit, the time that an app gets to read the last borrowed keys. */
const LAST_KEYS_MS = 700;

export class Keyboard {
  readonly #sender: Sender;
  readonly #spare: SpareKeys;
  #giveBack: NodeJS.Timeout | undefined;
  #last = { code: 0, at: 0 };

  constructor(sender: Sender) {
    this.#sender = sender;
    this.#spare = new SpareKeys(sender.display);
  }

  async type(text: string, signal: AbortSignal): Promise<void> {
    const plain = text.replace(/\r\n?/g, '\n');
    if (/[^\P{Cc}\n\t]|\p{Cs}/u.test(plain)) {
      throw new HelperError('bad-request', 'The text holds a control character or half a surrogate pair.');
    }
    await this.#strike([...plain].map(keysymOfCharacter), [], signal);
  }

  async chord(key: string, modifiers: Modifier[], signal: AbortSignal): Promise<void> {
    // Ctrl+S names the key, and does not ask for Shift.
    const keysym = keysymOfKey(modifiers.length > 0 && /^[A-Z]$/.test(key) ? key.toLowerCase() : key);
    if (!keysym) throw new HelperError('bad-request', `There is no key '${key}'.`);
    await this.#strike([keysym], modifiers, signal);
  }

  /** Presses modifiers, which the gesture that calls this lets go of. */
  async hold(modifiers: Modifier[], keymap?: Keymap): Promise<number[]> {
    if (modifiers.length === 0) return [];
    const { strokes } = keymap ?? (await this.#keymap());
    const codes = [...new Set(modifiers)].map((modifier) => {
      const stroke = strokes.get(keysymOfKey(MODIFIER_KEYS[modifier]) ?? 0);
      if (!stroke) throw new HelperError('unsupported', `The keyboard layout has no ${modifier} key.`);
      return stroke.code;
    });
    for (const code of codes) this.#sender.press('key', code);
    return codes;
  }

  /** Gives back borrowed keys. With `inherited`, also lets go of what an earlier helper held or borrowed. */
  restore(inherited: boolean): Promise<void> {
    clearTimeout(this.#giveBack);
    return this.#sender.gesture(null, async () => {
      if (inherited) await this.#sender.releaseEverything();
      if (this.#spare.codes.length > 0) await within(LAST_KEYS_MS, caughtUp(this.#sender.display));
      await this.#spare.giveBack(inherited);
    });
  }

  /** Every key of the layouts as they are now. */
  async keys(): Promise<XkbKey[]> {
    const { display } = this.#sender;
    const { majorOpcode } = await this.#xkb();
    const request = Buffer.alloc(24);
    request.writeUInt16LE(CORE_KEYBOARD, 0);
    request.writeUInt16LE(TYPES_AND_SYMBOLS, 2);
    return parseXkbMap(await display.ask<Buffer>((done) => display.send(majorOpcode, GET_MAP, request, done)));
  }

  #strike(keysyms: number[], modifiers: Modifier[], signal: AbortSignal): Promise<void> {
    return this.#sender.gesture(signal, async () => {
      clearTimeout(this.#giveBack);
      const xkb = await this.#xkb();
      const capsLock = (await this.#handsOff(signal)) & LOCK;
      const setCapsLock = (on: number) => xkb.LatchLockState(CORE_KEYBOARD, LOCK, on, 0, 0, 0, 0, 0, 0);
      if (capsLock) setCapsLock(0);
      try {
        let keymap = await this.#keymap();
        for (const [index, keysym] of keysyms.entries()) {
          if (!keymap.strokes.has(keysym)) {
            const { strokes, spare } = keymap;
            await this.#spare.lend(
              [...new Set(keysyms.slice(index))].filter((next) => !strokes.has(next)),
              spare,
            );
            keymap = await this.#keymap();
          }
          const stroke = keymap.strokes.get(keysym);
          if (!stroke) throw new HelperError('failed', 'The keyboard layout changed while text was being typed.');
          await this.#tap(stroke, modifiers, keymap, signal);
        }
      } finally {
        if (capsLock) setCapsLock(LOCK);
        if (this.#spare.codes.length > 0) this.#giveBack = setTimeout(() => this.#returnKeys(), KEEP_BORROWED_MS);
      }
    });
  }

  async #tap(stroke: Stroke, modifiers: Modifier[], keymap: Keymap, signal: AbortSignal): Promise<void> {
    const sender = this.#sender;
    const gap = stroke.code === this.#last.code ? REPEAT_GAP_MS : KEY_GAP_MS;
    const wait = this.#last.at + gap - performance.now();
    if (wait > 0) await sleep(wait);
    signal.throwIfAborted();
    const held = await this.hold(modifiers, keymap);
    for (const code of [...stroke.with, stroke.code]) if (!held.includes(code)) sender.press('key', code);
    sender.letGo();
    await sender.flush();
    this.#last = { code: stroke.code, at: performance.now() };
  }

  #returnKeys(): void {
    const giveBack = async () => {
      await caughtUp(this.#sender.display);
      await this.#spare.giveBack(false);
    };
    // It fails only when the display, and so the keymap, is gone.
    this.#sender.gesture(null, giveBack).catch(() => {});
  }

  /** With a modifier held, letters would be shortcuts. Gives the locked modifiers. */
  async #handsOff(signal: AbortSignal): Promise<number> {
    for (const deadline = performance.now() + MODIFIERS_UP_MS; performance.now() < deadline; ) {
      const { baseMods, lockedMods } = await this.#state();
      if (baseMods === 0) return lockedMods;
      await sleep(MODIFIERS_POLL_MS);
      signal.throwIfAborted();
    }
    throw new HelperError('refused', 'A modifier key is being held down: let go of it and try again.');
  }

  async #xkb(): Promise<Extensions['xkb']> {
    const xkb = await this.#sender.display.extension('xkb');
    if (!xkb) throw new HelperError('unsupported', 'The X server lacks XKB, so its keyboard layout cannot be read.');
    return xkb;
  }

  async #state(): Promise<{ baseMods: number; lockedMods: number; group: number }> {
    const xkb = await this.#xkb();
    return this.#sender.display.ask((done) => xkb.GetState(CORE_KEYBOARD, done));
  }

  /** Read for each gesture, since the user can switch layouts at any time. */
  async #keymap(): Promise<Keymap> {
    const { display } = this.#sender;
    const [keys, modifiers, state] = await Promise.all([
      this.keys(),
      display.ask<number[][]>((done) => display.client.GetModifierMapping(done)),
      this.#state(),
    ]);
    return buildKeymap(keys, modifiers, state);
  }
}
