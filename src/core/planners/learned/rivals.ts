/** When the planner is unsure it offers its best few plans, and goes on with the one that the user picks. */

import { planInWords } from '../../plan/in-words.ts';
import type { Planned } from '../planner.ts';

const OFFERED = 3;

/** Each further plan does without the least likely way of the one before. */
export async function withRivals(
  best: Planned,
  planWithout: (avoided: string[]) => Promise<Planned | null>,
): Promise<Planned> {
  const offered: NonNullable<Planned['offered']> = [];
  let [next, avoided]: [Planned | null, string[]] = [best, []];
  while (next && !next.plan.cannot && !next.tentative && offered.length < OFFERED) {
    const text = planInWords({ steps: next.plan.steps, answer: next.plan.answer });
    const left = 1 - offered.reduce((sum, { p }) => sum + p, 0);
    if (!offered.some((one) => one.text === text))
      offered.push({
        text,
        p: left * next.confidence,
        avoided,
        chance: next.agenda?.foreseen ?? 1,
        steps: next.plan.steps,
      });
    const weakest: string | undefined = next.agenda?.weakest?.label;
    if (weakest === undefined || avoided.includes(weakest) || avoided.length > OFFERED) break;
    avoided = [...avoided, weakest];
    next = offered.length < OFFERED ? await planWithout(avoided) : null;
  }
  return offered.length > 0 ? { ...best, offered } : best;
}
