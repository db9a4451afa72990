import { z } from 'zod';
import { Round } from '../execute/rounds.ts';
import { Step } from '../plan/schema.ts';
import { Planned } from '../planners/planner.ts';

/** How far a run has come. Each decision records it and the next starts from it, so nothing is hidden from a replay. */
export const Course = z.object({
  planned: Planned,
  /** The plan's steps that have not passed, and the rounds that the first of them has begun, outermost first. */
  rest: z.array(Step),
  rounds: z.array(Round),
  /** The steps that have passed, under any of the run's plans. This is what a routine is learned from. */
  passed: z.array(Step),
  computed: z.boolean(),
  /** How many moves had been made when the present step began. */
  since: z.number(),
  values: z.record(z.string(), z.string()),
  evidence: z.array(z.string()),
  doubts: z.array(z.string()),
  /** A move that showed nothing, until a later one does. */
  silent: z.string().optional(),
  /** How much of the user's guidance has been taken in. */
  heard: z.number(),
  byModel: z.number(),
});
export type Course = z.infer<typeof Course>;
