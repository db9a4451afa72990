/** The ways to state what a decision comes to. */

import type { Choice, Decision, Option } from '../planners/decision.ts';
import type { Look } from '../planners/planner.ts';

export type Proposed = Pick<Decision, 'options' | 'confidence' | 'reason'> & Partial<Decision>;

export const certain = (choice: Choice, reason: string): Proposed => ({
  options: [{ choice, p: 1 }],
  confidence: 1,
  reason,
});
export const looking = ({ closer }: Pick<Look, 'closer'> = {}) =>
  certain({ kind: 'look', closer }, 'Something out of view may matter.');

/** What is left over goes to `none`, which never comes out ahead. */
export function distribution([first, ...rest]: Option[]): Decision['options'] {
  if (!first) throw new RangeError('A decision needs an option.');
  const left = 1 - [first, ...rest].reduce((sum, { p }) => sum + p, 0);
  const others = [...rest, ...(left > 1e-9 ? [{ choice: { kind: 'none' as const }, p: Math.min(left, first.p) }] : [])];
  const total = others.reduce((sum, { p }) => sum + p, first.p);
  const scaled = ({ choice, p }: Option) => ({ choice, p: p / total });
  return [scaled(first), ...others.sort((a, b) => b.p - a.p).map(scaled)];
}
