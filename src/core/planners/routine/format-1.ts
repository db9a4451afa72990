/** Routines of format 1 hold moves, and may have been learned from a `done` that was false. They open as unproved plans. */

import { z } from 'zod';
import { Move } from '../../act/move.ts';
import { Verb } from '../../act/verb.ts';
import { Role } from '../../perceive/snapshot.ts';
import type { Check, Plan, ReferenceKeys, Step, Value } from '../../plan/schema.ts';
import { partsOf, ROUTINE_FORMAT, Routine, RoutineBase } from './routine.ts';
import { joined, withSlotsFound } from './slots.ts';

const StoredTarget = z.object({
  role: Role,
  label: z.string(),
  group: z.string().optional(),
  column: z.string().optional(),
  hints: z.array(z.string()).optional(),
  row: z.array(z.string()).optional(),
});

const StoredMove = z.object({
  verb: Verb,
  target: StoredTarget.optional(),
  value: z.string().optional(),
  args: Move.shape.args,
  mode: Move.shape.mode,
  onto: StoredTarget.optional(),
  /** Its row or value was worked out from the screen. */
  computed: z.boolean().optional(),
  repeats: z.boolean().optional(),
  /** It only led to the next move. */
  search: z.boolean().optional(),
  clause: z.number().optional(),
  effect: z.enum(['changed', 'unchanged']),
  changes: z.array(z.string()).default([]),
});
export type StoredMove = z.infer<typeof StoredMove>;

export const Format1Routine = z.object({
  format: z.literal(1),
  ...RoutineBase.shape,
  asks: z.boolean().optional(),
  steps: z.array(StoredMove).min(1),
});
export type Format1Routine = z.infer<typeof Format1Routine>;

const valueIn = (template: string): Value =>
  joined(partsOf(template).map((part) => (typeof part === 'string' ? part : { from: String(part + 1) })));

function referenceOf({ role, label, group, column, hints, row = [] }: z.infer<typeof StoredTarget>): ReferenceKeys {
  const name = label || hints?.[0];
  const within = [...row, group ?? ''].filter(Boolean).map(valueIn);
  if (role === 'cell' && /^[A-Z]{1,3}\d+$/.test(label)) return { cell: label };
  return {
    ...(name && { name: valueIn(name) }),
    role,
    ...(within.length > 0 && { in: within }),
    ...(column && { column }),
  };
}

/** The verbs keep their meanings: `type` replaced a line and added to a document, and `select` chose an option. */
function stepOf({ verb, target, value: template, args, mode, onto }: StoredMove): Step {
  const [on, value] = [target && referenceOf(target), template === undefined ? undefined : valueIn(template)];
  const replaces =
    target && (mode ?? (/^(?:textarea|terminal)$/.test(target.role) ? 'append' : 'replace')) === 'replace';
  if ((verb === 'type' && replaces) || (verb === 'select' && value !== undefined)) return { do: 'set', on, value };
  if (verb === 'type') return { do: 'type', on, value, at: target?.role === 'terminal' ? undefined : 'end' };
  if (verb === 'press' && target?.role === 'menuitem' && !target.group && !target.row)
    return { do: 'command', value: valueIn(target.label) };
  const given = args && Object.fromEntries(Object.entries(args).map(([name, text]) => [name, valueIn(text)]));
  return { do: verb, on, to: onto && referenceOf(onto), value, args: given };
}

const NAMED = /^(?:textfield|textarea|password|combobox|spinbutton|slider|date|time|listbox)$/;
const ITEM = /(\w+) '(.*?)'(?=, \w+ '|, \w+ \(| and \d+ more$|$)/g;

/** What a recorded change says has to hold again. Numbers that are no slot's, such as a total or a time, may well differ. */
function checksOf(change: string, slots: string[], changesRow: boolean): Check[] {
  const isSteady = (text: string) =>
    text !== '' && !/\d/.test(slots.reduce((rest, slot) => rest.replaceAll(slot, ''), text));
  const words = (text: string) => (text.endsWith('…') ? text.replace(/\s*\S*…$/, '') : text);
  const [, how, rest = ''] =
    /^(showed|no longer shows|turned on|turned off|opened dialog|closed dialog|the window is now titled|.* became|.* now reads) (.*)$/s.exec(
      change,
    ) ?? [];
  const quotation = words(/^'(.*)'$/s.exec(rest)?.[1] ?? '');
  const items = [...rest.matchAll(ITEM)]
    .map(([, role, label = '']) => ({ role: Role.safeParse(role).data, label }))
    .filter(({ label }) => isSteady(words(label)));
  const isSlot = ({ label }: { label: string }) => slots.some((slot) => slot.toLowerCase() === label.toLowerCase());
  if (how === 'showed')
    return items
      .filter((item) => !changesRow || isSlot(item) || item.role !== 'cell')
      .map(({ label, role }) => ({
        // A field's text is what it holds, and not its label.
        on: role && NAMED.test(role) ? { name: label, role } : { text: words(label) },
        is: 'present',
      }));
  if (how === 'no longer shows')
    return items.filter(isSlot).map(({ label, role }) => ({ on: { name: label, role }, is: 'absent' }));
  if (how?.startsWith('turned'))
    return items
      .map(({ label, role }) => ({ on: { name: label, role, pick: 'all' }, is: how === 'turned on' ? 'on' : 'off' }))
      .filter((_, at) => !changesRow && items[at]?.role !== 'menuitem') as Check[];
  if (!how || !isSteady(quotation)) return [];
  if (how.endsWith('dialog'))
    return [{ on: { role: 'dialog', name: quotation }, is: how === 'opened dialog' ? 'present' : 'absent' }];
  if (how.endsWith('titled'))
    return slots.filter((slot) => quotation.includes(slot)).map((slot) => ({ on: { role: 'window' }, contains: slot }));
  return [{ on: { text: quotation }, is: 'present' }];
}

function planOf({ steps: moves, slots, asks }: Format1Routine): Plan {
  if (asks || moves.some(({ computed, repeats }) => computed || repeats))
    return { cannot: 'its moves depend on what the screen shows, so it is planned anew each time' };
  const steps = moves.map((move, at): Step => {
    const next = moves.slice(at).find(({ search }) => !search)?.target;
    const step = stepOf(move);
    if (move.search) return { ...step, if: next && [{ on: referenceOf(next), is: 'absent' }] };
    const checks =
      move.verb === 'script'
        ? []
        : move.changes.flatMap((change) => checksOf(change, slots, move.target?.row !== undefined));
    return checks.length > 0 ? { ...step, expect: withSlotsFound({ expect: checks }, slots).expect } : step;
  });
  return JSON.parse(JSON.stringify({ steps }));
}

function migrated(old: Format1Routine): Routine {
  const { steps: _steps, asks: _asks, ...kept } = old;
  return { ...kept, format: ROUTINE_FORMAT, plan: planOf(old), unproved: true };
}

export const AnyRoutine = z.discriminatedUnion('format', [Routine, Format1Routine], {
  error: (issue) => (issue.code === 'invalid_union' ? `give ${ROUTINE_FORMAT}` : undefined),
});

export const asRoutine = (stored: z.infer<typeof AnyRoutine>): Routine =>
  stored.format === 1 ? migrated(stored) : stored;
