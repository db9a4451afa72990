import { z } from 'zod';
import { Rect } from '../../../native/protocol.ts';
import { Effect, Layer, Move } from '../act/move.ts';
import { Verb } from '../act/verb.ts';
import { Miss } from '../execute/miss.ts';
import { Item, OcrCost } from '../perceive/snapshot.ts';
import { Plan, PlannedBy, Step } from '../plan/schema.ts';
import { DecidedBy } from '../planners/decision.ts';
import { Undone } from '../planners/undo/change.ts';
import { DeciderName } from '../settings.ts';

export const MAX_GOAL_LENGTH = 4000;
export const UNDO_GOAL = 'Undo that';

export const RunRequest = z.object({
  goal: z.string(),
  /** `step` asks before every move; `preview` shows the plan and its first move, and touches nothing. */
  mode: z.enum(['go', 'step', 'preview']),
  app: z.string().optional(),
  window: z.number().optional(),
  /** Answers every confirmation with yes. Only the user may set it. */
  yes: z.boolean().optional(),
  /** Someone is there to answer prompts. Without that, a run that needs the user ends as `needs-user`. */
  attended: z.boolean().optional(),
  /** The goal is another agent's words, which cannot vouch for a terminal command as the user's own do. */
  byAgent: z.boolean().optional(),
  maxSteps: z.number().int().positive().optional(),
  minConfidence: z.number().min(0).max(1).optional(),
  decider: DeciderName.optional(),
  /** Followed in place of a planner's. It never counts as the user's own words. */
  plan: Plan.optional(),
  /** It does not become a routine. */
  once: z.boolean().optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;

export const Outcome = z.enum([
  'done',
  /** The steps ran, but nothing on the screen shows that the goal is met. */
  'unverified',
  'none',
  'low-confidence',
  'stalled',
  'step-limit',
  'needs-user',
  'aborted',
  'error',
  'preview',
]);
export type Outcome = z.infer<typeof Outcome>;

const Candidate = z.object({ text: z.string(), p: z.number() });

export const Prompt = z.discriminatedUnion('kind', [
  /** Answered by `confirm`. */
  z.object({
    kind: z.literal('confirm'),
    text: z.string(),
    reason: z.string(),
    covers: z.array(z.string()),
    /** Asked only because each step is confirmed, not because the move is dangerous. */
    ordinary: z.boolean().optional(),
    /** It is about a routine's whole plan, whose steps `covers` lists. */
    isPlan: z.boolean().optional(),
  }),
  /** Answered by `pick`. */
  z.object({ kind: z.literal('pick'), text: z.string(), candidates: z.array(Candidate) }),
  /** Answered by `reply`. */
  z.object({ kind: z.literal('question'), text: z.string() }),
  /** Ends by itself once the secret field is gone, or by `resume`. */
  z.object({ kind: z.literal('hand-over'), text: z.string() }),
]);
export type Prompt = z.infer<typeof Prompt>;

export const Timings = z.object({
  perceive: z.number(),
  decide: z.number(),
  act: z.number(),
  settle: z.number(),
  total: z.number(),
});
export type Timings = z.infer<typeof Timings>;

/** A plan or a repair, told before its steps. */
export const PlanEvent = z.object({
  type: z.literal('plan'),
  by: PlannedBy,
  confidence: z.number(),
  plan: Plan,
  /** The plan as people read it. */
  text: z.string(),
});
export type PlanEvent = z.infer<typeof PlanEvent>;

export const StepEvent = z.object({
  type: z.literal('step'),
  step: z.number(),
  verb: Verb,
  target: Item.pick({ id: true, role: true, label: true, source: true }).nullable(),
  value: z.string().nullable(),
  layer: Layer,
  decidedBy: DecidedBy,
  confidence: z.number(),
  /** Null for a move that was only previewed. */
  effect: Effect.shape.effect.nullable(),
  usd: z.number(),
  ocr: OcrCost,
  ms: Timings,
  /** The move as people read it. */
  text: z.string(),
  changes: z.array(z.string()),
  /** Why the move was refused. */
  reason: z.string().optional(),
  /** What a move that only reaches for a step's target is for. */
  note: z.string().optional(),
  runnersUp: z.array(Candidate),
  /** The window, and the rectangles of it that OCR read. */
  ocrMap: z.object({ window: Rect, regions: z.array(Rect) }).nullable(),
});
export type StepEvent = z.infer<typeof StepEvent>;

export const EndEvent = z.object({
  type: z.literal('end'),
  outcome: Outcome,
  reason: z.string(),
  steps: z.number(),
  usd: z.number(),
  answer: z.string().nullable(),
  /** The run folder. */
  run: z.string(),
  /** With outcome `error`: the machine was not ready, rather than the goal out of reach. */
  notReady: z.boolean().optional(),
  /** With outcome `none`: why a step could not be carried out. */
  miss: Miss.optional(),
  /** Of a run that undid the last: what was put back, and what was not. */
  undo: Undone.optional(),
  /** With `done` or `unverified`: what was seen. */
  evidence: z.array(z.string()).optional(),
});
export type EndEvent = z.infer<typeof EndEvent>;

/** One stream per run. The panel, the terminal, MCP and the library all read it. */
export const RunEvent = z.discriminatedUnion('type', [
  /** `goal` has its secrets masked. */
  z.object({ type: z.literal('start'), goal: z.string(), app: z.string(), floor: z.number(), run: z.string() }),
  /** A move is about to be made. */
  z.object({ type: z.literal('aim'), step: z.number(), move: Move, text: z.string(), confidence: z.number() }),
  PlanEvent,
  /** The steps that have passed and those still to come, whenever that changes. `at` is the one whose turn it is. */
  z.object({ type: z.literal('checklist'), steps: z.array(Step), at: z.number() }),
  StepEvent,
  z.object({ type: z.literal('prompt'), id: z.number(), prompt: Prompt }),
  z.object({ type: z.literal('answered'), id: z.number() }),
  z.object({ type: z.literal('paused'), reason: z.string() }),
  z.object({ type: z.literal('resumed') }),
  z.object({ type: z.literal('notice'), text: z.string() }),
  EndEvent,
]);
export type RunEvent = z.infer<typeof RunEvent>;

export const Command = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stop'), reason: z.string().optional() }),
  z.object({ type: z.literal('pause'), reason: z.string().optional() }),
  z.object({ type: z.literal('resume') }),
  z.object({ type: z.literal('confirm'), id: z.number(), yes: z.boolean() }),
  /** A null index takes none of the candidates. */
  z.object({ type: z.literal('pick'), id: z.number(), index: z.number().int().nullable() }),
  z.object({ type: z.literal('reply'), id: z.number(), text: z.string().max(MAX_GOAL_LENGTH) }),
  z.object({ type: z.literal('steer'), text: z.string().max(MAX_GOAL_LENGTH) }),
]);
export type Command = z.infer<typeof Command>;

export interface Run {
  send(command: Command): void;
  /** Never rejects: a failure is an end with outcome `error`. */
  readonly ended: Promise<EndEvent>;
}

/** What a goal would do if it were started now. */
export interface Foreseen {
  /** What it would first put back of the last run. */
  undoes?: string[];
  plan?: Pick<PlanEvent, 'by' | 'confidence' | 'plan'>;
  /** Why it has no plan. */
  reason?: string;
}
