import { expect, test } from 'vitest';
import { progressOf } from '../ports.ts';
import { button, DONE, decided, press } from '../run/loop.fixture.ts';
import { followRoutines } from './follow.ts';
import { learnRoutine } from './learn.ts';
import { made, rowsOf, screen } from './routines.fixture.ts';

const always = (decision) => ({ fingerprint: 'fixed', decide: async () => decision });
const LOST = decided({ kind: 'none' }, 0.9);
const NEXT = decided(press('by the next decider'));

const rows = rowsOf('Bin', ['Red notebook', 'Desk lamp']);
const apply = button('Apply');
const first = screen([...rows, apply]);
const routine = learnRoutine(
  'drop the red notebook',
  [made(first, 'press', rows[0]), made(first, 'press', apply)],
  false,
);

function decide(snapshot, { history = [], reading = LOST, guidance = [], goal = 'drop the desk lamp' } = {}) {
  const situation = { goal, guidance, snapshot, history, platform: 'linux', now: 0, locale: 'en', timeZone: 'UTC' };
  return followRoutines([routine], always(reading), always(NEXT)).decide(situation, progressOf());
}

test('the moves are made in order on reordered rows, with no call, and then it is done', async () => {
  const now = screen([apply, ...rowsOf('Bin', ['Desk lamp', 'Mug', 'Red notebook'])]);
  const history = [];
  for (const id of ['Bin Desk lamp', 'Apply']) {
    const decision = await decide(now, { history });
    expect(decision).toMatchObject({ decidedBy: 'routine', calls: [] });
    const { item } = decision.options[0].choice.move;
    expect(item.id).toBe(id);
    history.push({ ...made(now, 'press', item), decision });
  }
  expect((await decide(now, { history })).options[0].choice).toEqual(DONE);
});

test.each([
  ['the target is gone', screen(rowsOf('Bin', ['Mug']))],
  ['two rows fit', screen(rowsOf('Bin', ['Desk lamp, small', 'Desk lamp, large']))],
  ['the target is covered', screen([{ ...rows[1], states: ['covered'] }])],
  ['it is another app', screen(rows, { app: 'Mail' })],
  ['it is another site', screen(rows, { url: 'https://example.com/' })],
])('the deciders take over when %s', async (_, snapshot) => {
  expect(await decide(snapshot)).toBe(NEXT);
});

test('it looks further before it gives up on a target', async () => {
  expect((await decide(screen([], { reach: 'view' }))).options[0].choice).toEqual({ kind: 'look' });
});

test('the deciders take over once a move has not had its effect', async () => {
  const decision = await decide(first);
  const missed = { ...made(first, 'press', rows[1]), decision, effect: { effect: 'unchanged', changes: [] } };
  expect(await decide(first, { history: [missed] })).toBe(NEXT);
});

test('a sure reading of the screen that the routine does not foresee wins', async () => {
  expect(await decide(first, { reading: decided(press('Dismiss'), 0.95) })).toBe(NEXT);
});

test('a run that the user has steered follows no routine', async () => {
  expect(await decide(first, { guidance: [{ afterSteps: 0, text: 'the mug instead' }] })).toBe(NEXT);
});

test('a sum is learned as one step that repeats, with its numbers as slots', () => {
  const keys = [...'12+3='].map((key) => button(key));
  const pad = screen(keys);
  const serves = { clause: 0, as: 'goal' };
  const history = keys
    .map((key) => made(pad, 'press', key))
    .map((step) => ({ ...step, choice: { ...step.choice, serves } }));
  expect(learnRoutine('work out 12 plus 3', history, true)).toMatchObject({
    goal: 'work out {1} plus {2}',
    steps: [{ repeats: true, computed: true }],
  });
});
