import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fullGrammar } from './grammar.ts';
import { planInWords } from './in-words.ts';
import { PLAN_LIMITS, validatePlan } from './validate.ts';

const press = { do: 'press', on: 'OK' };

test.each([
  [{ steps: [press, { do: 'clik', on: 'OK' }] }, `step 2, 'do' is "clik": use one of command, press`],
  [{ steps: [{ do: 'set', on: 'Height' }] }, "step 1, 'value' is missing: 'set' needs it"],
  [{ steps: [{ ...press, value: 'x' }] }, `step 1, 'value' is "x": 'press' does not take it`],
  [{ steps: [{ ...press, expects: [] }] }, "step 1, 'expects' is []: there is no such key"],
  [{ steps: [{ do: 'press', on: { name: 'OK', role: 'buton' } }] }, `step 1, 'on.role' is "buton": use one of button`],
  [{ steps: [{ do: 'press', on: { nam: 'OK' } }] }, `step 1, 'on.nam' is "OK": there is no such key`],
  [{ steps: [{ do: 'press', on: { name: 'OK', pick: 'second' } }] }, `step 1, 'on.pick' is "second": use one of first`],
  [{ steps: [{ do: 'press', on: { name: 'Delete', in: '' } }] }, `step 1, 'on.in' is "": it is empty`],
  [{ steps: [{ do: 'press', on: null }] }, "step 1, 'on' is null"],
  [{ steps: [{ do: 'select', on: { cell: 'B' } }] }, `step 1, 'on.cell' is "B": write it as B3`],
  [
    { steps: [{ do: 'each', on: 'A', steps: [press, { do: 'type', value: { from: 'x' } }] }] },
    `step 1.2, 'value' is {"from":"x"}: no earlier step`,
  ],
  [{ steps: [{ ...press, expect: [{ on: 'A', is: 'gone' }] }] }, `step 1, 'expect.1.is' is "gone"`],
  [{ steps: [press], expect: [{ on: 'A' }] }, `'expect.1' is {"on":"A"}: add is, equals`],
  [{ steps: [{ do: 'window', value: 'maximise' }] }, `step 1, 'value' is "maximise"`],
  [{ steps: [] }, 'a plan needs a step'],
  [[press], 'the plan is [{"do"'],
  [{ steps: Array(PLAN_LIMITS.steps + 1).fill(press) }, 'it has 201 steps and the limit is 200'],
  [{ steps: [{ do: 'type', value: 'x'.repeat(PLAN_LIMITS.characters) }] }, 'over the limit of 100,000 characters'],
  [
    {
      answer: Array(50_000)
        .fill(0)
        .reduce((inner) => ({ join: [inner] }), 'x'),
    },
    'nested more than',
  ],
])('a flaw is named by its step, key and value: %#', (plan, text) => {
  expect(validatePlan(plan).flaw.text).toContain(text);
});

test('any JSON gives a plan that can be put into words, or a flaw', () => {
  const key = fc.constantFrom(...'steps do on value expect is name in where pick from join count as answer'.split(' '));
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom('press', 'read', 'on', '', 1, null),
      fc.array(tie('json'), { maxLength: 2 }),
      fc.dictionary(key, tie('json'), { maxKeys: 3 }),
    ),
  }));
  fc.assert(
    fc.property(json, (given) => {
      const { plan, flaw } = validatePlan(given);
      expect(plan ? planInWords(plan) : flaw.text).toMatch(/\w/);
    }),
    { seed: 1, numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 500) },
  );
});

test('a plan is put into plain words, and a number may go without quotes', () => {
  const steps = [
    { do: 'command', value: 'Image > Canvas Size' },
    { do: 'set', on: 'Height', value: 900 },
    { do: 'press', on: 'Resize' },
  ];
  expect(planInWords(validatePlan({ steps }).plan)).toBe('Choose Image › Canvas Size, set Height to 900, press Resize');
});

test("every check that a local server's grammar allows is a valid one", () => {
  const forms = fullGrammar().$defs.check.anyOf;
  expect(forms.length).toBeGreaterThan(4);
  for (const { required } of forms) {
    const check = Object.fromEntries(required.map((key) => [key, key === 'is' ? 'on' : 'bold']));
    expect(validatePlan({ expect: [check] }).flaw).toBeUndefined();
  }
});
