import fc from 'fast-check';
import { expect, test } from 'vitest';
import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import { progressOf } from '../../ports.ts';
import { createEmbeddedPlanner, createFollower } from '../../run/planning.ts';
import { page, play, removingRow, showing, situationOn } from '../../run/play.fixture.ts';
import { ORDER_ROWS, orders, SIGN_UP } from '../../run/screens.fixture.ts';
import { listOf } from '../../words/vocabulary.ts';
import { grammar } from './read/lexicon.ts';
import { openingOf } from './read/opening.ts';
import { readGoal } from './read/read-goal.ts';

const RUNS = { seed: 4, numRuns: Number(process.env.FARTHING_FUZZ_RUNS ?? 150) };
const known = [
  vocabulary.stop,
  vocabulary.actions,
  grammar.politeness,
  ...Object.values(grammar.verbs),
  ...Object.values(grammar.links),
];
const word = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.constantFrom(
      ...known.flatMap(listOf),
      ...`" ' , . ? : \n 7 $4 Ann a@b.org x.txt + constructor`.split(' '),
    ),
  },
  fc.string({ unit: 'grapheme', maxLength: 6 }),
);
const goal = fc.array(word, { maxLength: 14 }).map((words) => words.join(' '));
const name = fc.stringMatching(/^[BDGKVZ][aou][rlm][kvz][aou][fkz]$/);

test('any text is read, and each value is a stretch of it', () => {
  fc.assert(
    fc.property(goal, (text) => {
      for (const { start, end } of readGoal(text).clauses.flatMap(({ values }) => values)) {
        expect(0 <= start && start <= end && end <= text.length).toBe(true);
      }
      expect(openingOf(text)).toBeTypeOf('string');
    }),
    RUNS,
  );
});

test('any goal gets a distribution, best first', async () => {
  const decider = createFollower({ embedded: createEmbeddedPlanner({ encoder: null }), floor: 0.4 });
  await fc.assert(
    fc.asyncProperty(goal, fc.constantFrom(SIGN_UP, orders()), async (text, screen) => {
      const { options, confidence } = await decider.decide(situationOn(screen, text), undefined, progressOf());
      expect(options.reduce((sum, { p }) => sum + p, 0)).toBeCloseTo(1);
      expect(options.every(({ p }) => p <= options[0].p + 1e-9)).toBe(true);
      expect(confidence >= 0 && confidence <= 1).toBe(true);
    }),
    RUNS,
  );
});

test('the order of the rows does not change the choice', async () => {
  const wanted = fc.constantFrom(
    ['archive the order from Ines Duarte', '#1043'],
    ['archive the cheapest order', '#1042'],
    ['archive the newest order', '#1044'],
  );
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(ORDER_ROWS, { minLength: 4 }), wanted, async (rows, [text, row]) => {
      expect(await play(text, orders(rows), { 'press Archive': removingRow })).toEqual([
        `press Archive @ ${row}`,
        'done',
      ]);
    }),
    { ...RUNS, numRuns: 40 },
  );
});

test('renaming a label in the goal and on the screen alike does not change the choice', async () => {
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(name, { minLength: 4, maxLength: 4 }), async ([box, other, field, button]) => {
      const screen = page([
        `checkbox:${other}`,
        `checkbox:${box}`,
        `textfield:${field}`,
        'textfield:Note',
        `button:${button}`,
      ]);
      expect(
        await play(`tick ${box}, type "x" into ${field} and click ${button}`, screen, {
          [`press ${button}`]: showing('text:Sent'),
        }),
      ).toEqual([`set ${box} = on`, `type ${field} = x`, `press ${button}`, 'done']);
    }),
    { ...RUNS, numRuns: 40 },
  );
});
