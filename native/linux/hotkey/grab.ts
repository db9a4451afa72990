import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Taking } from '../../hotkey-protocol.ts';
import { type Display, ifClosed } from '../x11/display.ts';
import type { Combination } from './accelerator.ts';

const SYNC = 0;
const ASYNC = 1;
const NOW = 0;
const FIRST_CODE = 8;
const CODES = 248;
/** A grab matches modifiers exactly, so there is one for each state of Caps Lock, Num Lock and Scroll Lock. */
const LOCKS = [0, 2, 16, 18, 128, 130, 144, 146];
/** Long enough for an app that is being swapped back in, and the longest that the keyboard may seem dead. */
const HOLD_MS = 5000;
const FOCUS_POLL_MS = 2;

interface Keys {
  code: number;
  modifiers: number;
}

/**
 * A synchronous grab of the hotkey. From the press itself the X server queues all later keys, whatever any process is
 * doing, and when the grab ends it gives them to the window that then has the focus.
 */
export class Grab {
  readonly #display: Display;
  #keys: Keys | null = null;
  #hold: { press: number; deadline: NodeJS.Timeout } | null = null;
  #presses = 0;
  #dropping = false;

  constructor(display: Display, pressed: (press: number) => void) {
    this.#display = display;
    display.onEvent(({ name }) => {
      if (name !== 'KeyPress' || this.#dropping) return;
      clearTimeout(this.#hold?.deadline);
      const press = ++this.#presses;
      this.#hold = { press, deadline: setTimeout(() => this.#drop(), HOLD_MS) };
      pressed(press);
    });
  }

  async take({ keysym, modifiers }: Combination): Promise<Taking> {
    const display = this.#display;
    const code = await this.#codeOf(keysym);
    if (code === undefined) return 'unsupported';
    const keys = { code, modifiers };
    if (isDeepStrictEqual(keys, this.#keys)) return 'taken';
    const grabs = LOCKS.map((locks) =>
      display.ask((done) => display.client.GrabKey(display.root, 0, modifiers | locks, code, ASYNC, SYNC, done)),
    );
    if (!(await Promise.all(grabs).catch(ifClosed(null)))) {
      this.#ungrab(keys);
      return 'refused';
    }
    this.release();
    this.#keys = keys;
    return 'taken';
  }

  release(): void {
    if (this.#keys) this.#ungrab(this.#keys);
    this.#keys = null;
  }

  /** Lets the queued keys go once `window` has the focus, which the window manager gives in its own time. */
  async deliver(press: number, window: number): Promise<void> {
    for (;;) {
      const focus = await this.#focus();
      if (this.#hold?.press !== press) return;
      if (focus === window) break;
      await sleep(FOCUS_POLL_MS);
    }
    clearTimeout(this.#hold.deadline);
    this.#hold = null;
    this.#display.client.UngrabKeyboard(NOW);
  }

  /** Whether the window has the focus, or is about to be given it for keys that are held. */
  async getsKeys(window: number): Promise<boolean> {
    return (await this.#focus()) === window || this.#hold !== null;
  }

  async #focus(): Promise<number> {
    const display = this.#display;
    return (await display.ask<{ focus: number }>((done) => display.client.GetInputFocus(done))).focus;
  }

  /** The queued keys were not meant for the window that has the focus, so they are taken here and thrown away. */
  async #drop(): Promise<void> {
    const display = this.#display;
    this.#hold = null;
    this.#dropping = true;
    display.client.GrabKeyboard(display.root, 0, NOW, ASYNC, ASYNC);
    await display.sync();
    // A key that slips in before the grab ends counts as a press. That only opens the panel, while a press that was
    // taken for a dropped key would leave the keyboard frozen.
    this.#dropping = false;
    display.client.UngrabKeyboard(NOW);
  }

  /** The key that gives it at the lowest level, in any of the user's layouts. */
  async #codeOf(keysym: number): Promise<number | undefined> {
    const display = this.#display;
    const rows = await display.ask<number[][]>((done) => display.client.GetKeyboardMapping(FIRST_CODE, CODES, done));
    const places = rows.map((row, index) => ({ code: FIRST_CODE + index, level: row.indexOf(keysym) }));
    return places.filter(({ level }) => level >= 0).sort((a, b) => a.level - b.level)[0]?.code;
  }

  #ungrab({ code, modifiers }: Keys): void {
    for (const locks of LOCKS) this.#display.client.UngrabKey(this.#display.root, code, modifiers | locks);
  }
}
