import type { WindowInfo } from '../../../../native/protocol.ts';
import type { Clock, Desktop } from '../../ports.ts';

/** No event tells of another window's new title, so even an undisturbed list is asked for again after this long. */
const TRUSTED_MS = 2000;

/** The open windows, asked for only when they may have changed. */
export class WindowList {
  readonly #desktop: Desktop;
  readonly #clock: Clock;
  #kept: { at: number; windows: WindowInfo[] } | null = null;
  #doubts = 0;

  constructor(desktop: Desktop, clock: Clock) {
    this.#desktop = desktop;
    this.#clock = clock;
  }

  doubt(): void {
    this.#kept = null;
    this.#doubts++;
  }

  /** `watched` says that every change from now on will be told by an event. */
  async get(watched: boolean, signal: AbortSignal): Promise<WindowInfo[]> {
    const [at, doubts] = [this.#clock.now(), this.#doubts];
    if (watched && this.#kept && at - this.#kept.at < TRUSTED_MS) return this.#kept.windows;
    const { windows } = await this.#desktop.call('windows', {}, { signal });
    this.#kept = watched && doubts === this.#doubts ? { at, windows } : null;
    return windows;
  }
}
