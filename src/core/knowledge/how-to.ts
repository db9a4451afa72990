/** A how-to is a plan with named slots and the ways that people ask for it. See docs/extending.md. */

import { z } from 'zod';
import { Plan } from '../plan/schema.ts';
import { validatePlan } from '../plan/validate.ts';
import { readPhrase } from './markup.ts';

export const Slot = z.strictObject({
  is: z.enum(['text', 'number', 'date', 'time', 'file', 'folder', 'item', 'words', 'cell', 'switch']),
  /** What the how-to is proved with. */
  example: z.string(),
  /** The steps and checks that use it are left out when the goal does not give it. */
  optional: z.boolean().optional(),
  /** Its value when the goal does not give it. */
  otherwise: z.string().optional(),
  /** Of a `file`, the ending that it gets unless it has one. Of a `date` or `time`, how it is typed: `MM/DD/YY`. */
  form: z.string().optional(),
});
export type Slot = z.infer<typeof Slot>;

export const HowTo = z
  .strictObject({
    name: z.string().min(1),
    say: z.array(z.string()).min(1),
    slots: z.record(z.string().min(1), Slot).optional(),
    plan: Plan,
  })
  .superRefine(({ say, slots = {}, plan }, context) => {
    const refuse = (message: string, ...path: PropertyKey[]) => context.addIssue({ code: 'custom', path, message });
    const { flaw } = validatePlan(plan, { slots: Object.keys(slots) });
    if (flaw) refuse(flaw.text, 'plan', ...flaw.path);
    if (!plan.steps?.length && plan.answer === undefined) refuse('a how-to needs steps or an answer', 'plan');
    for (const key of ['never', 'unread', 'question', 'cannot'] as const)
      if (plan[key] !== undefined) refuse(`a how-to cannot have '${key}'`, 'plan', key);
    for (const [at, phrase] of say.entries())
      try {
        readPhrase(phrase);
      } catch (error) {
        refuse((error as Error).message, 'say', at);
      }
  });
export type HowTo = z.infer<typeof HowTo>;

export const HowTos = z.strictObject({
  /** The programs that they are for. With neither this nor `shows`, any that has the first command. */
  apps: z.array(z.string()).optional(),
  /** Where programs share a name: a control that only this one has. */
  has: z.string().optional(),
  /** For a web application: words of which one is on each of its pages, or in its title or address. */
  shows: z.array(z.string()).optional(),
  platform: z.enum(['linux', 'darwin']).optional(),
  /** They were written from knowledge of the program, and no run has proved them. */
  neverRun: z.boolean().optional(),
  howTos: z.array(HowTo),
});
export type HowTos = z.infer<typeof HowTos>;
