import trained from '../../../../../resources/decider/weights.generated.json' with { type: 'json' };
import { PRIORS, type Weights } from './features.ts';

/** What `npm run train` makes. */
export interface Model {
  hash: string;
  weights: Weights;
  /** Maps the log odds of the first option to those of its being right. */
  calibration: { slope: number; shift: number };
}

/** A feature newer than the weights keeps its prior. */
export const TRAINED: Model = { ...trained, weights: { ...PRIORS, ...trained.weights } };

/** Keeps log odds finite. */
const MARGIN = 1e-4;

export function logOdds(p: number): number {
  const held = Math.min(Math.max(p, MARGIN), 1 - MARGIN);
  return Math.log(held / (1 - held));
}

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/** Few training decisions fall under even odds, and raising those would let guesses past the floor. */
export function calibrated(p: number, { slope, shift }: Model['calibration']): number {
  const mapped = sigmoid(slope * logOdds(p) + shift);
  return p < 0.5 ? Math.min(p, mapped) : mapped;
}
