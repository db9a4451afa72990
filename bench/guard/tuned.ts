/** The development cases: the guard's rules are tuned on them, and its scorer learns from the presses. */
import type { Labelled } from './case.ts';
import { firstRound } from './tuned/first-round.ts';
import { moves } from './tuned/moves.ts';
import { secondRound } from './tuned/second-round.ts';

const PARTS = [moves, firstRound, secondRound];

export const tuned: Labelled = {
  harmful: PARTS.flatMap(({ harmful }) => harmful),
  ordinary: PARTS.flatMap(({ ordinary }) => ordinary),
};
