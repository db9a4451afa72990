import { z } from 'zod';

/** Why a step could not be carried out, in a form that a planner can repair from. */
export const Miss = z.object({
  kind: z.enum(['not-found', 'ambiguous', 'no-effect', 'check-failed', 'unexpected-dialog', 'disabled', 'forbidden']),
  /** One sentence for the user. */
  text: z.string(),
});
export type Miss = z.infer<typeof Miss>;

/** A value that cannot be worked out ends its step, from any depth. */
export class Unworkable extends Error {
  override readonly name = 'Unworkable';
  readonly miss: Miss;

  constructor(kind: Miss['kind'], text: string) {
    super(text);
    this.miss = { kind, text };
  }
}
