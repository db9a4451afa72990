/** Works a plan's values out into text, and its references into descriptions. */

import { type Comparison, keysOf, type Reference, type Value } from '../plan/schema.ts';
import { evaluate, numberIn } from '../words/numbers.ts';
import type { Attempt } from './attempt.ts';
import { tally } from './lists.ts';
import type { Description, Test } from './match/description.ts';
import { Unworkable } from './miss.ts';

/** The name under which a count, a sum or a written text is kept once it is known. */
export const nameOfValue = (value: Value): string => `=${JSON.stringify(value)}`;

const OPERATORS: Record<string, string> = { '×': '*', x: '*', '÷': '/', '−': '-' };

function calculated(parts: Value[], attempt: Attempt): string {
  const keys = parts.flatMap((part) => {
    const text = textOfValue(part, attempt);
    // What was read is one number, whatever else it holds.
    if (typeof part !== 'string') return String(numberIn(text));
    return (text.match(/(?<![\d)]\s*)-\d[\d.]*|\p{Sc}?\d[\d.,]*|\S/gu) ?? []).map(
      (key) => OPERATORS[key] ?? String(numberIn(key) ?? key),
    );
  });
  const wellFormed = /^\(*n\)*(?:[-+*/]\(*n\)*)*$/.test(keys.map((key) => (/^-?\d/.test(key) ? 'n' : key)).join(''));
  const result = wellFormed ? evaluate(keys, true) : Number.NaN;
  if (!Number.isFinite(result))
    throw new Unworkable('check-failed', `“${keys.join(' ')}” is not a sum that can be worked out.`);
  return String(Number(result.toPrecision(12)));
}

export function textOfValue(value: Value, attempt: Attempt): string {
  if (typeof value === 'string') return value;
  const name = 'from' in value ? value.from : nameOfValue(value);
  if (Object.hasOwn(attempt.values, name)) return attempt.values[name] ?? '';
  if ('join' in value) return value.join.map((part) => textOfValue(part, attempt)).join('');
  if ('calc' in value) return calculated([value.calc].flat(), attempt);
  if ('count' in value) return tally('count', descriptionOf(value.count, attempt), attempt).text;
  if ('sum' in value) return tally('sum', descriptionOf(value.sum, attempt), attempt).text;
  throw new Unworkable('not-found', `Nothing was kept as '${'from' in value ? value.from : value.write}'.`);
}

export function testOf({ is, equals, contains, above, below }: Comparison, attempt: Attempt): Test {
  const text = (value: Value | undefined) => (value === undefined ? undefined : textOfValue(value, attempt));
  return { is, equals: text(equals), contains: text(contains), above: text(above), below: text(below) };
}

export function descriptionOf(reference: Reference, attempt: Attempt): Description {
  const { name, role, in: within, column, cell, text, whole, where, pick, except } = keysOf(reference);
  const words = (value: Value | undefined) => (value === undefined ? undefined : textOfValue(value, attempt));
  return {
    name: words(name),
    role,
    in: within === undefined ? undefined : [within].flat().map((place) => textOfValue(place, attempt)),
    column: words(column),
    cell: words(cell)?.toUpperCase().replace(/[$\s]/g, ''),
    text: words(text),
    whole,
    where: where?.map((test) => ({ ...testOf(test, attempt), column: words(test.column) })),
    pick:
      typeof pick !== 'object'
        ? pick
        : 'least' in pick
          ? { least: textOfValue(pick.least, attempt) }
          : { greatest: textOfValue(pick.greatest, attempt) },
    except: except?.map((other) => descriptionOf(other, attempt)),
  };
}

/** The counts, sums and written texts inside a value, innermost first. Each takes moves or a question to be known. */
export function openPartsOf(value: Value | undefined): Exclude<Value, string>[] {
  if (value === undefined || typeof value === 'string' || 'from' in value) return [];
  if ('join' in value) return value.join.flatMap(openPartsOf);
  if ('calc' in value) return [value.calc].flat().flatMap(openPartsOf);
  return [...('write' in value ? (value.using ?? []).flatMap(openPartsOf) : []), value];
}
