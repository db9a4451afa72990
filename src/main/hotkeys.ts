import { globalShortcut } from 'electron';

/** One system-wide key combination, which can be moved or let go. */
export class Hotkey {
  readonly #pressed: () => void;
  #held: string | null = null;

  constructor(pressed: () => void) {
    this.#pressed = pressed;
  }

  /** False when another program has these keys or they spell nothing. The keys held before are then kept. */
  take(accelerator: string): boolean {
    if (accelerator === this.#held) return true;
    try {
      if (!globalShortcut.register(accelerator, this.#pressed)) return false;
    } catch {
      return false;
    }
    this.release();
    this.#held = accelerator;
    return true;
  }

  release(): void {
    if (this.#held) globalShortcut.unregister(this.#held);
    this.#held = null;
  }
}
