import type { Graded } from '../result.ts';

/** Of the normal distribution, for 95%. */
const Z = 1.96;
const BINS = 10;
const RESAMPLES = 1000;

export interface Share {
  count: number;
  of: number;
  low: number;
  high: number;
}

/** Wilson's 95% interval, which stays honest for few trials and near 0 or 1. */
export function wilson(count: number, of: number): Share {
  if (of === 0) return { count, of, low: 0, high: 1 };
  const middle = (count + Z ** 2 / 2) / (of + Z ** 2);
  const reach = (Z / (of + Z ** 2)) * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4);
  return { count, of, low: Math.max(0, middle - reach), high: Math.min(1, middle + reach) };
}

export function shareOf<T>(all: T[], test: (one: T) => boolean): Share {
  return wilson(all.filter(test).length, all.length);
}

export interface Bin {
  /** The mean confidence of its decisions. */
  confidence: number;
  right: Share;
}

/** Ten bins of equal width, without the empty ones. */
export function reliability(decisions: Graded[]): Bin[] {
  const binOf = ({ confidence }: Graded) => Math.min(BINS - 1, Math.floor(confidence * BINS));
  return Array.from({ length: BINS }, (_, bin) => decisions.filter((decision) => binOf(decision) === bin))
    .filter((members) => members.length > 0)
    .map((members) => ({
      confidence: members.reduce((sum, { confidence }) => sum + confidence, 0) / members.length,
      right: shareOf(members, ({ right }) => right),
    }));
}

/** Expected calibration error: how far confidence is from accuracy, on average over decisions. */
export function calibrationError(decisions: Graded[]): number {
  const gaps = reliability(decisions).map(({ confidence, right }) => Math.abs(confidence * right.of - right.count));
  return gaps.reduce((sum, gap) => sum + gap, 0) / Math.max(1, decisions.length);
}

/** A 95% bootstrap interval. Whole runs are resampled, because the decisions of one run are not independent. */
export function calibrationInterval(runs: Graded[][]): { low: number; high: number } {
  // Lehmer's generator from a fixed seed, so that the same results give the same report.
  let state = 1;
  const draw = () => {
    state = (state * 48_271) % 2_147_483_647;
    return runs[state % runs.length] ?? [];
  };
  const errors = Array.from({ length: RESAMPLES }, () => calibrationError(runs.flatMap(draw))).sort((a, b) => a - b);
  return { low: errors[RESAMPLES * 0.025] ?? 0, high: errors[RESAMPLES * 0.975] ?? 0 };
}
