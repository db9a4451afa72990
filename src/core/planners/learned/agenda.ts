import { z } from 'zod';
import { PARTS } from '../../knowledge/markup.ts';
import { Check, Step, Value } from '../../plan/schema.ts';

/** How far the learned planner has come. It is recorded with each plan, so a replay goes on as the run did. */
export const Agenda = z.object({
  /** The wish whose turn it is. */
  at: z.number(),
  /** Its command has been given, or its how-to begun. */
  begun: z.boolean(),
  /** Its spans, with those that its pronouns stood for when it was begun. */
  spans: z
    .array(z.object({ is: z.enum(PARTS), text: z.string(), start: z.number(), end: z.number(), lent: z.boolean() }))
    .optional(),
  /** What has been tried for it, so that nothing is twice. */
  tried: z.array(z.string()),
  /** The spans that have been used, and the names under which some have been read, by their starts. */
  spent: z.array(z.number()),
  read: z.record(z.string(), z.string()),
  /** The how-to's steps still to come, and for each slot that only a later screen can fill, its sort and its span. */
  queue: z.array(Step),
  late: z.record(z.string(), z.object({ is: z.string(), span: z.number().optional(), text: z.string() })),
  /** Values may still go into what came up after so many moves, and that has then to be confirmed. */
  form: z
    .object({
      since: z.number(),
      opener: z.string(),
      filled: z.boolean(),
      isUnlikely: z.boolean().optional(),
      /** A value of its wish went nowhere. */
      hasLeft: z.boolean().optional(),
      pressed: z.array(z.string()),
    })
    .optional(),
  /** What `it` means. */
  subject: z.string().optional(),
  /** The window to go back to, once a value has been read in another. */
  home: z.string().optional(),
  answer: Value.optional(),
  /** Clauses that turned out to be of another kind than they were tagged as, by their starts. */
  recast: z.record(z.string(), z.enum(['aside', 'more', 'do'])),
  /** A step was left out as its result was already so, and a routine would lack it. */
  isOfThisScreen: z.boolean().optional(),
  /** A wish is of a kind that only the rules plan. */
  isDeclined: z.boolean().optional(),
  /** Words that it could not read may forbid the job. */
  isHeldBack: z.boolean().optional(),
  /** The last how-to kept its own work, by a page's or a form's button. */
  isKept: z.boolean().optional(),
  /** A way that has been taken sets something. */
  sets: z.boolean().optional(),
  /** A how-to has been followed, or a command of the browser's own given. */
  knowing: z.boolean().optional(),
  /** The label of the least likely way taken, and those that may not be. */
  weakest: z.object({ label: z.string(), p: z.number() }).optional(),
  avoided: z.array(z.string()).optional(),
  /** The conditions that its next steps are made under. */
  provided: z.array(Check).optional(),
  /** That every choice so far was right. */
  chance: z.number(),
  /** The same once the steps that it foresees are made, which is all that a user who picks the plan vouches for. */
  foreseen: z.number().optional(),
  /** The user picked this plan from those offered. */
  isPicked: z.boolean().optional(),
  /** The signs counted so far, and all those that its confidence came from. */
  signs: z.record(z.string(), z.number()).default({}),
  weighed: z.record(z.string(), z.number()).optional(),
  /** The names of the ways taken, and where the values stand that are left to a later screen. */
  told: z.array(z.string()).default([]),
  deferred: z.array(z.array(z.number())).default([]),
  doubts: z.array(z.string()),
});
export type Agenda = z.infer<typeof Agenda>;

export const FRESH: Agenda = {
  at: 0,
  begun: false,
  tried: [],
  spent: [],
  read: {},
  queue: [],
  late: {},
  recast: {},
  chance: 1,
  signs: {},
  told: [],
  deferred: [],
  doubts: [],
};
