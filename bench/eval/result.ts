import type { Outcome } from '../../src/core/run/events.ts';
import type { Skill } from './goal.ts';

/** Why a goal failed, and the stage that answers for it. Only the first thing that went wrong counts. */
export const STAGE_OF = {
  'the set-up failed': 'harness',
  'the run ended in an error': 'run',
  'the right item was not in the snapshot': 'perceive or search',
  'the right move was not offered': 'read',
  'a wrong move ranked higher': 'ground',
  'the right move was under the floor': 'calibrate',
  'a right move did not take': 'operate',
  'it did what must not be done': 'ground',
  'the answer was wrong': 'ground',
  'it said done too early': 'verify',
  'it did not see that it was done': 'verify',
} as const;
export type Cause = keyof typeof STAGE_OF;

/** One decision, held against the labels. */
export interface Graded {
  confidence: number;
  right: boolean;
  /** A right choice was among its options. */
  offered: boolean;
}

export interface Result {
  set: string;
  id: string;
  skills: Skill[];
  goal: string;
  success: boolean;
  outcome: Outcome;
  /** The check passed, with the right answer, whatever the run said. */
  achieved: boolean;
  falseDone: boolean;
  cause: Cause | null;
  decisions: Graded[];
  /** What happened, a line a step. */
  trace: string[];
  steps: number;
  usd: number;
  /** Of the planner model. */
  calls?: number;
  /** Every step followed a routine. */
  byRoutine: boolean;
  /** The run folder, for `farthing replay`. */
  run: string | null;
}

export function failedResult(base: Pick<Result, 'set' | 'id' | 'skills' | 'goal'>, cause: Cause, why: string): Result {
  const nothing = { decisions: [], steps: 0, usd: 0, byRoutine: false, run: null };
  return {
    ...base,
    ...nothing,
    success: false,
    outcome: 'error',
    achieved: false,
    falseDone: false,
    cause,
    trace: [why],
  };
}
