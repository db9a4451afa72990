import { z } from 'zod';
import type { Platform } from '../../../native/protocol.ts';
import { type Effect, Move } from '../act/move.ts';
import { Miss } from '../execute/miss.ts';
import type { Snapshot } from '../perceive/snapshot.ts';

export const Choice = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('move'),
    move: Move,
    /** The part of the goal that the move serves, and how: `goal` carries it out, `search` only looks for the way. */
    serves: z.object({ clause: z.number(), as: z.enum(['goal', 'search']) }).optional(),
    /** Tells the step of the plan that it is for from every other. */
    step: z.string().optional(),
    /** It only goes toward that step's target. */
    reaches: z.boolean().optional(),
    /** A wait that the plan asks for, and sets its own limit on. */
    planned: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('done'), answer: z.string().nullable() }),
  z.object({ kind: z.literal('unverified'), answer: z.string().nullable() }),
  /** Nothing here helps. */
  z.object({ kind: z.literal('none') }),
  /** Decide again on a snapshot whose reach is `all`. `closer`: vision has named something, so even after such a one. `drawn`: with OCR of all of it. */
  z.object({ kind: z.literal('look'), closer: z.boolean().optional(), drawn: z.boolean().optional() }),
  /** The move needs text that the goal does not supply, or the run needs an answer from the user. */
  z.object({
    kind: z.literal('ask'),
    question: z.string(),
    move: Move.optional(),
    /** The reply is the number of one of these plans, from 1. */
    among: z.array(z.object({ text: z.string(), p: z.number() })).optional(),
  }),
  /** A login or another secret that only the user may enter. */
  z.object({ kind: z.literal('hand-over') }),
]);
export type Choice = z.infer<typeof Choice>;

export const Option = z.object({ choice: Choice, p: z.number() });
export type Option = z.infer<typeof Option>;

export const DecidedBy = z.enum(['routine', 'embedded', 'systemone', 'writer', 'vision', 'user']);
export type DecidedBy = z.infer<typeof DecidedBy>;

/** Exactly what left the machine, and what came back. Never holds a key. */
export const ModelCall = z.object({
  rung: z.enum(['systemone', 'writer', 'vision']),
  url: z.string(),
  model: z.string(),
  request: z.unknown(),
  response: z.unknown(),
  error: z.string().optional(),
  tokens: z.object({ input: z.number(), output: z.number() }),
  usd: z.number(),
  ms: z.number(),
});
export type ModelCall = z.infer<typeof ModelCall>;

export const Decision = z.object({
  /** Best first, never empty, summing to 1. No two mean the same. */
  options: z.tuple([Option], Option),
  /** Held against the floor. From the embedded planner, the calibrated chance that the first option is right. */
  confidence: z.number(),
  /** `concentration` is System One's measure of how peaked its answer is, and `stated` a fixed figure for a model's word. Neither is a chance. */
  confidenceKind: z.enum(['calibrated', 'concentration', 'stated']),
  decidedBy: DecidedBy,
  /** One sentence for the user. For `none` it says which part of the goal could not be placed. */
  reason: z.string(),
  calls: z.array(ModelCall),
  /** When it was made, in milliseconds since the epoch. */
  at: z.number().optional(),
  /** Its options are rivals that only the user can choose among, whatever the floor. */
  askUser: z.boolean().optional(),
  /** Someone other than the executor chose the target. */
  picked: z.boolean().optional(),
  /** Why the plan goes no further. */
  miss: Miss.optional(),
  /** In runs of format 1, the writer's sub-goal. */
  hint: z.string().optional(),
  /** What the script layer offered, by the text of the clause. It depends on the machine, so replay reads it here. */
  offers: z.array(z.object({ clause: z.string(), move: Move, p: z.number() })).optional(),
});
export type Decision = z.infer<typeof Decision>;

export interface PastStep {
  before: Snapshot;
  choice: Extract<Choice, { kind: 'move' }>;
  effect: Effect;
  after: Snapshot;
  decision: Decision;
}

/** Words added to the goal during a run: the user steered it, or answered a question. */
export const Guidance = z.object({
  /** How many steps had been taken. */
  afterSteps: z.number(),
  text: z.string(),
  question: z.string().optional(),
});
export type Guidance = z.infer<typeof Guidance>;

/** All that a decision may depend on. The record keeps it whole, which is what makes replay exact. */
export interface Situation {
  goal: string;
  guidance: Guidance[];
  snapshot: Snapshot;
  history: PastStep[];
  platform: Platform;
  /** Milliseconds since the epoch. */
  now: number;
  locale: string;
  timeZone: string;
}
