import { MATCH_PRIORS, type MatchWeights } from '../../../src/core/execute/match/likelihood.ts';
import type { Lesson } from '../fit.ts';
import type { Case } from './cases.ts';
import { verdictOn } from './score.ts';

/** Ties and near matches of the user's data are asked about by rule, so they teach the weights nothing. */
export function lessonsOf(cases: Case[]): Lesson<keyof MatchWeights>[] {
  return cases
    .filter((one) => verdictOn(one, MATCH_PRIORS).graded)
    .map(({ matches, expected }) => ({
      rivals: matches.map(({ features, referent }, at) => ({
        features,
        key: String(at),
        right: typeof expected !== 'string' && expected.includes(referent.item.id),
      })),
    }));
}
