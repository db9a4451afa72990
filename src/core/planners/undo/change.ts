/** What a run changed, each with the way to put it back. See docs/app.md. */

import { z } from 'zod';
import { WindowInfo } from '../../../../native/protocol.ts';
import { Reference, Step } from '../../plan/schema.ts';

/** All that shows whether a document has been edited. */
export const Marks = z.object({
  text: z.string(),
  /** The Undo command's label, or '' while it is disabled. Absent where none is seen. */
  undo: z.string().optional(),
  selection: z.object({ text: z.string(), format: z.string() }).optional(),
  isUnsaved: z.boolean(),
});
export type Marks = z.infer<typeof Marks>;

export const Place = z.object({
  window: WindowInfo.pick({ id: true, app: true }),
  dialog: z.string().nullable(),
  url: z.string().nullable(),
});
export type Place = z.infer<typeof Place>;

/** `what` tells it as it was done: "set Width to 600". */
const Told = z.object({ what: z.string() });

export const Change = z.discriminatedUnion('kind', [
  Told.extend({
    kind: z.literal('value'),
    on: Reference,
    was: z.string(),
    now: z.string(),
    /** Gives the old value, where `set` does not: the choice that was on, or the button that undoes this one. */
    restore: Step.optional(),
    /** From the window to the control, with the place that each stretch starts in. The last has no steps. */
    way: z.array(z.object({ from: Place, steps: z.array(Step) })),
    /** Something else was shown in its place afterwards, so a control that looks like it may be another. */
    isBehind: z.boolean(),
    /** What made the program keep it. */
    keep: z.array(Step),
  }),
  Told.extend({
    kind: z.literal('edits'),
    window: Place.shape.window,
    from: Marks,
    to: Marks,
    /** How many steps of the program's Undo the run can have made. */
    most: z.number(),
    endsInText: z.boolean().optional(),
    save: Step.optional(),
  }),
  /** One step takes it back. */
  Told.extend({ kind: z.literal('step'), step: Step, isBlind: z.boolean().optional() }),
  Told.extend({ kind: z.literal('lasting'), why: z.string() }),
]);
export type Change = z.infer<typeof Change>;
export type ChangeOf<Kind> = Extract<Change, { kind: Kind }>;

export const Undone = z.object({
  undone: z.array(z.string()),
  left: z.array(Told.extend({ why: z.string() })),
});
export type Undone = z.infer<typeof Undone>;

/** How far putting back has come. It is recorded with each plan, so a replay goes on as the run did. */
export const Undoing = Undone.extend({
  at: z.number(),
  /** What has been done for the change whose turn it is. */
  did: z.array(z.enum(['open', 'way', 'read', 'set', 'keep', 'undo', 'redo', 'save', 'leave'])),
  /** Why that one is being given up. */
  why: z.string().optional(),
});
export type Undoing = z.infer<typeof Undoing>;

/** With no steps its turn is over, and `why` says what was left. */
export type Turn = { did: Undoing['did'][number]; steps: Step[]; why?: string } | { steps?: undefined; why?: string };

/** The moves were made, so a second undo does not make them again. */
export const UNCHECKED = 'the program does not show whether the try at it worked';
export const CHANGED_SINCE = 'it has been changed since';

/** What became of the entries of the folders that a run worked in. `to` is null for one that is gone. */
export const FileChange = z.object({
  from: z.string().nullable(),
  to: z.string().nullable(),
  inode: z.string(),
  isFolder: z.boolean(),
  /** The file managers that the run worked in. */
  apps: z.array(z.string()).optional(),
});
export type FileChange = z.infer<typeof FileChange>;

/** The one recipe that only undoing uses. */
export const PUT_BACK = 'put-back';
