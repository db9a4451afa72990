import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { centre } from '../../src/core/geometry.ts';
import { createPerceiver } from '../../src/core/perceive/index.ts';
import type { ObserveOptions, Perceiver } from '../../src/core/perceive/perceiver.ts';
import type { Item, Snapshot } from '../../src/core/perceive/snapshot.ts';
import { type Clock, type Desktop, progressOf } from '../../src/core/ports.ts';
import { Settings } from '../../src/core/settings.ts';
import { systemClock } from '../../src/host/clock.ts';
import { createPixelReader } from '../../src/host/pixels/index.ts';
import type { PrivateDesktopOptions } from '../../src/host/private-desktop.ts';
import { connectHelper, PrivateDesktop, until } from '../harness/desktop.ts';

export const page = (name: string) => readFileSync(join(import.meta.dirname, 'pages', `${name}.html`), 'utf8');

export function find({ items }: Snapshot, label: string, role?: string): Item | undefined {
  return items.find((item) => item.label === label && (role === undefined || item.role === role));
}

/** A private desktop with the real helper, pixel reader and perceiver on it. */
export class Session {
  readonly desktop: PrivateDesktop;
  readonly helper: ReturnType<typeof connectHelper>;
  readonly own = { pids: [] as number[], callerPids: [] as number[] };
  readonly settings = Settings.parse({});
  readonly progress = progressOf();
  readonly perceiver: Perceiver;
  readonly #readers: ReturnType<typeof createPixelReader>[] = [];

  static async start(options?: PrivateDesktopOptions): Promise<Session> {
    return new Session(await PrivateDesktop.start(options));
  }

  constructor(desktop: PrivateDesktop) {
    this.desktop = desktop;
    this.helper = connectHelper(desktop);
    this.perceiver = this.perceiverOn(this.helper);
  }

  perceiverOn(desktop: Desktop, clock: Clock = systemClock): Perceiver {
    const pixels = createPixelReader(desktop);
    this.#readers.push(pixels);
    return createPerceiver({ desktop, pixels, clock, settings: () => this.settings, own: () => this.own });
  }

  observe(options: ObserveOptions = {}): Promise<Snapshot> {
    return this.perceiver.observe(options, this.progress);
  }

  /** Looks until the snapshot passes. */
  shows(what: string, test: (snapshot: Snapshot) => unknown, options?: ObserveOptions): Promise<Snapshot> {
    return until(what, async () => {
      const snapshot = await this.observe(options);
      return test(snapshot) ? snapshot : null;
    });
  }

  /** Attaches to a window that has just opened, and waits until it has loaded and shows `label`. */
  async lookAt(window: number, label: string, options?: ObserveOptions): Promise<Snapshot> {
    await this.perceiver.detach();
    await until('the window', async () => (await this.perceiver.attach({ window }, this.progress))?.id === window);
    return this.shows(`'${label}'`, (snapshot) => !snapshot.loading && find(snapshot, label), options);
  }

  click({ bounds }: Item): Promise<unknown> {
    return this.helper.call('click', { ...centre(bounds), button: 'left', count: 1, modifiers: [] });
  }

  /** Does something as a move would, and waits for it to settle. */
  async move(act: () => Promise<unknown>, deadlineMs?: number): Promise<{ quiet: boolean }> {
    const settled = this.perceiver.expectChange();
    await act();
    return settled(this.progress, { deadlineMs });
  }

  /** Ends the helper, and leaves the desktop running. */
  async close(): Promise<void> {
    await Promise.all([this.helper.close(), ...this.#readers.map((reader) => reader.close())]);
  }

  async stop(): Promise<void> {
    await this.close();
    await this.desktop.stop();
  }
}
