/** Putting slots in a plan, and values in its slots. */

import { controlName, placesOf } from '../../execute/match/names.ts';
import type { ValuePlace } from '../../plan/rewrite.ts';
import { rewritePlan, withSlots } from '../../plan/rewrite.ts';
import type { Plan, ReferenceKeys, Value } from '../../plan/schema.ts';
import { keysOf } from '../../plan/schema.ts';
import { STOP } from '../../words/vocabulary.ts';
import { choiceFor } from './choices.ts';
import { escapeTemplate, type Routine, slotsOf } from './routine.ts';

/** The label of one of these is a value that the goal chose. That of a button is what the goal means. */
const DATA_ROLES = new Set<ReferenceKeys['role']>(['row', 'cell', 'listitem', 'option', 'treeitem', 'radio']);
export const spaced = (text: string) =>
  ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+|[^\s\p{L}\p{N}]/gu) ?? []).join(' ')} `;
export const sameText = (a: string, b: string) => spaced(a) === spaced(b);

const LONGEST_RUN = 6;

/** The goal's stretches of words that start and end with a word that tells something, longest first. */
export function runsIn(goal: string): string[] {
  const words = [...goal.matchAll(/[\p{L}\p{N}]+(?:[-_.:@'’][\p{L}\p{N}]+)*/gu)];
  const tells = (word: string) => !STOP.has(word.toLowerCase());
  const runs = words.flatMap((first, at) =>
    words
      .slice(at, at + LONGEST_RUN)
      .filter(([last]) => tells(first[0]) && tells(last))
      .map(({ 0: last, index }) => goal.slice(first.index, index + last.length)),
  );
  return runs.sort((a, b) => b.length - a.length);
}

/** The routine's plan with these values, or with those that it was learned with. */
export function planWith({ plan, slots, choices = {}, keyed = [] }: Routine, values = slots): Plan {
  const given = [...slotsOf(values)].map(
    ([slot, words]) => [slot, choiceFor(words, choices[slot] ?? []) ?? words] as const,
  );
  const steps = plan.steps?.flatMap((step) => {
    const on = keysOf(step.on ?? '');
    const slot = typeof on.name === 'object' && 'from' in on.name ? on.name.from : '';
    const keys = step.do === 'press' && keyed.includes(slot) ? values[Number(slot) - 1] : undefined;
    return keys ? [...keys].map((name) => ({ ...step, on: { ...on, name } })) : step;
  });
  const filled = withSlots({ ...plan, ...(steps && { steps }) }, new Map(given));
  // Parts that are all known are one text, as the user entered it.
  return JSON.parse(JSON.stringify(filled), (_key, part) =>
    Array.isArray(part?.join) && part.join.every((one: Value) => typeof one === 'string') ? part.join.join('') : part,
  );
}

/** Words as a goal's template, with a slot where each of these values first stands. */
export function templateOf(words: string, values: string[]): string {
  const [longest] = [...values.entries()].filter(([, value]) => value).sort((a, b) => b[1].length - a[1].length);
  if (!longest) return escapeTemplate(words);
  const [slot, value] = longest;
  const left = values.with(slot, '');
  const [at] = placesOf(value, words);
  if (at === undefined) return templateOf(words, left);
  return `${templateOf(words.slice(0, at), left)}{${slot + 1}}${templateOf(words.slice(at + value.length), left)}`;
}

/** A routine keeps at least one step. */
export function withoutPart(routine: Routine, part: 'steps' | 'expect', at: number): Routine {
  const { plan } = routine;
  if (part === 'expect') return { ...routine, plan: { ...plan, expect: plan.expect?.toSpliced(at, 1) } };
  return plan.steps?.length === 1 ? routine : { ...routine, plan: { ...plan, steps: plan.steps?.toSpliced(at, 1) } };
}

export function joined(parts: Value[]): Value {
  const [first = '', ...more] = parts.filter((part) => part !== '');
  return more.length > 0 ? { join: [first, ...more] } : first;
}

/** Words of the product's own, such as a key or a recipe's id, which a goal's values are never part of. */
export function isFixed(text: string, { key, step }: ValuePlace): boolean {
  return (
    key === 'value' &&
    (/^(?:key|scroll|window|script|command|select)$/.test(step?.do ?? '') ||
      (step?.do === 'set' && /^(?:on|off)$/.test(text)))
  );
}

/** The plan with a slot wherever one of these values stands whole. Those in `labels` are the labels of controls. */
export function withSlotsFound(plan: Plan, values: string[], labels: string[] = []): Plan {
  const longestFirst = [...slotsOf(values)].sort((a, b) => b[1].length - a[1].length);
  const split = (text: string): Value[] => {
    for (const [from, value] of longestFirst) {
      const [at] = placesOf(value, text);
      if (at !== undefined) return [...split(text.slice(0, at)), { from }, ...split(text.slice(at + value.length))];
    }
    return [text];
  };
  return rewritePlan(plan, (value, place) => {
    if (typeof value !== 'string') return value;
    const [, menus = '', name = value] = /^(.* > )?(.*)$/s.exec(value) ?? [];
    const isCommand = place.key === 'value' && place.step?.do === 'command';
    const label = longestFirst.find(([, text]) => labels.includes(text) && controlName(text) === controlName(name));
    if (label && (isCommand || !(menus || isFixed(value, place)))) return joined([menus, { from: label[0] }]);
    if (isFixed(value, place)) return value;
    // A control's label is a slot only as a whole: `Page 2` does not follow the 2 that was typed into it.
    const whole = longestFirst.find(([, text]) => sameText(text, value));
    if (place.key === 'name' || place.key === 'column' || place.key === 'cell')
      return whole && isData(value, place) ? { from: whole[0] } : value;
    return joined(split(value));
  });
}

/** Whether a name is that of one of the user's things, which the goal chose, rather than of a control, which is what it means. */
export function isData(name: string, { key, step }: ValuePlace): boolean {
  if (key !== 'name' || step?.on === undefined) return key !== 'column';
  const { role, name: own } = keysOf(step.on);
  return (
    own !== name || /^(?:select|double-press|context-menu|drag|command|each)$/.test(step.do) || DATA_ROLES.has(role)
  );
}
