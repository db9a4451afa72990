import { z } from 'zod';
import { Item } from '../perceive/snapshot.ts';
import { Verb } from './verb.ts';

export const Move = z.object({
  verb: Verb,
  item: Item.nullable(),
  value: z.string().nullable(),
  /** A recipe's parameters. */
  args: z.record(z.string(), z.string()).optional(),
  /**
   * For `type`: `replace` the field's text, the default for one line, or `append` to it, the default for a document;
   * `prepend` to it; or type at the `caret`, over what is selected. For `select` of a row: `add` it to the selection.
   */
  mode: z.enum(['replace', 'append', 'prepend', 'caret', 'add']).optional(),
  /** For `select`: words in the item's text, counted from 1, or cells of the sheet that the item is a cell of. */
  range: z.union([z.object({ text: z.string(), occurrence: z.number() }), z.object({ cells: z.string() })]).optional(),
  /** The first of several like moves lists them all, so that one confirmation covers the batch. */
  batch: z.array(Item).optional(),
});
export type Move = z.infer<typeof Move>;

export const Layer = z.enum(['script', 'ax', 'ocr', 'vision']);
export type Layer = z.infer<typeof Layer>;

export const Refusal = z.enum([
  /** A password, one-time code or card field: the user has to take over. */
  'secret',
  /** It needs a confirmation that was not given. */
  'unconfirmed',
  'ignored-app',
  /** The item is no longer what or where it was. */
  'stale',
  'covered',
  'focus',
  /** The item does not take this verb or value. */
  'unsupported',
  /** It was tried and did not take: the text read back wrong and was restored, or a script failed. */
  'failed',
]);
export type Refusal = z.infer<typeof Refusal>;

/** What a move changed, as seen afterwards. */
export const Effect = z.object({
  effect: z.enum(['changed', 'unchanged', 'refused']),
  changes: z.array(z.string()),
  reason: z.string().optional(),
  /** Why it stopped. With `changed`, it stopped half-way, and `reason` says what is left. */
  refusal: Refusal.optional(),
  /** Nothing that can be named changed, but something was drawn anew. */
  redrawn: z.boolean().optional(),
  /** The move's own postcondition was seen: the text read back, the option chosen, the recipe's check passed. */
  verified: z.boolean().optional(),
  /** What a recipe returned. */
  output: z.string().optional(),
});
export type Effect = z.infer<typeof Effect>;

export function moveOf(verb: Move['verb'], item: Item | null, value: string | null = null): Move {
  return { verb, item, value };
}

/** As people read it: `press button 'Share' (top-right)`. */
export function describeMove({ verb, item, value, args, range }: Move): string {
  if (range) return 'cells' in range ? `${verb} ${range.cells}` : `${verb} the words ${JSON.stringify(range.text)}`;
  const target = item && `${item.role} '${item.label}' (${item.where})`;
  const given = Object.entries(args ?? {}).map(([name, text]) => `${name}=${JSON.stringify(text)}`);
  if (value === null) return target ? `${verb} ${target}` : verb;
  if (!target) return [verb, verb === 'type' ? JSON.stringify(value) : value, ...given].join(' ');
  if (verb === 'type') return `type ${JSON.stringify(value)} into ${target}`;
  if (verb === 'set' || verb === 'drag') return `${verb} ${target} to ${value}`;
  return `${verb} ${verb === 'select' ? JSON.stringify(value) : value} in ${target}`;
}

/** Two moves with the same key do the same thing. */
export function moveKey({ verb, item, value, args, range }: Move): string {
  return JSON.stringify([verb, item?.id ?? null, value, args ?? range ?? null]);
}

/** It puts something on the clipboard, which no window shows. */
export const copies = ({ item, value }: Move) =>
  /^(?:copy|(?:mod|ctrl|control|cmd|meta)\+c)$/i.test(item?.label ?? value ?? '');
