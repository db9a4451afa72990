/** The learned parts, as the planner is given them. See docs/architecture.md. */

import type { Phrases } from './phrases.ts';

export type Vector = Float32Array;

/** The tagger's scores for one word, as log odds. `starts` is for a clause and a span. */
export interface TaggedWord {
  start: number;
  end: number;
  kinds: Vector;
  parts: Vector;
  starts: Vector;
  /** Points toward the sense of the field that the word is for. */
  role: Vector;
  /** Summed over a clause, points toward the sense of what that asks for in this goal. */
  intent: Vector;
}

export interface Language {
  readonly phrases: Phrases;
  /** Words past the tagger's limit are left out. */
  tag(text: string): Promise<TaggedWord[]>;
  /** Unit vectors that are near for a wish and the label that meets it. */
  senses(texts: string[]): Promise<Vector[]>;
  /** Unit vectors that are near for texts on one subject. */
  topics(texts: string[]): Promise<Vector[]>;
}

export function cosine(a: Vector, b: Vector | undefined): number {
  let sum = 0;
  for (let at = 0; b && at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}

/** As a unit vector. */
export function meanOf(vectors: Vector[]): Vector {
  const sum = new Float32Array(vectors[0]?.length ?? 0);
  for (const one of vectors) for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] as number) + (one[at] ?? 0);
  const length = Math.sqrt(cosine(sum, sum)) || 1;
  return sum.map((value) => value / length);
}
