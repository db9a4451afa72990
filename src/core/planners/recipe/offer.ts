import type { Move } from '../../act/move.ts';
import type { Progress } from '../../ports.ts';
import type { Situation } from '../decision.ts';
import type { Clause } from '../embedded/read/clause.ts';

/** A move from outside the screen, such as a recipe, that would carry out a whole clause. */
export interface Offer {
  move: Move;
  /**
   * The chance, from 0 to 1, that the move is what the clause asks. From 0.5 up it wins over any clicks, and this is
   * its confidence; under that it is dropped.
   */
  p: number;
}

/**
 * Asked once for each clause that has not begun, and again when a history is folded, so it should be quick and give
 * the same answer for the same situation. A move that is verified or changes something completes the clause, and its
 * `output` is the answer or the value that later clauses call `it`. One that is refused is not offered again.
 */
export type OfferSource = (clause: Clause, situation: Situation, progress: Progress) => Offer[] | Promise<Offer[]>;
