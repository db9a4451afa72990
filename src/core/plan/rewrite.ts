/** One walk over every value of a plan, for filling slots, finding them, and masking secrets. */

import { type Check, type Comparison, isValue, type Plan, type Reference, type Step, type Value } from './schema.ts';

/** Where a value stands: under which key, and in which step. */
export interface ValuePlace {
  key: string;
  step?: Step;
}
/** Given each plain text and each `from`. */
export type Rewrite = (value: string | { from: string }, place: ValuePlace) => Value;

const defined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

export function rewritePlan(plan: Plan, change: Rewrite): Plan {
  function value(given: Value, place: ValuePlace): Value {
    const each = (values: Value[]) => values.map((one) => value(one, place));
    if (typeof given === 'string' || 'from' in given) return change(given, place);
    if ('join' in given) return { join: each(given.join) };
    if ('count' in given) return { count: reference(given.count, place.step) };
    if ('sum' in given) return { sum: reference(given.sum, place.step) };
    if ('calc' in given) return { calc: each(typeof given.calc === 'string' ? [given.calc] : given.calc) };
    return defined({ write: given.write, using: given.using && each(given.using) });
  }

  function fields<T extends object>(given: T, keys: (keyof T & string)[], step?: Step): T {
    const changed = keys.flatMap((key) => {
      const old = given[key] as Value | Value[] | undefined;
      const one = (part: Value) => value(part, { key, step });
      return old === undefined ? [] : [[key, Array.isArray(old) ? old.map(one) : one(old)]];
    });
    return { ...given, ...Object.fromEntries(changed) };
  }

  const comparison = <T extends Comparison>(given: T, step?: Step) =>
    fields(given, ['equals', 'contains', 'above', 'below'], step);

  function reference(given: Reference, step?: Step): Reference {
    if (isValue(given)) return value(given, { key: 'name', step });
    const { where, except, pick } = given;
    return defined({
      ...fields(given, ['name', 'in', 'column', 'cell', 'text'], step),
      where: where?.map((test) => fields(comparison(test, step), ['column'], step)),
      except: except?.map((other) => reference(other, step)),
      pick: typeof pick !== 'object' ? pick : 'least' in pick ? fields(pick, ['least']) : fields(pick, ['greatest']),
    });
  }

  const checks = (given: Check[] | undefined, step?: Step) =>
    given?.map((check) => ({ ...fields(comparison(check, step), ['format'], step), on: reference(check.on, step) }));

  const step = (given: Step): Step =>
    defined({
      ...fields(given, ['value'], given),
      on: given.on === undefined ? undefined : reference(given.on, given),
      to: given.to === undefined ? undefined : reference(given.to, given),
      args: given.args && fields(given.args, Object.keys(given.args), given),
      steps: given.steps?.map(step),
      if: checks(given.if, given),
      expect: checks(given.expect, given),
    });

  return defined({
    ...fields(plan, ['answer']),
    steps: plan.steps?.map(step),
    expect: checks(plan.expect),
    never: plan.never?.map((one) => reference(one)),
  });
}

/** The plan with these slots' values in their places. */
export function withSlots(plan: Plan, slots: Map<string, string>): Plan {
  return rewritePlan(plan, (value) => (typeof value === 'string' ? value : (slots.get(value.from) ?? value)));
}

/** The plan without those of its own and its steps' checks that have such a text. */
export function withoutChecks(plan: Plan, isUnfit: (text: string, place: ValuePlace) => boolean): Plan {
  const isFit = (check: Check) => {
    let fit = true;
    rewritePlan({ expect: [check] }, (value, place) => {
      if (typeof value === 'string' && isUnfit(value, place)) fit = false;
      return value;
    });
    return fit;
  };
  const checked = <T extends Plan | Step>(one: T): T =>
    one.expect ? { ...one, expect: one.expect.filter(isFit) } : one;
  return checked({ ...plan, ...(plan.steps && { steps: plan.steps.map(checked) }) });
}
