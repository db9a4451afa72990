import { expect, test } from 'vitest';
import { routineRow } from './routine-rows.ts';

test('a routine’s moves read as a run’s do, with its slots filled', () => {
  const steps = [
    { verb: 'type', target: { role: 'textfield', label: 'Name' }, value: '{1}' },
    { verb: 'press', target: { role: 'button', label: '', hints: ['trash'], row: ['{1}'] } },
    { verb: 'set', target: { role: 'checkbox', label: 'Milk' }, value: 'on' },
    { verb: 'drag', target: { role: 'listitem', label: 'A' }, onto: { role: 'listitem', label: 'B' } },
    { verb: 'key', value: 'ctrl+s' },
  ];
  expect(routineRow({ id: 'a', example: '', routine: { app: 'Tea', slots: ['Ada'], steps } }).moves).toEqual([
    `type "Ada" into textfield 'Name'`,
    "press button 'trash' in the row of Ada",
    "set checkbox 'Milk' to on",
    "drag listitem 'A' to listitem 'B'",
    'key ctrl+s',
  ]);
});
