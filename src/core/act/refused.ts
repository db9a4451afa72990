import { MAX_NODE_TEXT } from '../../../native/protocol.ts';
import type { Item } from '../perceive/snapshot.ts';
import { shorten } from '../perceive/words.ts';
import type { Refusal } from './move.ts';

/** Ends a move from any depth. The actor turns it into an effect, so it never reaches a caller. */
export class Refused extends Error {
  override readonly name = 'Refused';
  readonly refusal: Refusal;
  /** The move has left something changed, whether or not a snapshot shows it. */
  readonly halfDone: boolean;

  constructor(refusal: Refusal, reason: string, halfDone = false) {
    super(reason);
    this.halfDone = halfDone;
    this.refusal = refusal;
  }
}

/** The user had the desktop in the middle of a move, so what the move knew of it no longer holds. */
export class Interrupted extends Refused {
  constructor() {
    super('stale', 'The run was paused, so the rest of the move was dropped.');
  }
}

/** Longer text is cut in reasons and changes, which are read in a narrow panel. */
const MAX_QUOTED = 60;

export function quoted(text: string): string {
  return `'${shorten(text.slice(0, MAX_NODE_TEXT).replace(/\s+/g, ' ').trim(), MAX_QUOTED)}'`;
}

export function nameOf(item: Item): string {
  return item.label ? `${item.role} ${quoted(item.label)}` : `${item.role} (${item.where})`;
}
