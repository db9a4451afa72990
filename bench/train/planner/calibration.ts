import { logOdds, type Model, sigmoid } from '../../../src/core/planners/embedded/ground/model.ts';

/** Platt scaling by Newton's method, pulled a little toward no change so that few mistakes cannot make it steep. */
export function fitCalibration(outcomes: { confidence: number; right: boolean }[]): Model['calibration'] {
  let [slope, shift] = [1, 0];
  for (let round = 0; round < 50; round++) {
    let [bySlope, byShift, slopes, mixed, shifts] = [slope - 1, shift, 1, 0, 1];
    for (const { confidence, right } of outcomes) {
      const x = logOdds(confidence);
      const p = sigmoid(slope * x + shift);
      bySlope += (p - Number(right)) * x;
      byShift += p - Number(right);
      slopes += p * (1 - p) * x * x;
      mixed += p * (1 - p) * x;
      shifts += p * (1 - p);
    }
    // Half steps, since a whole one overshoots when it starts from chances near 0 or 1.
    const determinant = 2 * (slopes * shifts - mixed ** 2);
    slope -= Math.max(-0.2, Math.min(0.2, (shifts * bySlope - mixed * byShift) / determinant));
    shift -= Math.max(-0.5, Math.min(0.5, (slopes * byShift - mixed * bySlope) / determinant));
  }
  return { slope: Number(slope.toFixed(3)), shift: Number(shift.toFixed(3)) };
}
