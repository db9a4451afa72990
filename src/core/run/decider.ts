import type { z } from 'zod';
import { Decision, type Situation } from '../planners/decision.ts';
import type { Progress } from '../ports.ts';
import { Course } from './course.ts';
import { PlanEvent } from './events.ts';

/** A decision, with the plans that were made for it and the course that it leaves. Runs of format 1 have neither. */
export const Decided = Decision.extend({
  plans: PlanEvent.array().optional(),
  course: Course.optional(),
  /** What it went on from, where a model planned on an earlier look at the same screen. */
  resumed: Course.optional(),
});
export type Decided = z.infer<typeof Decided>;

export interface Decider {
  /** Names what decided, weights' hash included, for the record. */
  readonly fingerprint: string;
  /** `course` is what the decision before left. */
  decide(situation: Situation, course: Course | undefined, progress: Progress): Promise<Decided>;
}
