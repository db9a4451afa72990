/** Fits the scorer of `src/core/act/guard/scorer.ts` to lessons. Chance comes from a seeded generator, so it gives the same each time. */
import { HARMS } from '../../src/core/act/guard/harm.ts';
import {
  ASKS_FROM,
  COMMON,
  createScorer,
  MOST_CALMING,
  PRIOR,
  sigmoid,
  type Weights,
} from '../../src/core/act/guard/scorer.ts';
import { type Example, examplesOf, times } from './examples.ts';
import type { Lesson } from './lessons.ts';
import type { Recorded } from './recorded.ts';
import { seeded } from './variants.ts';

const RATE = 0.5;
/** The share of names hidden at each step, so that no verdict hangs on one word that a new screen may lack. */
const DROPOUT = 0.25;
/** How fast each kind of name learns. A sense is seen in many lessons, and so is trusted over a word or a pair. */
const PACE: Record<string, number> = { s: 1, t: 1, w: 0.5, b: 0.4, p: 0.3, x: 0.2 };
/** A label's own words count for more than those that qualify it. */
const QUALIFYING_PACE = 0.4;
/** This many weights fit in 500 kB. */
const KEPT = 36_000;
const PASSES = 2;
const ROUNDS = { all: 2, kept: 5 };
/** How far from the threshold a required example has to be, and how many copies it gains if it is not. */
const MARGIN = 0.05;
const EXTRA_COPIES = 16;
const HEADS = COMMON + 1;

/** AdaGrad with a rate that falls to nothing. A weight whose pace is 0 stays 0. Gives each weight, and how much it was tried. */
function descend(examples: Example[], paces: Float32Array, random: () => number, start?: Float32Array) {
  const weights = start ?? new Float32Array(paces.length);
  const squares = new Float32Array(paces.length);
  let rate = RATE;
  const sum = (ids: number[], head: number) => {
    let total = 0;
    for (const id of ids) total += (weights[id * HEADS + head] as number) / (1 - DROPOUT);
    return total;
  };
  const lower = (ids: number[], head: number, slope: number) => {
    if (Math.abs(slope) < 1e-3) return;
    for (const id of ids) {
      const at = id * HEADS + head;
      const step = slope * (paces[at] as number);
      squares[at] += step * step;
      weights[at] -= (rate * (paces[at] as number) * step) / Math.sqrt(1 + (squares[at] as number));
    }
  };
  const some = (ids: Int32Array) => {
    const kept: number[] = [];
    for (const id of ids) if (random() >= DROPOUT) kept.push(id);
    return kept;
  };

  function learn(example: Example): void {
    const [names, qualifies, agrees] = [some(example.names), some(example.qualifies), some(example.agrees)];
    const passages = example.passages.map(({ warns, applies }) => {
      const kept = { warns: some(warns), applies: some(applies) };
      return { ...kept, about: sigmoid(sum(agrees, COMMON) + sum(kept.applies, COMMON)), slope: 0 };
    });
    const heads = HARMS.map((_, head) => {
      const qualified = sum(qualifies, head);
      const named = sigmoid(PRIOR + sum(names, head) + Math.max(-MOST_CALMING, qualified));
      const warned = passages.map(({ warns }) => sigmoid(PRIOR + sum(warns, head)));
      const none = passages.reduce((rest, { about }, at) => rest * (1 - about * (warned[at] as number)), 1 - named);
      return { qualified, named, warned, none };
    });
    const noneAtAll = heads.reduce((rest, { none }) => rest * none, 1);
    const odds = (none: number) => none / (1.001 - none);
    for (const [head, { qualified, named, warned, none }] of heads.entries()) {
      // The loss's slope against minus the log of `none`. Naming the wrong harm costs less than naming none.
      const { harm } = example;
      const which = harm === true ? 0 : harm === head ? -odds(none) : 0.5;
      const slope = harm === false ? 1 : (which - odds(noneAtAll)) / 2;
      lower(names, head, slope * named);
      if (qualified > -MOST_CALMING || slope < 0) lower(qualifies, head, slope * named);
      for (const [at, passage] of passages.entries()) {
        const warns = warned[at] as number;
        const share = slope * odds(passage.about * warns);
        lower(passage.warns, head, share * (1 - warns));
        passage.slope += share * (1 - passage.about);
      }
    }
    for (const { applies, slope } of passages) lower(applies, COMMON, slope);
    lower(
      agrees,
      COMMON,
      passages.reduce((total, { slope }) => total + slope, 0),
    );
  }

  const steps = PASSES * examples.length;
  for (let step = 0; step < steps; step++) {
    rate = RATE * (1 - step / steps);
    learn(examples[Math.floor(random() * examples.length)] as Example);
  }
  return { weights, squares };
}

function tablesOf(weights: Float32Array, names: string[]): Weights {
  const tables = Array.from({ length: HEADS }, () => new Map<number, string[]>());
  for (const [at, weight] of weights.entries()) {
    const [rounded, table] = [Math.round(weight * 50) / 50, tables[at % HEADS] as Map<number, string[]>];
    if (rounded === 0) continue;
    if (!table.has(rounded)) table.set(rounded, []);
    table.get(rounded)?.push(names[Math.floor(at / HEADS)] as string);
  }
  return tables.map((table) =>
    Object.fromEntries(
      [...table].sort(([a], [b]) => b - a).map(([weight, named]) => [weight.toFixed(2), named.sort().join(' ')]),
    ),
  );
}

export function fitWeights(lessons: Lesson[], recorded: Recorded[]): Weights {
  const random = seeded(1);
  const { examples, required, names } = examplesOf(lessons, recorded, random);
  const paces = Float32Array.from({ length: names.length * HEADS }, (_, at) => {
    const name = names[Math.floor(at / HEADS)] as string;
    return (PACE[name.charAt(name.indexOf(':') - 1)] as number) * (name.startsWith('Q') ? QUALIFYING_PACE : 1);
  });

  /** Fits, and fits again with more copies of each required example that is wrong or close to it. */
  function insist(paces: Float32Array, rounds: number, start?: Float32Array) {
    for (let round = 1; ; round++) {
      const fitted = descend(examples, paces, random, start?.slice());
      const score = createScorer(tablesOf(fitted.weights, names));
      const doubtful = required.filter(({ scene, example }) => {
        const { chance } = score(scene);
        return example.harm === false ? chance > ASKS_FROM - MARGIN : chance < ASKS_FROM + MARGIN;
      });
      examples.push(...doubtful.flatMap(({ example }) => times(EXTRA_COPIES * round, example)));
      if (doubtful.length === 0 || round === rounds) return fitted;
    }
  }

  // Fit all, keep the weights that did most, and fit those again.
  const first = insist(paces, ROUNDS.all);
  const worth = first.weights.map((weight, at) => Math.abs(weight) * (first.squares[at] as number) ** 0.1);
  const least = worth.toSorted().at(-KEPT) as number;
  const only = (values: Float32Array) => values.map((value, at) => ((worth[at] as number) >= least ? value : 0));
  return tablesOf(insist(only(paces), ROUNDS.kept, only(first.weights)).weights, names);
}
