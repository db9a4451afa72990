import { takesValue } from './context.ts';
import { readGoal } from './read-goal.ts';

/**
 * The part of a goal that may name the app to start in. An app that is named for a later step, or as the place where
 * something seen is to go, is not it: `copy the total into the editor` starts where the total is.
 */
export function openingOf(goal: string): string {
  const { clauses } = readGoal(goal);
  const [first, second] = clauses;
  if (!first) return goal;
  const instruction = clauses.find(({ remark }) => !remark) ?? first;
  if (instruction.intent === 'transfer') {
    const source = instruction.segments.find(({ link }) => link === 'from');
    return source ? ['from', ...source.words.map(({ text }) => text)].join(' ') : '';
  }
  const fetches = second && (first.intent === 'locate' || takesValue(first) || second.intent === 'transfer');
  const later = fetches
    ? second
    : clauses.find((clause, i) => i > 0 && !clauses[i - 1]?.remark && (clause.sequenced || clause.intent === 'open'));
  const end = later ? goal.lastIndexOf(later.text) : -1;
  // An app that only a later sentence names is for that sentence.
  const stop = instruction.words.at(-1)?.end ?? 0;
  const ends = [end, /^[.!]\s/.test(goal.slice(stop)) ? stop : -1].filter((at) => at >= 0);
  return goal.slice(0, Math.min(goal.length, ...ends));
}
