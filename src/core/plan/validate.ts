/** Tells whoever wrote a plan exactly what is wrong with it, before anything is touched. */

import type { z } from 'zod';
import { rewritePlan } from './rewrite.ts';
import { type Action, isValue, Plan, type Reference, type Step } from './schema.ts';

export const PLAN_LIMITS = { characters: 100_000, steps: 200, depth: 24 };

export interface PlanFlaw {
  /** Keys and indexes from the plan's top. */
  path: PropertyKey[];
  /** Names the step, the key and the value. */
  text: string;
}

type Key = keyof Step;
export const TAKES: Record<Action, { needs: Key[]; may?: Key[] }> = {
  command: { needs: ['value'], may: ['on'] },
  press: { needs: ['on'] },
  'double-press': { needs: ['on'] },
  'context-menu': { needs: ['on'] },
  hover: { needs: ['on'] },
  set: { needs: ['on', 'value'] },
  type: { needs: ['value'], may: ['on', 'at'] },
  select: { needs: ['on'], may: ['value'] },
  key: { needs: ['value'], may: ['on'] },
  drag: { needs: ['on', 'to'] },
  open: { needs: ['value'] },
  read: { needs: ['on', 'as'] },
  wait: { needs: [], may: ['seconds'] },
  each: { needs: ['on', 'steps'], may: ['as'] },
  ask: { needs: ['value', 'as'] },
  window: { needs: ['value'] },
  scroll: { needs: [], may: ['on', 'value'] },
  script: { needs: ['value'], may: ['args', 'as'] },
};
const CHOICES: Partial<Record<Action, RegExp>> = {
  select: /^(?:add)$/,
  window: /^(?:minimi[sz]e|close)$/i,
  scroll: /^(?:up|down|left|right|top|bottom)$/i,
};
const CELLS = /^\$?[A-Z]{1,3}\$?[1-9]\d{0,6}(?::\$?[A-Z]{1,3}\$?[1-9]\d{0,6})?$/i;
const LONGEST_SHOWN = 60;

/** Why a step's plain value cannot be used, or null. It knows what a plan cannot: which keys exist, say. */
export type ValueRule = (step: Step, value: string) => string | null;

function flawAt(plan: unknown, path: PropertyKey[], problem: string): PlanFlaw {
  const value = path.reduce((at, key) => (at as Record<PropertyKey, unknown> | null | undefined)?.[key], plan);
  return planFlaw(path, value, problem);
}

export function planFlaw(path: PropertyKey[], value: unknown, problem: string): PlanFlaw {
  const numbers: number[] = [];
  let rest = path;
  for (; rest[0] === 'steps' && typeof rest[1] === 'number'; rest = rest.slice(2)) numbers.push(rest[1] + 1);
  const shown = JSON.stringify(value);
  const place = [
    numbers.length > 0 && `step ${numbers.join('.')}`,
    rest.length > 0 && `'${rest.map((key) => (typeof key === 'number' ? key + 1 : String(key))).join('.')}'`,
  ].filter(Boolean);
  const found = shown && shown.length > LONGEST_SHOWN ? `${shown.slice(0, LONGEST_SHOWN)}…` : (shown ?? 'missing');
  return { path, text: `${place.join(', ') || 'the plan'} is ${found}: ${problem}` };
}

/** Of a union's branches, the one that the writer came nearest to is the one that they meant. */
function explain(issue: z.core.$ZodIssue): { path: PropertyKey[]; problem: string; distance: number } {
  const { path } = issue;
  if (issue.code === 'unrecognized_keys')
    return { path: [...path, issue.keys[0] ?? ''], problem: 'there is no such key', distance: issue.keys.length };
  if (issue.code === 'invalid_value') return { path, problem: `use one of ${issue.values.join(', ')}`, distance: 1 };
  if (issue.code === 'invalid_type')
    return { path, problem: `it has to be of the type ${issue.expected}`, distance: path.length > 0 ? 1.5 : 100 };
  if (issue.code !== 'invalid_union') return { path, problem: issue.message, distance: 0.5 };
  const branches = issue.errors.map((issues) => issues.map(explain));
  const far = (branch: (typeof branches)[number]) => branch.reduce((sum, { distance }) => sum + distance, 0);
  const nearest = branches.toSorted((a, b) => far(a) - far(b))[0] ?? [];
  const [first] = nearest;
  if (!first || far(nearest) >= 100)
    return { path, problem: 'it has to be text, or an object', distance: path.length > 0 ? 1 : 100 };
  return { path: [...path, ...first.path], problem: first.problem, distance: path.length > 0 ? 0.9 : far(nearest) };
}

/** The limit that it is over, if any. It is cheap however large the input, so it comes before any other reading. */
export function excessOf(given: unknown): PlanFlaw | null {
  const over = (problem: string) => ({ path: [], text: `${problem}: split the job` });
  let level = [given];
  let [parts, steps] = [0, 0];
  for (let depth = 0; level.length > 0 && parts <= PLAN_LIMITS.characters; depth++) {
    if (depth > PLAN_LIMITS.depth) return over(`it is nested more than ${PLAN_LIMITS.depth} deep`);
    const holders = level.filter((part) => typeof part === 'object' && part !== null);
    parts += level.length;
    steps += holders.filter((part) => 'do' in part).length;
    level = holders.flatMap((part) => Object.values(part));
  }
  if (steps > PLAN_LIMITS.steps) return over(`it has ${steps} steps and the limit is ${PLAN_LIMITS.steps}`);
  const tooLong = parts > PLAN_LIMITS.characters || (JSON.stringify(given)?.length ?? 0) > PLAN_LIMITS.characters;
  return tooLong ? over(`it is over the limit of ${PLAN_LIMITS.characters.toLocaleString('en-US')} characters`) : null;
}

