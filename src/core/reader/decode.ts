/** From the tagger's scores to the likeliest stretches of words. */

import type { Vector } from './language.ts';

export interface Run {
  /** Its class, and the chance of each. */
  is: number;
  chances: number[];
  from: number;
  to: number;
}

export function logChances(scores: ArrayLike<number>): number[] {
  const all = Array.from(scores);
  const top = Math.max(...all);
  const total = top + Math.log(all.reduce((sum, score) => sum + Math.exp(score - top), 0));
  return all.map((score) => score - total);
}

const logChanceOf = (odds: number) => -Math.log1p(Math.exp(-odds));

/** Viterbi's way: a class changes only where a stretch starts. */
export function runsOf(words: { classes: Vector; starts: number }[]): Run[] {
  const chances = words.map(({ classes }) => logChances(classes));
  type Path = { score: number; is: number; from: number; before?: Path };
  const bestOf = (paths: Path[]) => paths.reduce((best, path) => (path.score > best.score ? path : best));
  let paths: Path[] = (chances[0] ?? []).map((score, is) => ({ score, is, from: 0 }));
  for (const [at, { starts }] of [...words.entries()].slice(1)) {
    const before = bestOf(paths);
    paths = paths.map((path) => {
      const [going, starting] = [path.score + logChanceOf(-starts), before.score + logChanceOf(starts)];
      const score = Math.max(going, starting) + (chances[at]?.[path.is] ?? 0);
      return going >= starting ? { ...path, score } : { score, is: path.is, from: at, before };
    });
  }
  const runs: Run[] = [];
  for (let path = paths.length > 0 ? bestOf(paths) : undefined; path; path = path.before) {
    const own = chances.slice(path.from, runs[0]?.from);
    const mean = paths.map((_, is) => own.reduce((sum, word) => sum + (word[is] ?? 0), 0) / own.length);
    runs.unshift({ is: path.is, chances: logChances(mean).map(Math.exp), from: path.from, to: path.from + own.length });
  }
  return runs;
}
