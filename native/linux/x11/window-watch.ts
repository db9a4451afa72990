import x11 from 'x11';
import { addDamage } from '../../damage.ts';
import type { HelperEvent, Rect } from '../../protocol.ts';
import { Turns } from '../waiting.ts';
import { type Backing, onDamage } from './backing.ts';
import { isCovered } from './capture.ts';
import type { Display } from './display.ts';
import { screenBounds } from './monitors.ts';
import { listWindows, popupsOf, type XWindow } from './windows.ts';

const { StructureNotify, SubstructureNotify, PropertyChange } = x11.eventMask;
const STRUCTURE_EVENTS = new Set(['MapNotify', 'UnmapNotify', 'DestroyNotify', 'ConfigureNotify']);
const PROPERTIES = ['_NET_ACTIVE_WINDOW', '_NET_CLIENT_LIST', '_NET_WM_NAME', 'WM_NAME', '_NET_WM_STATE'];
/** One repaint is many small drawings, which arrive within this time. */
const GATHER_MS = 2;

/** Sends `windows` events, and `damage` events for one window and its popups. */
export class WindowWatch {
  readonly #display: Display;
  readonly #id: number;
  readonly #emit: (event: HelperEvent) => void;
  readonly #turns = new Turns();
  readonly #stops: (() => void)[] = [];
  readonly #layers = new Map<number, { bounds: Rect; stop(): void }>();
  #damage: Rect[] = [];
  #known = '';
  #stale = false;
  #stopped = false;

  constructor(display: Display, id: number, emit: (event: HelperEvent) => void) {
    this.#display = display;
    this.#id = id;
    this.#emit = emit;
  }

  async start(window: XWindow, windows: XWindow[], backing: Backing): Promise<void> {
    const display = this.#display;
    const atoms = await Promise.all(PROPERTIES.map((name) => display.atom(name)));
    // Nothing is drawn, and so nothing reported, in the covered parts of a window that has no pixmap of its own.
    const hold = await backing.hold(
      window.id,
      !window.minimized && isCovered(window, windows, await screenBounds(display)),
    );
    this.#stops.push(
      () => hold?.release(),
      display.select(display.root, SubstructureNotify | PropertyChange),
      display.select(window.id, StructureNotify | PropertyChange),
      display.onEvent(({ name = '', atom = 0 }) => {
        if (this.#stale || !(STRUCTURE_EVENTS.has(name) || (name === 'PropertyNotify' && atoms.includes(atom)))) return;
        this.#stale = true;
        // A lost display is reported by its own event.
        this.#turns.take(() => this.#refresh()).catch(() => {});
      }),
    );
    await this.#turns.take(() => this.#refresh());
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#turns.take(async () => {
      for (const stop of this.#stops.splice(0)) stop();
      for (const layer of this.#layers.values()) layer.stop();
      this.#layers.clear();
    });
  }

  async #refresh(): Promise<void> {
    this.#stale = false;
    if (this.#stopped) return;
    const windows = await listWindows(this.#display);
    const first = this.#known === '';
    const window = windows.find(({ id }) => id === this.#id);
    const layers = window ? [window, ...popupsOf(window, windows)] : [];
    for (const [id, layer] of this.#layers) {
      if (layers.some((kept) => kept.id === id)) continue;
      layer.stop();
      this.#layers.delete(id);
      if (window) this.#report(layer.bounds);
    }
    for (const { id, bounds } of layers) {
      const known = this.#layers.get(id);
      const stop = known?.stop ?? (await onDamage(this.#display, id, (rect) => this.#drawn(id, rect)));
      this.#layers.set(id, { bounds, stop });
      if (!known && !first) this.#report(bounds);
    }
    const now = JSON.stringify(windows);
    if (!first && now !== this.#known && !this.#stopped) {
      this.#emit({ event: 'windows' });
    }
    this.#known = now;
  }

  #drawn(id: number, rect: Rect): void {
    const origin = this.#layers.get(id)?.bounds;
    if (origin) this.#report({ ...rect, x: rect.x + origin.x, y: rect.y + origin.y });
  }

  #report(rect: Rect): void {
    if (this.#damage.length === 0) {
      setTimeout(() => {
        if (!this.#stopped) this.#emit({ event: 'damage', window: this.#id, rects: this.#damage });
        this.#damage = [];
      }, GATHER_MS);
    }
    this.#damage = addDamage(this.#damage, rect);
  }
}
