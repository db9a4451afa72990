/** What a goal means. The format is public: add to it, and rename or drop nothing. See docs/plans.md. */

import { z } from 'zod';
import { Role } from './role.ts';

const Text = z.string();
const LONG = 'put it in quotes, since so long a number loses its last digits';
/** People and models alike write `900` and `true` without quotes. */
const Plain = z.union([z.number().gt(-1e15, LONG).lt(1e15, LONG), z.boolean()]).transform(String);

export const Value: z.ZodType<Value> = z.lazy(() =>
  z.union([
    Text,
    Plain,
    z.strictObject({ from: Text }),
    z.strictObject({ join: z.array(Value) }),
    z.strictObject({ count: Reference }),
    z.strictObject({ sum: Reference }),
    z.strictObject({ calc: z.union([z.array(Value), Text]) }),
    z.strictObject({ write: Text, using: z.array(Value).optional() }),
  ]),
);
/** The two types that refer to each other have to be spelled out; the compiler holds them to the schema. */
export type Value =
  | string
  | { from: string }
  | { join: Value[] }
  | { count: Reference }
  | { sum: Reference }
  | { calc: Value[] | string }
  | { write: string; using?: Value[] };

const Comparison = z.strictObject({
  is: z.enum(['present', 'absent', 'on', 'off', 'selected']).optional(),
  equals: Value.optional(),
  contains: Value.optional(),
  above: Value.optional(),
  below: Value.optional(),
});
export type Comparison = z.infer<typeof Comparison>;

const Keys = z.strictObject({
  name: Value.optional(),
  role: z.enum([...Role.options, 'dialog', 'window']).optional(),
  in: z.union([Value, z.array(Value)]).optional(),
  column: Value.optional(),
  cell: Value.optional(),
  text: Value.optional(),
  /** With `text`: all of the line or paragraph that holds the words. */
  whole: z.enum(['line', 'paragraph']).optional(),
  where: z.array(Comparison.extend({ column: Value.optional() })).optional(),
  pick: z
    .union([
      z.enum(['first', 'last', 'all']),
      z.int().refine((place) => place !== 0, 'counting starts at 1'),
      z.strictObject({ least: Value }),
      z.strictObject({ greatest: Value }),
    ])
    .optional(),
});

export const Reference: z.ZodType<Reference> = z.lazy(() =>
  z.union([Value, Keys.extend({ except: z.array(Reference).optional() })]),
);
export interface ReferenceKeys extends z.infer<typeof Keys> {
  except?: Reference[];
}
export type Reference = Value | ReferenceKeys;

export const Check = Comparison.extend({
  on: Reference,
  /** Of selected text: `bold`, `not bold`, `centred`, `14 pt`, a font. */
  format: Value.refine((value) => value !== '', 'it is empty').optional(),
});
export type Check = z.infer<typeof Check>;

export const Action = z.enum([
  'command',
  'press',
  'double-press',
  'context-menu',
  'hover',
  'set',
  'type',
  'select',
  'key',
  'drag',
  'open',
  'read',
  'wait',
  'each',
  'ask',
  'window',
  'scroll',
  'script',
]);
export type Action = z.infer<typeof Action>;

export const Step = z.strictObject({
  do: Action,
  on: Reference.optional(),
  to: Reference.optional(),
  value: Value.optional(),
  at: z.enum(['start', 'end']).optional(),
  as: Text.min(1).optional(),
  args: z.record(Text, Value).optional(),
  /** How long `wait` waits. */
  seconds: z.number().positive().max(3600).optional(),
  get steps() {
    return z.array(Step).optional();
  },
  if: z.array(Check).optional(),
  expect: z.array(Check).optional(),
});
export type Step = z.infer<typeof Step>;

export const Plan = z.strictObject({
  steps: z.array(Step).optional(),
  expect: z.array(Check).optional(),
  never: z.array(Reference).optional(),
  answer: Value.optional(),
  unread: z.union([z.array(Text), Text.transform((words) => [words])]).optional(),
  question: Text.optional(),
  cannot: Text.optional(),
});
export type Plan = z.infer<typeof Plan>;

export const PlannedBy = z.enum(['routine', 'embedded', 'systemone', 'model', 'given']);
export type PlannedBy = z.infer<typeof PlannedBy>;

const VALUE_KEYS = ['from', 'join', 'count', 'sum', 'calc', 'write'];

export function isValue(reference: Reference): reference is Value {
  return typeof reference === 'string' || VALUE_KEYS.some((key) => key in reference);
}

/** A bare value is a name. */
export function keysOf(reference: Reference): ReferenceKeys {
  return isValue(reference) ? { name: reference } : reference;
}
