import type { WindowInfo } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';

/** A window that closes this soon after a move has settled was closed by it: some apps fade out, or save first. */
const CLOSED_BY_MOVE_MS = 3000;
/** Another app's window that opens this soon after a move is put down to the move. A large program starts in less. */
const OPENED_BY_MOVE_MS = 20_000;

/** Follows the target into the dialogs and windows that open from it, and back when they close. */
export class Trail {
  /** The targets so far, the present one last. */
  #visited: WindowInfo[];
  #known: Set<number>;
  #focused: number | undefined;
  #move: { at: number; from: number | undefined; settledAt?: number } | null = null;

  constructor(target: WindowInfo | null, windows: WindowInfo[]) {
    this.#visited = target ? [target] : [];
    this.#known = new Set(windows.map(({ id }) => id));
    this.#focused = windows.find(({ focused }) => focused)?.id;
  }

  noteMove(at: number): void {
    this.#move = { at, from: this.#visited.at(-1)?.id };
  }

  forgetMove(): void {
    this.#move = null;
  }

  noteSettled(at: number): void {
    if (this.#move) this.#move.settledAt = at;
  }

  /**
   * The target now. An unrelated window is never taken in its place: once it and all that led to it are closed, this is
   * null if a move closed it, and a `Fault` if it crashed or was closed by someone else.
   */
  follow(windows: WindowInfo[], candidates: WindowInfo[], now: number): WindowInfo | null {
    const last = this.#visited.at(-1);
    const present = (id: number | undefined) => windows.find((window) => window.id === id);
    const move = this.#move && now - this.#move.at < OPENED_BY_MOVE_MS ? this.#move : null;
    const related = (window: WindowInfo) => window.pid === last?.pid || window.owner === last?.id;
    // An app that is worked in the background has dialogs that float, and have not the keyboard.
    const isMeant = (window: WindowInfo) => !window.floating || (window.kind === 'dialog' && related(window));
    const shown = candidates.filter((window) => !window.minimized && isMeant(window));

    const justMoved = this.#move !== null && now - (this.#move.settledAt ?? now) < CLOSED_BY_MOVE_MS;
    const lost = last !== undefined && !present(last.id) && !justMoved;
    const opened = shown.find((window) => !this.#known.has(window.id) && ((move && !lost) || related(window)));
    // Focus also moves when a window closes or is minimised, and then it says nothing of what the move meant.
    const originStays = move && (move.from === undefined || present(move.from)?.minimized === false);
    const raised = originStays ? shown.find(({ id, focused }) => focused && id !== this.#focused) : undefined;
    this.#visited = this.#visited.flatMap((before) => {
      const window = present(before.id);
      return window && (!window.minimized || before.minimized) ? [window] : [];
    });
    const back = this.#visited.at(-1) ?? (last && present(last.id) ? undefined : shown.find(related));
    const chosen = opened ?? raised ?? back;
    const target = shown.find(({ modal, owner }) => modal && owner === chosen?.id) ?? chosen ?? null;

    if (!target && lost) {
      this.#visited = [last];
      throw new Fault('refused', `${last.app} closed or crashed, and no move caused it: open it and try again.`);
    }
    if (target) this.#visited = [...this.#visited.filter(({ id }) => id !== target.id), target];
    this.#known = new Set([
      ...candidates.flatMap(({ id, minimized }) => (minimized ? [] : id)),
      ...[...this.#known].filter(present),
    ]);
    this.#focused = shown.find(({ focused }) => focused)?.id ?? this.#focused;
    return target;
  }
}
