import { describe, expect, test } from 'vitest';
import type { Step } from '../../plan/schema.ts';
import { page } from '../../run/play.fixture.ts';
import { learnRoutine } from './learn.ts';
import { matchGoal } from './match.ts';

const learn = (goal: string, ...steps: Step[]) => learnRoutine(goal, { steps }, page([]));
const WIFI_ON: Step = { do: 'set', on: { name: 'Wi-Fi', role: 'checkbox' }, value: 'on' };

describe('a routine that types a value', () => {
  const routine = learn(
    'type Ana Costa into the name field and press Save',
    { do: 'set', on: { name: 'Name', role: 'textfield' }, value: 'Ana Costa' },
    { do: 'press', on: { name: 'Save', role: 'button' } },
  );

  test('keeps the value as a slot, and its targets by what they are', () => {
    expect(routine).toMatchObject({ goal: 'type {1} into the name field and press Save', slots: ['Ana Costa'] });
    expect(routine.plan.steps).toEqual([
      { do: 'set', on: { name: 'Name', role: 'textfield' }, value: { from: '1' } },
      { do: 'press', on: { name: 'Save', role: 'button' } },
    ]);
  });

  test.each([
    ['type Bo into the name field and press Save', 'Bo'],
    ['Please enter Bo Berg in the Name box, then click Save.', 'Bo Berg'],
    ['type "salt and {pepper}" into name and press the Save button', 'salt and {pepper}'],
    ['type 李明 into the name field and press Save', '李明'],
  ])('fits %j', (goal, value) => expect(matchGoal(routine, goal)).toEqual([value]));

  test.each([
    'type Bo into the email field and press Save',
    'type Bo into the name field',
    'type Bo into the name field and press Cancel',
    "type Bo into the name field and don't press Save",
    'type Bo into the name field and press Save twice',
    'type Bo into the name field, press Save and close the window',
  ])('does not fit %j', (goal) => expect(matchGoal(routine, goal)).toBeNull());
});

describe('a routine that sets a toggle', () => {
  test.each([
    ['turn on Wi-Fi', 'please turn Wi-Fi on'],
    ['turn on Wi-Fi', 'switch on the Wi-Fi'],
  ])('learned from %j fits %j', (first, again) => {
    expect(matchGoal(learn(first, WIFI_ON), again)).toEqual([]);
  });

  test.each([
    ['turn on Wi-Fi', 'turn off Wi-Fi'],
    ['turn Wi-Fi on', 'turn Wi-Fi off'],
    ['switch on Wi-Fi', 'switch off Wi-Fi'],
    ['set Wi-Fi to on', 'set Wi-Fi to off'],
    ['make sure Wi-Fi is on', 'make sure Wi-Fi is off'],
    ['make sure Wi-Fi is on', 'make sure Wi-Fi is not on'],
    ['enable Wi-Fi', 'disable Wi-Fi'],
    ['check Wi-Fi', 'uncheck Wi-Fi'],
    ['tick Wi-Fi', 'untick Wi-Fi'],
    ['select Wi-Fi', 'deselect Wi-Fi'],
    ['show Wi-Fi', 'hide Wi-Fi'],
    ['start Wi-Fi', 'stop Wi-Fi'],
    ['add Wi-Fi', 'remove Wi-Fi'],
    ['connect Wi-Fi', 'disconnect Wi-Fi'],
    ['raise Wi-Fi', 'lower Wi-Fi'],
    ['allow Wi-Fi', 'block Wi-Fi'],
    ['log in to Wi-Fi', 'log out of Wi-Fi'],
    ['turn on Wi-Fi', 'do not turn on Wi-Fi'],
    ['turn on Wi-Fi', 'is Wi-Fi on?'],
    ['turn on Wi-Fi', 'turn on Bluetooth'],
  ])('learned from %j never fits %j', (first, again) => {
    expect(matchGoal(learn(first, WIFI_ON), again)).toBeNull();
  });
});

describe('a routine that acts in a row', () => {
  const routine = learn('remove the red notebook', { do: 'press', on: { name: 'Remove', in: 'red notebook' } });

  test('takes the words that named the row as its slot', () => {
    expect(routine.plan.steps[0].on).toEqual({ name: 'Remove', in: { from: '1' } });
    expect(matchGoal(routine, 'delete my desk lamp')).toEqual(['desk lamp']);
  });

  test.each([
    'remove the cheapest',
    'remove all but the desk lamp',
    'remove the last one',
    'buy the desk lamp',
    'remove the Lamp. Buy Pens',
    'remove the Lamp on Friday',
  ])('does not fit %j', (goal) => expect(matchGoal(routine, goal)).toBeNull());
});
