import { HelperError } from '../../protocol.ts';
import type { Display } from '../x11/display.ts';
import { caughtUp } from '../x11/window-control.ts';

/** On the root window, so that the next helper can give back what one that was killed had borrowed. */
const RECORD = '_FARTHING_BORROWED_KEYS';

/** Lends unused key codes to symbols that the layout lacks. */
export class SpareKeys {
  readonly #display: Display;
  /** The keysym on each borrowed key code. */
  readonly #borrowed = new Map<number, number>();

  constructor(display: Display) {
    this.#display = display;
  }

  get codes(): number[] {
    return [...this.#borrowed.keys()];
  }

  /** Puts as many of `keysyms` on keys as fit, from the first. `free` are the codes that give nothing now. */
  async lend(keysyms: number[], free: number[]): Promise<void> {
    const reusing = keysyms.length > free.length && this.#borrowed.size > 0;
    // An app looks a key up when it gets to the event, so a key keeps its symbol until the app has caught up.
    if (reusing) await caughtUp(this.#display);
    const codes = [...new Set([...free, ...(reusing ? this.codes : [])])].slice(0, keysyms.length);
    if (codes.length === 0)
      throw new HelperError('unsupported', 'The keyboard layout has no free key for this character.');
    for (const [index, code] of codes.entries()) this.#borrowed.set(code, keysyms[index] ?? 0);
    await this.#record(this.codes);
    for (const [index, code] of codes.entries()) this.#bind(code, keysyms[index] ?? 0);
    await caughtUp(this.#display);
  }

  /** With `inherited`, also those that an earlier helper left. */
  async giveBack(inherited: boolean): Promise<void> {
    const codes = new Set([
      ...this.codes,
      ...(inherited ? await this.#display.numbers(this.#display.root, RECORD) : []),
    ]);
    if (codes.size === 0) return;
    for (const code of codes) if (code >= 8 && code <= 255) this.#bind(code, 0);
    this.#borrowed.clear();
    await this.#record([]);
  }

  #bind(code: number, keysym: number): void {
    // A lone letter would be given its own upper and lower case.
    this.#display.client.ChangeKeyboardMapping(code, 2, [keysym, keysym]);
  }

  async #record(codes: number[]): Promise<void> {
    const display = this.#display;
    const [name, type] = await Promise.all([display.atom(RECORD), display.atom('CARDINAL')]);
    display.client.ChangeProperty(0, display.root, name, type, 32, codes);
  }
}
