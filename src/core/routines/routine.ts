import { z } from 'zod';
import { Effect, Move } from '../act/move.ts';
import { Verb } from '../act/verb.ts';
import { Role } from '../perceive/snapshot.ts';

export const ROUTINE_FORMAT = 1;

/** What a move was made on, by what it is and never where. */
export const Target = z.object({
  role: Role,
  label: z.string(),
  /** Its innermost named group, and its column. */
  group: z.string().optional(),
  column: z.string().optional(),
  /** The words that tell an icon with no label. */
  hints: z.array(z.string()).optional(),
  /** Its row holds each of these. */
  row: z.array(z.string()).optional(),
});
export type Target = z.infer<typeof Target>;

export const RoutineStep = z.object({
  verb: Verb,
  target: Target.optional(),
  value: z.string().optional(),
  args: Move.shape.args,
  mode: Move.shape.mode,
  /** For `drag`. */
  onto: Target.optional(),
  /** The row or the value came from the screen (the cheapest, that total), so it is worked out again each time. */
  computed: z.boolean().optional(),
  /** It is made as often as the goal needs: the keys of a sum, or once for each row that fits. */
  repeats: z.boolean().optional(),
  /** It only led to the next move, as scrolling does, and is passed over when that one is in reach. */
  search: z.boolean().optional(),
  /** The part of the goal that it served. */
  clause: z.number().optional(),
  effect: Effect.shape.effect.exclude(['refused']),
  /** What it changed, for whoever reads the file. */
  changes: z.array(z.string()).default([]),
});
export type RoutineStep = z.infer<typeof RoutineStep>;

/** Texts in `goal` and `steps` are templates: `{1}` is the first slot, and `{{` a brace. */
export const Routine = z.object({
  format: z.literal(ROUTINE_FORMAT),
  name: z.string().optional(),
  goal: z.string().min(1),
  /** The value that each slot had when the routine was learned. */
  slots: z.array(z.string()).default([]),
  app: z.string(),
  /** The host of the page that it started on. */
  site: z.string().optional(),
  /** The goal is a question, whose answer has to be read again. */
  asks: z.boolean().optional(),
  steps: z.array(RoutineStep).min(1),
  /** How often it has ended in `done` as it stands. */
  successes: z.number().int().min(0).default(1),
  lastUsed: z.string().optional(),
});
export type Routine = z.infer<typeof Routine>;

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
