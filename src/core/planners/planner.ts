import { z } from 'zod';
import type { Miss } from '../execute/miss.ts';
import { Plan, PlannedBy, Step } from '../plan/schema.ts';
import { Decision, Option, type Situation } from './decision.ts';
import { Agenda } from './learned/agenda.ts';
import { Undoing } from './undo/change.ts';

/** A plan, and what its planner says of it. */
export const Planned = Decision.pick({ decidedBy: true, confidence: true, confidenceKind: true, reason: true }).extend({
  by: PlannedBy,
  plan: Plan,
  /** Why the goal might not be met even if every step and check passed. Any of these keeps a run from `done`. */
  doubts: z.array(z.string()).optional(),
  /** It could be a misreading of the goal, so only a check of the goal's own result lets it end `done`. */
  needsProof: z.boolean().optional(),
  /** The goal asked nothing, so the plan's answer is no such check. */
  unasked: z.boolean().optional(),
  /** The clauses of the goal whose own results its `expect` checks. */
  proves: z.array(z.number()).optional(),
  /** Its first step is for this very screen and the rest is foresight, so its planner is asked again before each. */
  stepwise: z.boolean().optional(),
  /** So many of its steps are for this screen and the rest is foresight, so its planner is asked again after them. */
  firm: z.number().optional(),
  /** How far the learned planner will have come by then. */
  agenda: Agenda.optional(),
  /** How far putting back the last run's changes will have come. */
  undoing: Undoing.optional(),
  /** The routine that it comes from, by its goal. `isGuess`: the goal is in other words, and may be another job. */
  routine: z
    .object({
      goal: z.string(),
      values: z.array(z.string()),
      taught: z.boolean().optional(),
      unreviewed: z.boolean().optional(),
      isGuess: z.boolean().optional(),
    })
    .optional(),
  /** It is too unsure to be followed unless the user picks it, or one of its rivals. */
  offered: z
    .array(
      z.object({
        text: z.string(),
        p: z.number(),
        avoided: z.array(z.string()),
        chance: z.number(),
        steps: z.array(Step).optional(),
      }),
    )
    .optional(),
  /** Nothing on this screen fits, and its first step only says what to look for. */
  tentative: z.boolean().optional(),
  /** The move that its first step stands for, then that one's rivals. */
  options: z.array(Option).optional(),
  /** It holds something that was worked out from this screen or this day, and would be wrong in a routine. */
  computed: z.boolean().optional(),
});
export type Planned = z.infer<typeof Planned>;

/** In place of a plan: ask again on a snapshot of everything. `closer`: even after one, as vision has named something. */
export interface Look {
  look: true;
  closer?: boolean;
}

export interface PlanRequest {
  situation: Situation;
  /** The plan in force, and those of its steps that have not passed. */
  current?: Planned;
  rest: Step[];
  /** Why the first of them cannot be carried out. */
  miss?: Miss;
  /** The names under which the run has kept what it read or was told. */
  kept?: string[];
  /** How many plans a large model has written in this run. */
  byModel: number;
  /** The labels of ways that are not to be taken. */
  avoided?: string[];
}

export const isLook = (answer: Planned | Look | null): answer is Look => answer !== null && 'look' in answer;

/** The move that a stepwise plan sets out with. */
export function leadOf({ options }: Planned) {
  const choice = options?.[0]?.choice;
  return choice?.kind === 'move' ? choice : undefined;
}

export const isFinished = ({ plan }: Planned) => !plan.steps?.length && !plan.cannot && !plan.question;