type Found = [path: PropertyKey[], problem: string];

function* referenceFlaws(reference: Reference | undefined, path: PropertyKey[]): Generator<Found> {
  if (reference === undefined) return;
  if (typeof reference === 'string' && !reference.trim()) yield [path, 'it names nothing'];
  if (isValue(reference)) return;
  if (Object.keys(reference).length === 0) yield [path, 'it names nothing'];
  const { cell, where = [], except = [] } = reference;
  for (const key of ['name', 'in', 'text', 'column'] as const)
    if ([reference[key]].flat().some((words) => typeof words === 'string' && !words.trim()))
      yield [[...path, key], 'it is empty'];
  if (typeof cell === 'string' && !CELLS.test(cell.trim())) yield [[...path, 'cell'], 'write it as B3 or A1:B5'];
  for (const [at, { column: _column, ...test }] of where.entries())
    if (Object.keys(test).length === 0) yield [[...path, 'where', at], 'it compares nothing'];
  for (const [at, other] of except.entries()) yield* referenceFlaws(other, [...path, 'except', at]);
}

function* partFlaws(part: Plan | Step, path: PropertyKey[], known: Set<string>, rule?: ValueRule): Generator<Found> {
  const unknownIn = function* (plan: Plan, key: string): Generator<Found> {
    const names: string[] = [];
    rewritePlan(plan, (value) => {
      if (typeof value !== 'string' && !known.has(value.from)) names.push(value.from);
      return value;
    });
    for (const name of names) yield [[...path, key], `no earlier step keeps anything as '${name}'`];
  };
  const checkFlaws = function* (key: 'if' | 'expect', checks: Step['if'] = []): Generator<Found> {
    for (const [at, { on, ...test }] of checks.entries()) {
      if (Object.keys(test).length === 0) yield [[...path, key, at], 'add is, equals, contains, above or below'];
      yield* referenceFlaws(on, [...path, key, at, 'on']);
    }
    yield* unknownIn({ expect: checks }, key);
  };
  if ('do' in part) {
    const { needs, may = [] } = TAKES[part.do];
    const allowed: string[] = ['do', 'if', 'expect', ...needs, ...may];
    for (const key of needs) if (part[key] === undefined) yield [[...path, key], `'${part.do}' needs it`];
    for (const [key, value] of Object.entries(part))
      if (value !== undefined && !allowed.includes(key)) yield [[...path, key], `'${part.do}' does not take it`];
    if (part.do === 'scroll' && !part.on && !part.value) yield [[...path, 'value'], "'scroll' needs it, or 'on'"];
    if (typeof part.value === 'string') {
      const choices = CHOICES[part.do];
      const blank = !part.value.trim() && !['set', 'type', 'key'].includes(part.do);
      const wrong = choices?.test(part.value) === false && `use one of ${choices.source.slice(4, -2)}`;
      const problem = blank ? 'it is empty' : wrong || rule?.(part, part.value);
      if (problem) yield [[...path, 'value'], problem];
    }
    yield* checkFlaws('if', part.if);
    for (const key of ['on', 'to'] as const) yield* referenceFlaws(part[key], [...path, key]);
    for (const key of ['on', 'to', 'value', 'args'] as const)
      yield* unknownIn({ steps: [{ do: part.do, [key]: part[key] }] }, key);
    if (part.as) known.add(part.as);
  }
  for (const [at, step] of (part.steps ?? []).entries()) yield* partFlaws(step, [...path, 'steps', at], known, rule);
  yield* checkFlaws('expect', part.expect);
  if ('do' in part) return;
  for (const [at, one] of (part.never ?? []).entries()) yield* referenceFlaws(one, ['never', at]);
  yield* unknownIn({ answer: part.answer }, 'answer');
  yield* unknownIn({ never: part.never }, 'never');
  const works = Boolean(part.steps?.length || part.expect?.length || part.answer !== undefined);
  if (!works && !part.question && !part.cannot) yield [['steps'], 'a plan needs a step, a check or an answer'];
}

/** The plan, or its first flaw. `slots` are the names that it may use without having read them. */
export function validatePlan(
  given: unknown,
  { slots = [], rule }: { slots?: string[]; rule?: ValueRule } = {},
): { plan: Plan; flaw?: undefined } | { flaw: PlanFlaw; plan?: undefined } {
  const excess = excessOf(given);
  if (excess) return { flaw: excess };
  const { data: plan, error } = Plan.safeParse(given);
  if (!plan) {
    const { path, problem } = error.issues.map(explain).reduce((a, b) => (b.distance < a.distance ? b : a));
    return { flaw: flawAt(given, path, problem) };
  }
  for (const [path, problem] of partFlaws(plan, [], new Set(slots), rule)) return { flaw: flawAt(plan, path, problem) };
  return { plan };
}
