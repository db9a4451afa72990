import {
  type FeatureName,
  type Features,
  PRIORS,
  type Weights,
} from '../../src/core/planners/embedded/ground/features.ts';
import { logOdds, type Model, sigmoid } from '../../src/core/planners/embedded/ground/model.ts';

/** One choice to learn from. When no rival is right, `none` is. */
export interface Lesson {
  family: string;
  rivals: { features: Features; key: string; right: boolean }[];
}

const NAMES = Object.keys(PRIORS) as FeatureName[];
const ROUNDS = 80;
const RATE = 0.08;
/**
 * The pull back to the priors, in lessons. The corpus holds first moves only, so a weight that matters later in a run
 * must not drift on the word of a few examples.
 */
const PULL = 4;
/** Doing the nearest wrong thing costs more than stopping, so a lesson whose answer is `none` counts this many times. */
const REFUSAL = 2.5;

/** Rivals that do the same, each as pairs of a weight's index and its feature's value. */
interface Group {
  right: boolean;
  members: [number, number][][];
}

function groupsOf({ rivals }: Lesson): Group[] {
  const groups = new Map<string, Group>();
  for (const { key, right, features } of rivals) {
    const group = groups.get(key) ?? { right, members: [] };
    group.right ||= right;
    group.members.push(NAMES.flatMap((name, i): [number, number][] => (features[name] ? [[i, features[name]]] : [])));
    groups.set(key, group);
  }
  return [...groups.values(), { right: !rivals.some(({ right }) => right), members: [[]] }];
}

/** Adds the slope of a lesson's loss: minus the log of the chance that softmax gives to all its right rivals. */
function addSlope(groups: Group[], weights: number[], slope: number[]): void {
  let [all, allRight] = [0, 0];
  const stakes = groups.at(-1)?.right ? REFUSAL : 1;
  // Of the rivals that do the same only the best counts, as when deciding.
  const best = groups.map(({ right, members }) => {
    let top = { right, odds: -1, pairs: members[0] ?? [] };
    for (const pairs of members) {
      const odds = Math.exp(pairs.reduce((sum, pair) => sum + (weights[pair[0]] as number) * pair[1], 0));
      if (odds > top.odds) top = { right, odds, pairs };
    }
    all += top.odds;
    if (right) allRight += top.odds;
    return top;
  });
  for (const { right, odds, pairs } of best) {
    const share = stakes * (odds / all - (right ? odds / allRight : 0));
    for (const pair of pairs) slope[pair[0]] = (slope[pair[0]] as number) + share * pair[1];
  }
}

/** Full-batch gradient descent with a step for each weight (RMSProp). Nothing is random, so it gives the same each time. */
export function fitWeights(lessons: Lesson[]): Weights {
  const priors: number[] = NAMES.map((name) => PRIORS[name]);
  const grouped = lessons.map(groupsOf);
  let weights = priors;
  let spread = priors.map(() => 1);
  for (let round = 0; round < ROUNDS; round++) {
    const slope = weights.map((weight, i) => PULL * (weight - (priors[i] as number)));
    for (const groups of grouped) addSlope(groups, weights, slope);
    spread = spread.map((old, i) => 0.9 * old + 0.1 * (slope[i] as number) ** 2);
    const rate = RATE * (1 - round / ROUNDS);
    weights = weights.map((old, i) => old - (rate * (slope[i] as number)) / Math.sqrt((spread[i] as number) + 1e-6));
  }
  return Object.fromEntries(NAMES.map((name, i) => [name, Number(weights[i]?.toFixed(2))])) as Weights;
}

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
