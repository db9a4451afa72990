import { z } from 'zod';
import { Round } from '../execute/rounds.ts';
import { Step } from '../plan/schema.ts';
import type { Situation } from '../planners/decision.ts';
import { isFinished, Planned } from '../planners/planner.ts';
import { gapsInProof } from '../verify/proof.ts';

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
  /** Moves of the embedded planner that had no effect to be seen, by the clause that each served. */
  unseen: z.array(z.object({ clause: z.number(), text: z.string() })).optional(),
  /** A move that showed nothing, until a later one does. */
  silent: z.string().optional(),
  /** How much of the user's guidance has been taken in. */
  heard: z.number(),
  byModel: z.number(),
});
export type Course = z.infer<typeof Course>;

/** What is less likely than not to be right is never called done. */
const LIKELY = 0.5;

/** The course once a new plan is in force. What has passed, been read or been doubted is kept. */
export function adopting(given: Planned, old: Course | undefined, situation: Situation, floor: number): Course {
  const { history, guidance, snapshot, platform } = situation;
  const untouched = history.find(({ choice }) => !choice.reaches)?.before;
  const unproved = given.needsProof
    ? gapsInProof(given.plan, { snapshot, untouched, time: situation, platform }, !given.unasked)
    : [];
  const unsure =
    isFinished(given) && given.confidence < Math.max(floor, LIKELY)
      ? ['the planner is not sure that it read the goal rightly']
      : [];
  // What a plan forbids stays forbidden, whoever repairs it.
  const never = [...(old?.planned.plan.never ?? []), ...(given.plan.never ?? [])];
  const planned = {
    ...given,
    doubts: [...(given.doubts ?? []), ...unproved, ...unsure],
    plan: { ...given.plan, ...(never.length > 0 && { never }) },
  };
  const rest = planned.plan.steps?.slice() ?? [];
  // A search goes on from where it was, so that no tab is opened twice.
  const searchedFrom = history.findLastIndex(({ choice }) => !choice.reaches && choice.serves?.as !== 'search') + 1;
  const waitsForEnd = old && rest.length === 0 && old.rest.length === 0;
  return {
    // Putting back is no part of the job that follows it.
    ...{
      passed: [],
      computed: false,
      values: {},
      evidence: [],
      doubts: [],
      ...(old?.planned.undoing && !given.undoing ? {} : old),
    },
    planned,
    rest,
    rounds: [],
    since: planned.tentative ? searchedFrom : waitsForEnd ? old.since : history.length,
    heard: guidance.length,
    byModel: (old?.byModel ?? 0) + Number(planned.by === 'model' && !planned.stepwise),
  };
}
