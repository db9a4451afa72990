import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Book } from '../../core/script/recipe.ts';
import { Settings } from '../../core/settings.ts';
import { parseUserJson } from './user-json.ts';

const Names = z.array(z.string());
const read = (schema, json: string) => parseUserJson(`{"it": ${json}}`, z.object({ it: schema }));
const told = ({ flaws, unknown }) => [...flaws, ...unknown].map(({ line, text }) => `${line} ${text}`);

test.each([
  ['" 365 "', 365, z.number()],
  ['"0.125"', 0.125, z.number().nullable().default(null)],
  ['"False"', false, z.boolean().optional()],
  ['"on"', true, z.boolean()],
  ['0', false, z.boolean()],
  ['1.50', '1.50', z.string()],
  ['"1"', 1, z.literal(1)],
  ['false', 'off', z.enum(['off', 'openai'])],
  ['"Google Chrome"', ['Google Chrome'], Names],
  ['"7"', [7], z.array(z.number())],
  ['{"A": "1"}', [{ a: 1 }], z.array(z.object({ a: z.number() }))],
  ['["2", 3]', [2, '3'], z.tuple([z.number()], z.string())],
  ['"2"', 4, z.number().transform((number) => number * 2)],
  ['{"Up": "1"}', { up: 1 }, z.record(z.enum(['up']), z.number())],
  ['"5"', '5', z.union([z.number(), z.string()])],
  ['"5"', 5, z.union([z.number(), z.literal('all')])],
  ['"a"', 'a', z.union([Names, z.string()])],
  ['["5", 5, "true", {"A": null}]', ['5', 5, 'true', { A: null }], z.json()],
])('%s is taken as %j', (json, meant, schema) => {
  expect(read(schema, json)).toMatchObject({ value: { it: meant }, flaws: [], unknown: [] });
});

test.each([
  ...['""', '"0,65"', '"1,000"', '"1.000"', '"30 days"', '"0x10"', 'true', 'null', '[1]'].map((json) => [
    json,
    z.number(),
  ]),
  ...['""', '"maybe"', '2', 'null'].map((json) => [json, z.boolean()]),
  ...['""', '"a, b"', '"[a]"', 'false', 'true', '0', '{}', 'null'].map((json) => [json, Names]),
  ['false', z.string()],
  ['"1"', z.union([z.number(), z.boolean()])],
])('%s has no plain meaning for its type (%#), and its flaw carries it', (json, schema) => {
  const { value, flaws } = read(schema, json);
  expect([value, flaws]).toEqual([undefined, [expect.objectContaining({ path: ['it'], value: JSON.parse(json) })]]);
});

const Tagged = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('wait'), seconds: z.number() }),
  z.strictObject({ do: z.literal('type'), seconds: z.string().optional() }),
  z.strictObject({
    do: z.literal('repeat'),
    get steps() {
      return z.array(Tagged);
    },
  }),
]);
const Keyed = z.lazy(() =>
  z.union([
    z.literal('stop'),
    z.strictObject({ press: z.string(), times: z.number().optional() }),
    z.strictObject({ when: z.string(), steps: z.array(Keyed) }),
    z.strictObject({ until: z.string(), steps: z.array(Keyed) }),
  ]),
);

describe('a recursive discriminated union', () => {
  const repeat = (steps: string) => parseUserJson(`{"DO": "Repeat", "Steps": [\n${steps}]}`, Tagged);

  test('is read by the option that its tag names', () => {
    const steps = [
      { do: 'wait', seconds: 2 },
      { do: 'type', seconds: '2' },
    ];
    expect(repeat('{"do": "WAIT", "seconds": "2"}, {"do": "type", "seconds": 2}').value).toEqual({
      do: 'repeat',
      steps,
    });
  });

  test('has each flaw named with its line, path and value', () => {
    const { flaws } = repeat(
      '{"do": "wait", "seconds": "x"},\n{"do": "type", "secnds": 1},\n{"Do": "jump"},\n{"do": "wait"}',
    );
    expect(flaws.map(({ line, path, value }) => [line, path.join('.'), value]).sort()).toEqual([
      [2, 'steps.0.seconds', 'x'],
      [3, 'steps.1.secnds', 1],
      [4, 'steps.2.do', 'jump'],
      [5, 'steps.3.seconds', undefined],
    ]);
  });
});

describe('a recursive union of strict objects', () => {
  test('is read by the option that has its keys', () => {
    const { value } = parseUserJson(
      '{"Until": 5, "steps": {"when": "a", "steps": ["STOP", {"Press": "b", "times": "2"}]}}',
      Keyed,
    );
    expect(value).toEqual({ until: '5', steps: [{ when: 'a', steps: ['stop', { press: 'b', times: 2 }] }] });
  });

  test.each([
    ['{"press": "b",\n"times": "x"}', ["2 'steps.0.times': give a number, such as 30 or 0.5"]],
    ['{"press": "b",\n"tims": 2}', ["2 'steps.0.tims' is not a known key (is it 'times'?)"]],
    ['{"press": "b",\n"Press": "c"}', ["2 'steps.0.press' is given twice"]],
    ['{"prss": "b"}', ["1 'steps.0.press': this is missing", "1 'steps.0.prss' is not a known key (is it 'press'?)"]],
    ['{"steps": []}', ["1 'steps.0': this has none of the allowed forms"]],
    ['7', ["1 'steps.0': give stop, or an object in { }"]],
  ])('says what is wrong with %j', (step, flaws) => {
    expect(told(parseUserJson(`{"when": "a", "steps": [${step}]}`, Keyed))).toEqual(flaws);
  });

  test('is read at a depth where trying every option of every level would never end', () => {
    const text = `${'{"when": "a", "steps": ['.repeat(60)}"stop"${']}'.repeat(60)}`;
    expect(parseUserJson(text, Keyed).value).toEqual(JSON.parse(text));
  });
});

test('a union within a union, and one that holds a list of itself, say what they want', () => {
  expect(told(read(z.union([z.null(), z.union([z.number(), z.boolean()])]), '"x"'))).toEqual([
    expect.stringContaining("'it': give"),
  ]);
  const Nested = z.lazy(() => z.union([z.number(), z.array(Nested)]));
  expect(told(read(Nested, '"x"'))).toEqual([expect.stringContaining('give a number')]);
});

test("a key given twice is a flaw in a record too, and an object's own methods are no keys", () => {
  expect(told(read(z.record(z.string(), z.number()), '{"a": 1,\n"a": 2}'))).toEqual(["2 'it.a' is given twice"]);
  const { unknown } = parseUserJson('{"constructor": 1, "__proto__": {"floor": 0}}', Settings);
  expect(unknown.map(({ key }) => key)).toEqual(['constructor', '__proto__']);
});

test('nesting without end is a flaw', () => {
  expect(told(parseUserJson('['.repeat(500_000), z.json()))).toEqual(['1 it is nested too deeply']);
});

test('what is valid as it is written is never changed, and all else has a flaw or a value', () => {
  const options = { seed: 1, numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 200) };
  const noProto = fc.json().filter((json) => !json.includes('__proto__'));
  fc.assert(
    fc.property(noProto, fc.nat(), (json, cut) => {
      expect(parseUserJson(json, z.json()).value).toEqual(JSON.parse(json));
      for (const schema of [Settings, Book, Keyed, Tagged]) {
        const { value, flaws } = parseUserJson(json.slice(0, cut % (2 * json.length)), schema);
        expect(value === undefined).toBe(flaws.length > 0);
      }
    }),
    options,
  );
});
