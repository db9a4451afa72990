import type { HelperEvent } from '../protocol.ts';
import type { App } from './atspi/app.ts';
import type { Bus } from './atspi/bus.ts';
import { listen } from './atspi/events.ts';
import { type Reopening, Turns } from './waiting.ts';
import type { Backing } from './x11/backing.ts';
import type { Display } from './x11/display.ts';
import { WindowWatch } from './x11/window-watch.ts';
import { listWindows, windowById } from './x11/windows.ts';

/** Follows one window: its pixels and neighbours through X, and its app's tree whenever there is a bus. */
export class Watch {
  readonly #bus: Reopening<Bus>;
  readonly #emit: (event: HelperEvent) => void;
  readonly #turns = new Turns();
  readonly #listening = new Map<App, () => void>();
  #target: { id: number; pid: number; display: Display; watch: WindowWatch } | null = null;

  constructor(bus: Reopening<Bus>, emit: (event: HelperEvent) => void) {
    this.#bus = bus;
    this.#emit = emit;
  }

  start(display: Display, backing: Backing, id: number): Promise<void> {
    return this.#turns.take(async () => {
      const windows = await listWindows(display);
      const window = windowById(windows, id);
      if (this.#target?.id !== id || this.#target.pid !== window.pid || this.#target.display !== display) {
        await this.#end(this.#target?.pid === window.pid);
        const watch = new WindowWatch(display, id, this.#emit);
        this.#target = { id, pid: window.pid, display, watch };
        await watch.start(window, windows, backing);
      }
      const bus = await this.#bus.get().catch(() => null);
      const apps = (await bus?.apps().catch(() => null)) ?? [];
      for (const app of apps) if (bus && app.pid === window.pid) await this.#listen(bus, app);
    });
  }

  /** A read found the window's app, which may have joined the bus after the watch began, or a bus that came back. */
  async found(id: number, bus: Bus, app: App): Promise<void> {
    if (this.#target?.id !== id || this.#listening.has(app)) return;
    await this.#turns.take(async () => {
      if (this.#target?.id === id) await this.#listen(bus, app);
    });
  }

  stop(): Promise<void> {
    return this.#turns.take(() => this.#end(false));
  }

  async #listen(bus: Bus, app: App): Promise<void> {
    if (this.#listening.has(app)) return;
    const stop = await listen(bus.address, app, this.#emit).catch(() => null);
    if (stop) this.#listening.set(app, stop);
  }

  async #end(keepListening: boolean): Promise<void> {
    await this.#target?.watch.stop();
    this.#target = null;
    if (keepListening) return;
    for (const stop of this.#listening.values()) stop();
    this.#listening.clear();
  }
}
