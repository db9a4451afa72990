import { setTimeout as sleep } from 'node:timers/promises';
import { contains } from '../../geometry.ts';
import { HelperError, type Params, type Point } from '../../protocol.ts';
import { screenBounds } from '../x11/monitors.ts';
import type { Keyboard } from './keyboard.ts';
import type { Sender } from './sender.ts';

const BUTTONS = { left: 1, right: 3, up: 4, down: 5, leftward: 6, rightward: 7 };
const MAX_CLICKS = 3;
/** Ten seconds of turning the wheel. */
const MAX_NOTCHES = 1000;
/** Well inside any double-click time, yet with distinct timestamps. */
const CLICK_GAP_MS = 20;
/** GTK can lose a press that comes with the very motion that took the pointer there from elsewhere in its window. */
const ARRIVAL_MS = 5;
/** Longer than a busy window manager takes over a click. */
const HELD_CLICK_MS = 2000;
const FIRST_BUTTON_MASK = 0x100;
const NOTCH_GAP_MS = 8;
/** Toolkits start a drag after some pixels of motion, and learn of the target from the motions that follow. */
const DRAG_STEPS = 16;
const DRAG_STEP_MS = 12;
/** Drag and drop is a conversation between two windows, which has to finish before the button comes up. */
const DRAG_REST_MS = 100;
/** A web page accepts a drop on the third motion over it at the earliest: it is entered, asked, then heard. */
const NUDGES = 6;
const NUDGE_MS = 50;

export class Mouse {
  readonly #sender: Sender;
  readonly #keyboard: Keyboard;

  constructor(sender: Sender, keyboard: Keyboard) {
    this.#sender = sender;
    this.#keyboard = keyboard;
  }

  move(to: Point, signal: AbortSignal): Promise<void> {
    return this.#sender.gesture(signal, async () => {
      await this.#onScreen(to);
      this.#sender.move(to);
    });
  }

  async click({ button, count, modifiers, ...at }: Params<'click'>, signal: AbortSignal): Promise<void> {
    if (!Number.isInteger(count) || count < 1 || count > MAX_CLICKS) {
      throw new HelperError('bad-request', `A click's count is from 1 to ${MAX_CLICKS}, not ${count}.`);
    }
    await this.#sender.gesture(signal, async () => {
      const [code] = await Promise.all([this.#physical(BUTTONS[button]), this.#onScreen(at)]);
      signal.throwIfAborted();
      this.#sender.move(at);
      await this.#sender.flush();
      await sleep(ARRIVAL_MS, null, { signal });
      await this.#keyboard.hold(modifiers);
      await this.#repeat(at, code, count, CLICK_GAP_MS, signal);
      await this.#delivered(BUTTONS[button], signal);
    });
  }

  async scroll({ dx, dy, ...at }: Params<'scroll'>, signal: AbortSignal): Promise<void> {
    if (Math.abs(dx) + Math.abs(dy) > MAX_NOTCHES) {
      throw new HelperError('bad-request', `One scroll is at most ${MAX_NOTCHES} notches.`);
    }
    await this.#sender.gesture(signal, async () => {
      await this.#onScreen(at);
      for (const [notches, button] of [
        [dy, dy < 0 ? BUTTONS.up : BUTTONS.down],
        [dx, dx < 0 ? BUTTONS.leftward : BUTTONS.rightward],
      ] as const) {
        await this.#repeat(at, await this.#physical(button), Math.ceil(Math.abs(notches)), NOTCH_GAP_MS, signal);
      }
    });
  }

  drag({ from, to }: Params<'drag'>, signal: AbortSignal): Promise<void> {
    const sender = this.#sender;
    const rest = async (ms: number) => {
      await sender.flush();
      await sleep(ms, null, { signal });
    };
    return sender.gesture(signal, async () => {
      const [code] = await Promise.all([this.#physical(BUTTONS.left), this.#onScreen(from), this.#onScreen(to)]);
      signal.throwIfAborted();
      sender.move(from);
      sender.press('button', code);
      try {
        await rest(DRAG_REST_MS);
        for (let step = 1; step <= DRAG_STEPS; step++) {
          const share = step / DRAG_STEPS;
          sender.move({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
          await rest(DRAG_STEP_MS);
        }
        for (let nudge = NUDGES - 1; nudge >= 0; nudge--) {
          await rest(NUDGE_MS);
          sender.move({ x: to.x - (nudge % 2), y: to.y });
        }
        await rest(DRAG_REST_MS);
      } catch (error) {
        // Letting go half-way would drop the thing on whatever lies there.
        sender.move(from);
        throw error;
      }
    });
  }

  async #repeat(at: Point, code: number, count: number, gapMs: number, signal: AbortSignal): Promise<void> {
    for (let done = 0; done < count; done++) {
      if (done > 0) await sleep(gapMs);
      signal.throwIfAborted();
      if (done === 0) this.#sender.move(at);
      this.#sender.press('button', code);
      this.#sender.release('button', code);
      await this.#sender.flush();
    }
  }

  /**
   * A window manager holds a click until it has seen it, but not the keys that follow, which would get there first.
   * Meanwhile the server reports the button as down.
   */
  async #delivered(button: number, signal: AbortSignal): Promise<void> {
    for (
      const ends = performance.now() + HELD_CLICK_MS;
      performance.now() < ends;
      await sleep(ARRIVAL_MS, null, { signal })
    ) {
      const { keyMask } = await this.#sender.pointer();
      if ((keyMask & (FIRST_BUTTON_MASK << (button - 1))) === 0) return;
    }
  }

  /** The server would move a point outside the screen to its edge, and click there. */
  async #onScreen({ x, y }: Point): Promise<void> {
    if (!contains(await screenBounds(this.#sender.display), { x: Math.round(x), y: Math.round(y) })) {
      throw new HelperError('bad-request', `The point ${x},${y} is off the screen.`);
    }
  }

  /** The button to send so that apps see `logical`: a left-handed mouse has them swapped. */
  async #physical(logical: number): Promise<number> {
    const { display } = this.#sender;
    const mapping = await display.ask<number[]>((done) => display.client.GetPointerMapping(done));
    return mapping.indexOf(logical) + 1 || logical;
  }
}
