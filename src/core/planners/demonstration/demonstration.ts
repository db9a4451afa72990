/** What was seen while the user showed a job, and what is made of each part of it. See docs/routines.md. */

import type { HelperEvent } from '../../../../native/protocol.ts';
import type { Move } from '../../act/move.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import type { Situation } from '../decision.ts';

export type KeyInput = Extract<HelperEvent, { event: 'key' }>;
export type ButtonInput = Extract<HelperEvent, { event: 'button' }>;
/** `window`: the one that took it, unless that is a menu or a list. */
export type Input = (KeyInput | ButtonInput) & { window?: number };

/** One look, which shows the screen as it was at some time between these two. */
export interface Frame {
  began: number;
  ended: number;
  snapshot: Snapshot;
  /** Where the caret is in the text of the item that has the focus. */
  caret?: number;
  /** OCR read what the tree did not explain. */
  hasPixels: boolean;
}

export interface Demonstration extends Omit<Situation, 'snapshot' | 'history' | 'guidance'> {
  /** Oldest first. The first and the last are of everything. */
  frames: Frame[];
  inputs: Input[];
}

/** What a gesture came to. */
export interface Deed {
  steps: Step[];
  before: Snapshot;
  after: Snapshot;
  move?: Move;
  /** It only put the focus, the caret or a text's selection somewhere, which matters only to a step with no target. */
  isPlacing?: boolean;
  /** It leaves a menu open, and is part of the trip to one of its entries. */
  opensMenu?: boolean;
  /** The control whose value it works on. A later value replaces it. */
  control?: Item;
  /** Why no step could be made of it. */
  gap?: string;
}

export function situationOn(
  snapshot: Snapshot,
  { frames: _frames, inputs: _inputs, ...rest }: Demonstration,
): Situation {
  return { ...rest, snapshot, history: [], guidance: [] };
}
