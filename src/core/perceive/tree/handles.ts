import type { RawNode } from '../../../../native/protocol.ts';
import type { Desktop } from '../../ports.ts';

/** A move in progress may use the handles of a snapshot that is a few looks old, so none is released sooner. */
const LOOKS_KEPT = 24;

/** Gives handles back to the helper once nothing can refer to them, which keeps both processes' memory flat. */
export class Handles {
  readonly #desktop: Desktop;
  /** The look at which each handle was last read or in use. */
  readonly #lastUse = new Map<string, number>();
  #look = 0;

  constructor(desktop: Desktop) {
    this.#desktop = desktop;
  }

  note(nodes: RawNode[]): void {
    for (const { handle } of nodes) this.#lastUse.set(handle, this.#look);
  }

  /** Call once for each snapshot. */
  async sweep(held: () => string[]): Promise<void> {
    if (++this.#look % LOOKS_KEPT !== 0) return;
    for (const handle of held()) this.#lastUse.set(handle, this.#look);
    await this.#release(
      [...this.#lastUse].filter(([, look]) => this.#look - look >= LOOKS_KEPT).map(([handle]) => handle),
    );
  }

  releaseAll(): Promise<void> {
    return this.#release([...this.#lastUse.keys()]);
  }

  /** For when the helper that gave them has ended. */
  forget(): void {
    this.#lastUse.clear();
  }

  async #release(handles: string[]): Promise<void> {
    for (const handle of handles) this.#lastUse.delete(handle);
    if (handles.length > 0) await this.#desktop.call('release', { handles });
  }
}
