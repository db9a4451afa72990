import { type Located, weighed } from '../../../src/core/execute/locate.ts';
import { type MatchWeights, oddsOf } from '../../../src/core/execute/match/likelihood.ts';
import { Settings } from '../../../src/core/settings.ts';
import { calibrationError, type Share, shareOf } from '../../eval/report/statistics.ts';
import type { Case } from './cases.ts';

const FLOOR = Settings.parse({}).floor;

export interface Verdict {
  best?: Located['matches'][0];
  /** The move would be made with no question asked. */
  acts: boolean;
  /** The best match is an item that the label names. */
  hits: boolean;
  /** It acts on the right item, asks about an ambiguous reference, or leaves alone one that fits nothing. */
  right: boolean;
  asks: boolean;
}

export function verdictOn({ matches, wanted, attempt, expected }: Case, weights: MatchWeights): Verdict {
  const reweighed = matches.map((match) => ({ ...match, odds: oddsOf(match.features, weights) }));
  const located = weighed(reweighed, wanted, attempt);
  const best = located?.matches[0];
  const asks = located?.doubt !== undefined;
  const acts = best !== undefined && !asks && best.p >= FLOOR;
  const hits = typeof expected !== 'string' && best !== undefined && expected.includes(best.referent.item.id);
  const right = expected === 'none' ? !acts : expected === 'ambiguous' ? asks : acts && hits;
  return { best, acts, asks, hits, right };
}

export interface Score {
  right: Share;
  /** Of the moves made unasked, those on a wrong item. */
  wrong: Share;
  /** Over the matches whose confidence is held against the floor. */
  calibrationError: number;
}

export function scoreOf(cases: Case[], weights: MatchWeights): Score {
  const verdicts = cases.map((one) => verdictOn(one, weights));
  const graded = verdicts.flatMap(({ best, asks, hits }) =>
    best && !asks ? [{ confidence: best.p, right: hits, offered: true }] : [],
  );
  return {
    right: shareOf(verdicts, ({ right }) => right),
    wrong: shareOf(
      verdicts.filter(({ acts }) => acts),
      ({ hits }) => !hits,
    ),
    calibrationError: calibrationError(graded),
  };
}
