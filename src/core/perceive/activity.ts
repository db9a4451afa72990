import type { HelperEvent, Rect } from '../../../native/protocol.ts';
import { area, shareWithin } from '../geometry.ts';

/** A caret is no wider than this, even at scale 2. */
const CARET = { width: 4, height: 80 };
/** Qt repaints this much around its caret, which is also the size of a typed character. */
const GLYPH = { width: 16, height: 40 };
/** The most that a spinner, a clock or a progress bar takes up. */
const LARGEST_AMBIENT = 16_000;
/** What changes again in one place after this long, with no move to cause it, is running by itself. */
const AMBIENT_AFTER_MS = 80;
/** After a move, the first few changes in one place are its doing. */
const REPEATS_AFTER_MOVE = 6;
/** One repaint can be reported in several parts, closer together than a frame. */
const ONE_CHANGE_MS = 12;
/** A place that has been still this long is watched afresh. A clock that shows seconds ticks well within it. */
const FORGOTTEN_MS = 2500;
const MOST_PLACES = 256;

type NodeChange = Extract<HelperEvent, { event: 'node' }>['change'];

interface Repeat {
  count: number;
  first: number;
  last: number;
  ambient: boolean;
  rect?: Rect;
}

/** When each kind of sign was last seen since a move. */
export interface Signs {
  first: number | null;
  tree: number | null;
  /** Of the tree's signs, those that say more than a place, which GTK tells for each frame of a fade. */
  told: number | null;
  /** A window opened, closed or changed. */
  windows: number | null;
  pixels: number | null;
  /** Pixels of which the tree should have something to say: those outside every canvas. */
  described: number | null;
  /** A repaint of the whole of a box that scrolls inside a page, which no event explains. */
  scrolled: number | null;
}

const noSigns = (): Signs => ({
  first: null,
  tree: null,
  told: null,
  windows: null,
  pixels: null,
  described: null,
  scrolled: null,
});
const fits = (rect: Rect, most: typeof CARET) => rect.width <= most.width && rect.height <= most.height;

/** Tells real change from what never stops: a caret, a clock, a spinner. */
export class Activity {
  signs = noSigns();
  readonly #repeats = new Map<string, Repeat>();
  #moving = false;
  #canvases: Rect[] = [];
  #scrollers: Rect[] = [];

  /** A move starts. What the last one changed is not held against this one: the same key can be pressed again. */
  begin(canvases: Rect[] = [], scrollers: Rect[] = []): void {
    this.signs = noSigns();
    this.#canvases = canvases;
    this.#scrollers = scrollers;
    this.#moving = true;
    this.recount();
  }

  /** Forgets how often places changed, short of those known to run by themselves. */
  recount(): void {
    for (const [key, { ambient }] of this.#repeats) if (!ambient) this.#repeats.delete(key);
  }

  /** The move has settled. */
  end(): void {
    this.#moving = false;
    this.recount();
  }

  /** A new name, which a browser's tab takes by itself, does not explain why a box was repainted. */
  node(handle: string, now: number, change?: NodeChange): void {
    if (this.#runsByItself(handle, now)) return;
    this.#sign('tree', now);
    if (change !== 'bounds') this.signs.told = now;
    if (change === 'name') return;
    this.#scrollers = [];
    this.signs.scrolled = null;
  }

  windows(now: number): void {
    this.#sign('tree', now);
    this.signs.told = now;
    this.signs.windows = now;
  }

  pixels(rects: Rect[], now: number): void {
    for (const rect of rects) {
      if (fits(rect, CARET)) continue;
      // A smooth scroll repaints a small list as often as a spinner would.
      if (this.#scrollers.some((box) => shareWithin(rect, box) > 0.9 && shareWithin(box, rect) > 0.7))
        this.signs.scrolled = now;
      if (area(rect) <= LARGEST_AMBIENT && this.#runsByItself(this.#placeOf(rect), now, rect)) continue;
      if (fits(rect, GLYPH) && this.signs.tree !== null && this.signs.pixels !== null) continue;
      this.#sign('pixels', now);
      if (this.#canvases.every((canvas) => shareWithin(rect, canvas) < 0.9)) this.signs.described = now;
    }
  }

  #placeOf(rect: Rect): string {
    for (const [key, known] of this.#repeats) {
      if (known.rect && shareWithin(rect, known.rect) + shareWithin(known.rect, rect) > 1) return key;
    }
    return JSON.stringify(rect);
  }

  #runsByItself(key: string, now: number, rect?: Rect): boolean {
    const known = this.#repeats.get(key);
    const repeat =
      known && now - known.last < FORGOTTEN_MS
        ? known
        : { count: 0, first: now, last: -Infinity, ambient: false, rect };
    if (now - repeat.last >= ONE_CHANGE_MS) {
      repeat.count++;
      repeat.last = now;
    }
    repeat.ambient ||= !this.#moving && now - repeat.first >= AMBIENT_AFTER_MS;
    this.#repeats.delete(key);
    this.#repeats.set(key, repeat);
    const [oldest] = this.#repeats.keys();
    if (this.#repeats.size > MOST_PLACES && oldest !== undefined) this.#repeats.delete(oldest);
    return repeat.ambient || repeat.count > REPEATS_AFTER_MOVE;
  }

  #sign(kind: 'tree' | 'pixels', now: number): void {
    this.signs.first ??= now;
    this.signs[kind] = now;
  }
}
