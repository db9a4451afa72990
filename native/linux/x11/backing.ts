import { setTimeout as sleep } from 'node:timers/promises';
import x11 from 'x11';
import type { Rect } from '../../protocol.ts';
import { type Display, words } from './display.ts';
import { caughtUp } from './window-control.ts';

const REDIRECT = 1;
const UNREDIRECT = 3;
const NAME_PIXMAP = 6;
const AUTOMATIC = 0;
const RAW_RECTANGLES = 0;
/** Keeps a window's pixels between the captures of one run, and gives the memory back soon after. */
const LINGER_MS = 10_000;
/** A few frames without drawing mean that a repaint is over. */
const QUIET_MS = 80;
/** A window that animates never goes quiet. */
const REPAINT_MS = 600;

/** Tells of what is drawn in a window, in its own coordinates, until the function that it gives is called. */
export async function onDamage(display: Display, window: number, listener: (rect: Rect) => void): Promise<() => void> {
  const damage = await display.extension('damage');
  if (!damage) return () => {};
  const id = display.client.AllocID();
  damage.Create(id, window, RAW_RECTANGLES);
  // The server starts by reporting the whole window, which is no change.
  await display.sync();
  const stop = display.onEvent(({ damage: source, area }) => {
    if (source === id && area) listener({ x: area.x, y: area.y, width: area.w, height: area.h });
  });
  return () => {
    stop();
    if (display.closed) return;
    damage.Destroy(id);
    display.client.ReleaseID(id);
  };
}

interface Hold {
  users: number;
  painted: Promise<void>;
  timer?: NodeJS.Timeout;
  deselect(): void;
}

/** X keeps no pixels for what is covered. Composite gives a window a pixmap of its own, for as long as it is held. */
export class Backing {
  readonly #display: Display;
  readonly #holds = new Map<number, Hold>();

  constructor(display: Display) {
    this.#display = display;
    // The next app to start can get the same window id.
    display.onEvent(({ name, wid = 0 }) => name === 'DestroyNotify' && this.#drop(wid));
  }

  holds(window: number): boolean {
    return this.#holds.has(window);
  }

  /** Null without the extension. `painted` resolves once the app has drawn the parts that were `covered`. */
  async hold(window: number, covered: boolean): Promise<{ painted: Promise<void>; release(): void } | null> {
    const display = this.#display;
    const composite = await display.extension('composite');
    if (!composite) return null;
    let found = this.#holds.get(window);
    if (!found) {
      display.send(composite.majorOpcode, REDIRECT, words(window, AUTOMATIC));
      const deselect = display.select(window, x11.eventMask.StructureNotify);
      found = { users: 0, deselect, painted: covered ? this.#repainted(window).catch(() => {}) : Promise.resolve() };
      this.#holds.set(window, found);
    }
    const hold = found;
    hold.users++;
    clearTimeout(hold.timer);
    const release = () => {
      if (--hold.users > 0 || this.#holds.get(window) !== hold) return;
      hold.timer = setTimeout(() => {
        this.#drop(window);
        if (!display.closed) display.send(composite.majorOpcode, UNREDIRECT, words(window, AUTOMATIC));
      }, LINGER_MS);
    };
    return { painted: hold.painted, release };
  }

  /** Runs `read` on the window's own pixmap, or gives null when it cannot have one. */
  async withPixmap<T>(window: number, covered: boolean, read: (pixmap: number) => Promise<T>): Promise<T | null> {
    const display = this.#display;
    const [composite, hold] = await Promise.all([display.extension('composite'), this.hold(window, covered)]);
    if (!composite || !hold) return null;
    await hold.painted;
    const pixmap = display.client.AllocID();
    display.send(composite.majorOpcode, NAME_PIXMAP, words(window, pixmap));
    try {
      return await read(pixmap);
    } finally {
      display.client.FreePixmap(pixmap);
      display.client.ReleaseID(pixmap);
      hold.release();
    }
  }

  #drop(window: number): void {
    const hold = this.#holds.get(window);
    clearTimeout(hold?.timer);
    hold?.deselect();
    this.#holds.delete(window);
  }

  async #repainted(window: number): Promise<void> {
    let drawn = true;
    const stop = await onDamage(this.#display, window, () => {
      drawn = true;
    });
    await caughtUp(this.#display, window);
    for (const deadline = performance.now() + REPAINT_MS; drawn && performance.now() < deadline; ) {
      drawn = false;
      await sleep(QUIET_MS);
    }
    stop();
  }
}
