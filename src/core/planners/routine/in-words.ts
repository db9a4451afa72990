import type { Platform } from '../../../../native/protocol.ts';
import { stepForPeople } from '../../plan/for-people.ts';
import { checksInWords, inFull } from '../../plan/in-words.ts';
import { withSlots } from '../../plan/rewrite.ts';
import { fill, type Routine, slotsOf } from './routine.ts';

export interface RoutineInWords {
  /** Its goal, then its other phrases. */
  phrases: string[];
  steps: string[];
  checks: string[];
}

/** Each slot stands as the value that it was learned with, between ‹ and ›. */
export function routineInWords(
  { goal, phrases = [], slots, plan, unreviewed }: Routine,
  platform: Platform,
): RoutineInWords {
  const marked = slots.map((value) => `‹${value}›`);
  const { steps = [], expect = [], cannot } = withSlots(plan, slotsOf(marked));
  return {
    phrases: [goal, ...phrases].map((template) => fill(template, marked)),
    steps: cannot
      ? [cannot]
      : steps.map((step) => (unreviewed ? inFull(stepForPeople(step, platform), step) : stepForPeople(step, platform))),
    checks: expect.map((check) => checksInWords([check])),
  };
}
