/** Routines, from the run that teaches one to the runs that follow it. */

import { expect, test } from 'vitest';
import type { Plan } from '../plan/schema.ts';
import { learnRoutine } from '../planners/routine/learn.ts';
import { page, playOut, removingRow, showing, table } from './play.fixture.ts';

const people = (...names: string[]) =>
  page([
    table(
      ['Name'],
      names.map((name) => [name]),
      ['button:Archive'],
    ),
  ]);
const ARCHIVING = { 'press Archive': removingRow };

async function follow(goal: string, screen, reactions) {
  const start = people('Bo Berg', 'Tom Fox');
  const { last } = await playOut('archive Bo Berg', start, ARCHIVING);
  const routine = learnRoutine('archive Bo Berg', { steps: last.course.passed }, start);
  const { log, plans } = await playOut(goal, screen, reactions, { routines: [routine] });
  return [plans[0].by, ...log].join('; ');
}

test('a routine takes a new name', async () => {
  const log = await follow('archive Ann Lee', people('Mary Ann Lee', 'Ann Lee'), ARCHIVING);
  expect(log).toBe('routine; press Archive @ Ann Lee; done');
});

test('a routine asks before it takes a longer name for the one given', async () => {
  expect(await follow('archive Ann Lee', people('Mary Ann Lee', 'Tom Fox'), ARCHIVING)).toBe('routine; unsure');
});

test.each([
  ['objects', { 'press Archive': showing('alert:Could not archive: permission denied') }, 'check-failed'],
  ['does nothing', {}, 'unverified'],
])('a routine is not done when the program %s', async (_how, reactions, end) => {
  const log = await follow('archive Tom Fox', people('Tom Fox'), reactions);
  expect(log).toBe(`routine; press Archive @ Tom Fox; ${end}`);
});

test('a row that was picked by something the goal does not say makes the run one not to learn', async () => {
  const rows = [
    ['Lamp', '$30'],
    ['Pen', '$4'],
  ];
  const screen = page([table(['Item', 'Price'], rows, ['button:Archive'])]);
  const { log, last } = await playOut('archive the item under $10', screen, ARCHIVING);
  expect([log[0], last.course.computed]).toEqual(['press Archive @ Pen', true]);
});

test.each([
  ['notes.txt', [{ on: { role: 'window' }, contains: { from: '1' } }]],
  ['notes', []],
])('a check for %s never outlives the value that it was learned with', (contains, checks) => {
  const plan: Plan = {
    steps: [{ do: 'set', on: 'Name', value: 'notes.txt' }],
    expect: [{ on: { role: 'window' }, contains }],
  };
  expect(learnRoutine('save this as notes.txt', plan, page([])).plan.expect).toEqual(checks);
});
