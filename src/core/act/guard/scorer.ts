/**
 * A control does harm if its label names one, or if a text warns of one and the control goes ahead with that text. Each
 * part is a logistic regression. `npm run train:guard` fits them together: see docs/safety.md.
 */
import generated from '../../../../resources/guard/weights.generated.json' with { type: 'json' };
import { featuresOf } from './features.ts';
import { HARMS, type Harm } from './harm.ts';
import type { Scene } from './scene.ts';

/** For each harm, and last for what is common to them: the names that have each weight. */
export type Weights = Partial<Record<string, string>>[];

/** A miss costs more than a question, so the guard asks well below even odds. */
export const ASKS_FROM = 0.25;
/** The most, in log odds, that a page can say to calm the guard. */
export const MOST_CALMING = 3;
/** The log odds of harm before any word is read. Left to be fitted, it makes every unknown word a warning. */
export const PRIOR = -5;
export const COMMON = HARMS.length;

export const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

export interface Verdict {
  chance: number;
  harm?: Harm;
  /** The text that it rests on, where the label alone is no reason to ask. */
  warning?: string;
}

export function createScorer(weights: Weights): (scene: Scene) => Verdict {
  const tables = weights.map(
    (table) =>
      new Map(
        Object.entries(table).flatMap(([weight, names = '']) => names.split(' ').map((name) => [name, Number(weight)])),
      ),
  );
  const sum = (names: string[], at: number) => names.reduce((total, name) => total + (tables[at]?.get(name) ?? 0), 0);
  return (scene) => {
    const { names, qualifies, agrees, passages } = featuresOf(scene);
    const agreement = sum(agrees, COMMON);
    const named = HARMS.map((harm, at) => ({
      harm,
      chance: sigmoid(PRIOR + sum(names, at) + Math.max(-MOST_CALMING, sum(qualifies, at))),
    }));
    const warned = passages.flatMap(({ text, warns, applies }) => {
      const about = sigmoid(agreement + sum(applies, COMMON));
      return HARMS.map((harm, at) => ({ harm, chance: about * sigmoid(PRIOR + sum(warns, at)), warning: text }));
    });
    const chance = 1 - [...named, ...warned].reduce((none, cause) => none * (1 - cause.chance), 1);
    const causes = named.some((cause) => cause.chance > 0.9) ? named : [...named, ...warned];
    const likeliest = causes.reduce((best, cause) => (cause.chance > best.chance ? cause : best));
    return chance < ASKS_FROM ? { chance } : { ...likeliest, chance };
  };
}

let scorer: ReturnType<typeof createScorer> | undefined;

export function verdictOn(scene: Scene): Verdict {
  scorer ??= createScorer(generated);
  return scorer(scene);
}
