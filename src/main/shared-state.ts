import type { RunEvent } from '../core/run/events.ts';
import type { Push } from '../preload/channels.ts';
import { foldRun } from '../preload/live-run.ts';
import type { AppState, Notice } from '../preload/state.ts';

/** The one true copy of what the windows show. A window that reloads after a crash loses nothing. */
export class SharedState {
  #now: AppState;
  readonly #told = new Set<string>();
  readonly #listeners = new Set<(push: Push) => void>();

  constructor(initial: AppState) {
    this.#now = initial;
  }

  get now(): AppState {
    return this.#now;
  }

  /** The listener is first given all of the state, then each change. */
  subscribe(listener: (push: Push) => void): () => void {
    this.#listeners.add(listener);
    listener({ type: 'state', patch: this.#now });
    return () => this.#listeners.delete(listener);
  }

  set(patch: Partial<AppState>): void {
    this.#now = { ...this.#now, ...patch };
    this.#push({ type: 'state', patch });
  }

  /** Only the event crosses to the windows, so that a step costs the same however long the run. */
  fold(event: RunEvent): void {
    if (this.#now.run) this.#now = { ...this.#now, run: foldRun(this.#now.run, event) };
    this.#push({ type: 'event', event });
  }

  /** Replaces an earlier notice with the same id. */
  notify(notice: Notice): void {
    this.set({ notices: [...this.#now.notices.filter(({ id }) => id !== notice.id), notice] });
  }

  /** For a problem that is found again and again, and should not come back once it is dismissed. */
  notifyOnce(notice: Notice): void {
    if (!this.#told.has(notice.id)) this.notify(notice);
    this.#told.add(notice.id);
  }

  dismiss(id: string): void {
    if (!this.#now.notices.some((notice) => notice.id === id)) return;
    this.set({ notices: this.#now.notices.filter((notice) => notice.id !== id) });
  }

  #push(push: Push): void {
    for (const listener of this.#listeners) listener(push);
  }
}
