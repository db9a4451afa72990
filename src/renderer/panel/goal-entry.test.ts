import { expect, test } from 'vitest';
import { stepThrough, suggestionsFor, targetOf } from './goal-entry.ts';

const known = {
  recent: ['Save the note', 'Turn on Wi-Fi', 'Send the weekly report'],
  routines: [
    { name: null, goal: 'Save the note' },
    { name: null, goal: 'Empty the basket' },
    { name: 'Friday', goal: 'Send the weekly report' },
  ],
};
const labels = (typed) => suggestionsFor(typed, known).map(({ label }) => label);

test('a new user is offered the practice window first, until they type', () => {
  expect(suggestionsFor('', { recent: [], routines: [] }).map(({ kind }) => kind)).toEqual([
    'practice',
    'example',
    'example',
  ]);
  expect(suggestionsFor('open', { recent: [], routines: [] })).toEqual([]);
});

test('recent goals come first, then named routines, and no goal is listed twice', () => {
  expect(labels('')).toEqual(['Save the note', 'Turn on Wi-Fi', 'Friday', 'Empty the basket']);
});

test('typed words narrow the list, in any order and case, by name or by goal', () => {
  expect(labels('NOTE save')).toEqual(['Save the note']);
  expect(labels('fri')).toEqual(['Friday']);
  expect(labels('weekly')).toEqual(['Friday']);
});

test('the window shown is the one picked, else the routine’s, else the one named, else the front one', () => {
  const targets = ['Mousepad', 'Galculator', 'Chromium'].map((app, id) => ({ id, app, appId: app, title: app }));
  const shown = (entry) => targetOf({ typed: '', chosen: null, window: null, ...entry }, targets).app;
  expect(shown({ typed: 'Save' })).toBe('Mousepad');
  expect(shown({ typed: 'Add 2 and 2 in the calculator' })).toBe('Galculator');
  expect(shown({ chosen: { goal: 'Tick Basil', app: 'Chromium' } })).toBe('Chromium');
  expect(shown({ typed: 'Add 2 and 2 in the calculator', window: 2 })).toBe('Chromium');
});

test('the arrows go round the list and through what was typed', () => {
  const list = suggestionsFor('', known);
  expect(stepThrough(list, null, 1)).toBe(list[0]);
  expect(stepThrough(list, null, -1)).toBe(list.at(-1));
  expect(stepThrough(list, list.at(-1), 1)).toBeNull();
  expect(stepThrough(list, list[0], -1)).toBeNull();
  expect(stepThrough([], null, 1)).toBeNull();
});
