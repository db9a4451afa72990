/** What has to be noted during a run, beyond its own looks, for it to be undone. See docs/app.md. */

import { z } from 'zod';
import type { Move } from '../act/move.ts';
import { Snapshot } from '../perceive/snapshot.ts';
import { FileChange } from '../planners/undo/change.ts';
import { commandCalled, isPartOfDocument } from '../planners/undo/marks.ts';

/** How a run left things. */
export const Left = z.object({ snapshot: Snapshot.optional(), files: z.array(FileChange) });
export type Left = z.infer<typeof Left>;

export interface FileWatch {
  /** Notes what is in the folders that the move may change. */
  before(move: Move, snapshot: Snapshot): Promise<void>;
  changes(): Promise<FileChange[]>;
}

const isProgram = ({ url, target }: Snapshot) => url === null && target?.kind === 'normal';

export class Traces {
  readonly #whole: () => Promise<Snapshot>;
  readonly #files: FileWatch;
  /** The windows that were seen whole before anything in them changed, and whether they hold a document. */
  readonly #seen = new Map<number, boolean>();
  #hasMoved = false;
  #isWriting = false;

  constructor(whole: () => Promise<Snapshot>, files: FileWatch) {
    this.#whole = whole;
    this.#files = files;
  }

  /** A snapshot of everything, where the record needs one from before this move and `snapshot` is none. */
  async before(move: Move, snapshot: Snapshot): Promise<Snapshot | undefined> {
    this.#hasMoved = true;
    await this.#files.before(move, snapshot);
    const id = snapshot.target?.id ?? 0;
    const writes =
      move.verb !== 'select' &&
      move.verb !== 'press' &&
      (move.verb === 'key' || (move.item ? isPartOfDocument(move.item) : move.verb === 'type'));
    const begins = (writes && !this.#isWriting) || (!this.#seen.has(id) && move.verb !== 'select' && move.item?.chrome);
    this.#isWriting = writes;
    const leaves = move.verb === 'open' && this.#seen.get(id);
    if (!isProgram(snapshot) || !(snapshot.reach === 'all' || begins || leaves)) return undefined;
    const whole = snapshot.reach === 'all' ? snapshot : await this.#whole();
    this.#seen.set(
      id,
      commandCalled('Undo', whole) !== undefined ||
        whole.items.some(isPartOfDocument) ||
        whole.items.some(({ states }) => states.includes('in-closed-menu') && states.includes('checked')),
    );
    return whole === snapshot ? undefined : whole;
  }

  /** `last`: the screen that the run ended on. */
  async left(last: Snapshot | undefined): Promise<Left | undefined> {
    if (!this.#hasMoved) return undefined;
    const isWanted = last && isProgram(last) && this.#seen.get(last.target?.id ?? 0);
    // A window that has closed has nothing left to undo.
    const snapshot = isWanted ? (last.reach === 'all' ? last : await this.#whole().catch(() => undefined)) : undefined;
    const files = await this.#files.changes();
    return snapshot || files.length > 0 ? { snapshot, files } : undefined;
  }
}
