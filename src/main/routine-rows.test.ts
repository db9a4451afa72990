import { expect, test } from 'vitest';
import { routineRow } from './routine-rows.ts';

const rowOf = (plan, more = {}) =>
  routineRow({ id: 'a', example: '', routine: { app: 'Tea', slots: ['Ada'], plan, ...more } });

test('a routine’s steps read as a plan’s do, with its slots filled', () => {
  const steps = [
    { do: 'set', on: 'Name', value: { from: '1' } },
    { do: 'press', on: { name: 'Remove', in: { from: '1' } } },
    { do: 'key', value: 'ctrl+s' },
  ];
  expect(rowOf({ steps })).toMatchObject({
    moves: ['set Name to Ada', 'press Remove in Ada', 'press the key ctrl+s'],
    unproved: false,
  });
});

test('only a routine that is followed can be confirmed', () => {
  expect(rowOf({ steps: [{ do: 'press', on: 'OK' }] }, { unproved: true }).unproved).toBe(true);
  expect(rowOf({ cannot: 'it is planned anew' }, { unproved: true })).toMatchObject({
    moves: ['it is planned anew'],
    unproved: false,
  });
});
