import { z } from 'zod';
import { Plan } from '../../plan/schema.ts';
import { validatePlan } from '../../plan/validate.ts';

export const ROUTINE_FORMAT = 2;

/** What routines of every format have. */
export const RoutineBase = z.object({
  name: z.string().optional(),
  /** A template: `{1}` is the first slot, and `{{` a brace. */
  goal: z.string().min(1),
  /** The value that each slot had when the routine was learned. */
  slots: z.array(z.string()).default([]),
  app: z.string(),
  /** The host of the page that it started on. */
  site: z.string().optional(),
  /** How often it has ended in `done` as it stands. */
  successes: z.number().int().min(0).default(1),
  lastUsed: z.string().optional(),
});

/** A stored plan, in which `{"from": "1"}` is the first slot. */
export const Routine = z
  .object({
    format: z.literal(ROUTINE_FORMAT),
    ...RoutineBase.shape,
    plan: Plan,
    /** By a slot's number: the labels of which it has to name one, and which then stands for it in the plan. */
    choices: z.record(z.string(), z.array(z.string())).optional(),
    /** The slots whose numbers are pressed key by key. */
    keyed: z.array(z.string()).optional(),
    /** No verified run stands behind it, and the user has not confirmed it. */
    unproved: z.boolean().optional(),
    /** Other templates for the same job. A slot that one lacks keeps its value. */
    phrases: z.array(z.string().min(1)).optional(),
    /** The user showed it. */
    taught: z.boolean().optional(),
    /** The slots whose values stood in the window when it was shown, as the text to find does and its replacement does not. */
    standing: z.array(z.string()).optional(),
    /** It was imported, and the user has yet to see its steps. */
    unreviewed: z.boolean().optional(),
  })
  .superRefine(({ plan, slots, goal, phrases = [] }, context) => {
    for (const [at, template] of [goal, ...phrases].entries()) {
      const unknown = partsOf(template).find((part) => typeof part === 'number' && part >= slots.length);
      const path = at === 0 ? ['goal'] : ['phrases', at - 1];
      if (unknown !== undefined)
        context.addIssue({ code: 'custom', path, message: `there is no slot ${Number(unknown) + 1}` });
    }
    const { flaw } = validatePlan(plan, { slots: [...slotsOf(slots).keys()] });
    if (flaw) context.addIssue({ code: 'custom', path: ['plan', ...flaw.path], message: flaw.text });
  });
export type Routine = z.infer<typeof Routine>;

export const slotsOf = (values: string[]) => new Map(values.map((value, at) => [String(at + 1), value]));

export function escapeTemplate(text: string): string {
  return text.replaceAll('{', '{{');
}

/** A template's plain stretches, and its slots as indexes from 0. */
export function partsOf(template: string): (string | number)[] {
  return template
    .split(/(\{\{|\{[1-9]\d*\})/)
    .map((part, index) => (index % 2 === 0 ? part : part === '{{' ? '{' : Number(part.slice(1, -1)) - 1));
}

export function fill(template: string, values: string[]): string {
  return partsOf(template)
    .map((part) => (typeof part === 'string' ? part : (values[part] ?? '')))
    .join('');
}

export function siteOf(url: string | null): string | undefined {
  return (url && URL.canParse(url) && new URL(url).hostname) || undefined;
}
