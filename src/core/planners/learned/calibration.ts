import generated from '../../../../resources/reader/ranker.generated.json' with { type: 'json' };
import { logOdds, sigmoid } from '../embedded/ground/model.ts';

/**
 * From the product of a plan's chances to the share of such runs that met their goal: Platt scaling, fitted on the runs
 * of jobs and development goals in bench/train/reader/runs.json.
 */
export const onWholeRuns = (chance: number) =>
  chance <= 0 ? 0 : sigmoid(generated.calibration.slope * logOdds(Math.min(1, chance)) + generated.calibration.shift);
