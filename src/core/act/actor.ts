import type { ObserveOptions } from '../perceive/perceiver.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import type { Progress } from '../ports.ts';
import { describeMove, type Effect, type Layer, type Move } from './move.ts';

export interface Confirmation {
  move: Move;
  /** Why it asks: `This deletes data.` */
  reason: string;
  /** Every move that a yes allows, described. */
  covers: string[];
}

/** What the user is asked to allow. What is covered names the row or the focused field too, which the move does not. */
export function describeConfirmation({ move, reason, covers }: Confirmation): {
  text: string;
  reason: string;
  covers: string[];
} {
  return { text: (covers.length === 1 && covers[0]) || describeMove(move), reason, covers };
}

/** One run, or one `act` from outside. What was confirmed for a batch holds as long as this object does. */
export interface ActContext {
  /** The user's own words, or null for a bare `act`. Nothing read from the screen belongs here. */
  goal: string | null;
  /** Asks the user, never a model. */
  confirm(confirmation: Confirmation): Promise<boolean>;
  observe?: ObserveOptions;
}

export interface Acted {
  effect: Effect;
  layer: Layer;
  /** The settled screen, which the next step starts from. Its `ocr` counts all that was read during the move. */
  after: Snapshot;
  ms: { act: number; settle: number; perceive: number };
}

/** The only way to touch the desktop: guard, act, settle, and look at what changed. */
export interface Actor {
  act(move: Move, before: Snapshot, context: ActContext, progress: Progress): Promise<Acted>;
}
