import { z } from 'zod';
import { Platform } from '../../../native/protocol.ts';
import { Effect, Layer } from '../act/move.ts';
import type { Picture } from '../perceive/perceiver.ts';
import { Snapshot } from '../perceive/snapshot.ts';
import { WrongPlan } from '../planners/correction/wrong.ts';
import { Choice, Guidance, ModelCall, type PastStep, type Situation } from '../planners/decision.ts';
import { Rungs } from '../planners/model/endpoint.ts';
import { AnyRoutine } from '../planners/routine/format-1.ts';
import { Change } from '../planners/undo/change.ts';
import { Decided } from './decider.ts';
import { EndEvent, RunRequest, Timings } from './events.ts';
import type { Left } from './traces.ts';

/** Raise it for any change that an earlier release could not read. Format 1 has no plans, and is otherwise the same. */
export const RUN_FORMAT = 2;

export const RunHeader = z.object({
  format: z.literal([1, RUN_FORMAT]),
  /** With its secrets masked. */
  goal: z.string(),
  request: RunRequest.omit({ goal: true }),
  app: z.string(),
  startedAt: z.number(),
  floor: z.number(),
  platform: Platform,
  locale: z.string(),
  timeZone: z.string(),
  /** The decider's fingerprint. */
  decider: z.string(),
  /** The routines whose goals matched, as they stood. */
  routines: z.array(AnyRoutine).optional(),
  /** The plans that the user had called wrong for this goal. */
  wrong: z.array(WrongPlan).optional(),
  /** The run that it undid, and what that had changed. */
  undo: z.object({ run: z.string(), changes: z.array(Change) }).optional(),
  /** The remote models that it could ask. */
  models: Rungs.optional(),
  /** Missing while the run goes on, and when it was killed. */
  end: EndEvent.omit({ type: true, run: true })
    // What was sent for a decision that a stop or a failure cut short.
    .extend({ calls: z.array(ModelCall).optional() })
    .optional(),
});
export type RunHeader = z.infer<typeof RunHeader>;

/** Written before the move is made, so that a run that is killed still shows what it was doing. */
export const DecisionEntry = z.object({
  type: z.literal('decision'),
  step: z.number(),
  now: z.number(),
  guidance: z.array(Guidance),
  /** The screen that the last move left, where this decision was made on a later or wider look. */
  arrived: Snapshot.optional(),
  snapshot: Snapshot,
  decision: Decided,
  /** The picture's file in the run folder. */
  picture: z.string().nullable(),
});
export type DecisionEntry = z.infer<typeof DecisionEntry>;

export const EffectEntry = z.object({
  type: z.literal('effect'),
  step: z.number(),
  /** The move that was made: the decision's first option, or the one that the user picked. */
  choice: Choice.options[0],
  pickedByUser: z.boolean(),
  effect: Effect,
  layer: Layer,
  /** All of the window before the move, where undoing it needs that and the decision's snapshot is of the view. */
  whole: Snapshot.optional(),
  ms: Timings,
});
export type EffectEntry = z.infer<typeof EffectEntry>;

export const Entry = z.discriminatedUnion('type', [DecisionEntry, EffectEntry]);
export type Entry = z.infer<typeof Entry>;

/** Writes one run as it goes. A failed write rejects with a `Fault`, and the run ends rather than go unrecorded. */
export interface Recorder {
  readonly folder: string;
  append(entry: Entry): Promise<void>;
  /** Gives the name of the file at once and writes it in the background; null when it is past a limit. */
  keepPicture(picture: Picture): string | null;
  finish(end: NonNullable<RunHeader['end']>, left?: Left): Promise<void>;
}

/** One decision, with the move that came of it. The last turn of a run usually has none. */
export interface RecordedDecision extends Omit<DecisionEntry, 'type'> {
  made?: Omit<EffectEntry, 'type' | 'step'>;
}

export interface RunRecord {
  folder: string;
  header: RunHeader;
  turns: RecordedDecision[];
  left?: Left;
}

export function turnsOf(entries: Entry[]): RecordedDecision[] {
  const turns: RecordedDecision[] = [];
  for (const { type: _type, ...entry } of entries) {
    const last = turns.at(-1);
    if ('decision' in entry) turns.push(entry);
    else if (last?.step === entry.step) last.made = entry;
  }
  return turns;
}

/** The steps of a record whose outcome was seen. */
export function historyOf(turns: RecordedDecision[]): PastStep[] {
  return turns.flatMap(({ made, snapshot, decision }, index) => {
    const next = turns[index + 1];
    if (!made || !next) return [];
    return {
      before: snapshot,
      choice: made.choice,
      effect: made.effect,
      after: next.arrived ?? next.snapshot,
      decision: made.pickedByUser ? { ...decision, decidedBy: 'user', picked: true } : decision,
    };
  });
}

/** Exactly what the decider was given at a turn. */
export function situationAt({ header, turns }: RunRecord, turn: RecordedDecision): Situation {
  const { goal, platform, locale, timeZone } = header;
  const history = historyOf(turns.slice(0, turns.indexOf(turn) + 1));
  return { goal, guidance: turn.guidance, snapshot: turn.snapshot, history, platform, now: turn.now, locale, timeZone };
}
