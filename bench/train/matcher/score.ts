import { weighed } from '../../../src/core/execute/locate.ts';
import type { MatchWeights } from '../../../src/core/execute/match/likelihood.ts';
import { Settings } from '../../../src/core/settings.ts';
import { calibrationError, calibrationInterval, type Share, shareOf } from '../../eval/report/statistics.ts';
import type { Graded } from '../../eval/result.ts';
import type { Case } from './cases.ts';

const FLOOR = Settings.parse({}).floor;

interface Verdict {
  /** The step would be carried out with no question asked. */
  acts: boolean;
  /** The best match is an item that the label names. */
  hits: boolean;
  /** It acts on the right item, asks about an ambiguous reference, or leaves alone one that fits nothing. */
  right: boolean;
  /** Absent when nothing was found, or when the executor asks whatever the confidence. */
  graded?: Graded;
}

export function verdictOn({ verb, matches, wanted, attempt, expected }: Case, weights: MatchWeights): Verdict {
  const located = weighed(matches, wanted, attempt, weights);
  const asks = located?.doubt !== undefined;
  const best = asks ? undefined : located?.matches[0];
  // Reading is no move, so the floor does not hold it back.
  const acts = best !== undefined && (verb === 'read' || best.p >= FLOOR);
  const hits = typeof expected !== 'string' && best !== undefined && expected.includes(best.referent.item.id);
  const right = expected === 'none' ? !acts : expected === 'ambiguous' ? asks : acts && hits;
  return { acts, hits, right, graded: best && { confidence: best.p, right: hits, offered: true } };
}

export interface Score {
  right: Share;
  /** Of the steps carried out unasked, those on a wrong item. */
  wrong: Share;
  calibration: { error: number; low: number; high: number; of: number };
}

export function scoreOf(cases: Case[], weights: MatchWeights): Score {
  const verdicts = cases.map((one) => ({ family: one.family, ...verdictOn(one, weights) }));
  // The references to one page are not independent, so whole pages are resampled.
  const byFamily = [...new Set(cases.map(({ family }) => family))].map((name) =>
    verdicts.flatMap(({ family, graded }) => (family === name && graded) || []),
  );
  const graded = byFamily.flat();
  return {
    right: shareOf(verdicts, ({ right }) => right),
    wrong: shareOf(
      verdicts.filter(({ acts }) => acts),
      ({ hits }) => !hits,
    ),
    calibration: { error: calibrationError(graded), ...calibrationInterval(byFamily), of: graded.length },
  };
}
