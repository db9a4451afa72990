import { expect, test } from 'vitest';
import { routineRow } from './routine-rows.ts';

const rowOf = (plan, more = {}) =>
  routineRow(
    { id: 'a', example: '', routine: { goal: 'seat {1}', app: 'Tea', slots: ['Ada'], plan, ...more } },
    'linux',
  );

test('a routine’s steps read as a person would say them, with its slots marked', () => {
  const steps = [
    { do: 'set', on: 'Name', value: { from: '1' } },
    { do: 'press', on: { name: 'Remove', in: { from: '1' } } },
    { do: 'key', value: 'Mod+s' },
  ];
  expect(rowOf({ steps })).toMatchObject({
    phrases: ['seat ‹Ada›'],
    steps: ['Set Name to ‹Ada›', 'Press Remove in ‹Ada›', 'Press Ctrl+S'],
    standing: 'learned',
  });
});

test('only a routine that is followed can be confirmed', () => {
  expect(rowOf({ steps: [{ do: 'press', on: 'OK' }] }, { unproved: true }).standing).toBe('unproved');
  expect(rowOf({ cannot: 'it is planned anew' }, { unproved: true })).toMatchObject({
    steps: ['it is planned anew'],
    standing: 'learned',
  });
});

test('an imported routine hides neither the end of a long text nor the folder of a file', () => {
  const steps = [
    { do: 'type', value: `${'word '.repeat(20)}tail` },
    { do: 'script', value: 'files.trash', args: { file: '/srv/books/report.txt' } },
  ];
  expect(rowOf({ steps }, { unreviewed: true }).steps).toEqual([
    expect.stringMatching(/tail$/),
    'Trash: report.txt — in full: /srv/books/report.txt',
  ]);
});
