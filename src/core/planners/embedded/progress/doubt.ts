/** A rule can misread, and a misread step passes its own check. So a step counts as proof only where the goal names it outright. */

import { describeMove } from '../../../act/move.ts';
import type { Features } from '../ground/features.ts';
import type { Proposal } from '../task.ts';

/** The most of each sign of guessing that a step may show. */
const TOLERATED: Features = {
  meaning: 0.05,
  unexplained: 0.2,
  conflict: 0,
  nameMissed: 0,
  nearThing: 0,
  nearLabel: 0,
  narrower: 0,
  otherVerb: 0,
  fieldMissed: 0.35,
  swallows: 0.5,
  cutShort: 0.5,
  kindClash: 0.4,
  twinUnsettled: 0,
  rivalRow: 0,
};

/** Why having made this move would not show that its clause is met, if it would not. */
export function doubtOn({ features, move, as, achieves }: Proposal, words: string): string | undefined {
  const guesses = Object.entries(TOLERATED).some(([name, most]) => (features[name as keyof Features] ?? 0) > most);
  if (!guesses || as === 'search') return undefined;
  const taken = move
    ? describeMove(move)
    : achieves.reads === undefined
      ? 'what the screen showed'
      : `“${achieves.reads}”`;
  return `${taken} was a guess at “${words}”`;
}
