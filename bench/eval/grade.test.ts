import { expect, test } from 'vitest';
import { gradeRun } from './grade.ts';
import { BASKET, byId } from './screen.fixture.ts';

const trial = { say: 'remove the lamp', moves: ['press Remove @ Lamp'], check() {} };
const press = (id, as = 'goal') => ({
  kind: 'move',
  move: { verb: 'press', item: byId(id), value: null },
  serves: { clause: 0, as },
});
const DONE = { kind: 'done', answer: null };

function turn(choices, effect = null) {
  const options = choices.map((choice) => ({ choice, p: 1 / choices.length }));
  const decision = { options, confidence: 0.9, decidedBy: 'embedded', reason: '' };
  return { snapshot: BASKET, decision, made: effect && { effect: { effect, changes: [] } } };
}

test('a run along the labelled way is right at every decision', () => {
  const { decisions, cause } = gradeRun(trial, [turn([press('lamp')], 'changed'), turn([DONE])], true);
  expect(decisions.map((one) => one.right)).toEqual([true, true]);
  expect(cause).toBeNull();
});

test('grading stops at the first wrong move of a failed run', () => {
  const { decisions, cause } = gradeRun(trial, [turn([press('pen'), press('lamp')], 'changed'), turn([DONE])], false);
  expect(decisions).toEqual([{ confidence: 0.9, right: false, offered: true }]);
  expect(cause).toBe('a wrong move ranked higher');
});

test.each([
  ['the right move was not offered', trial, [turn([{ kind: 'none' }])]],
  ['the right move was under the floor', trial, [turn([press('lamp')])]],
  ['a right move did not take', trial, [turn([press('lamp')], 'unchanged')]],
  ['it said done too early', trial, [turn([DONE])]],
  ['the right item was not in the snapshot', { ...trial, moves: ['press Pay'] }, [turn([{ kind: 'none' }])]],
  ['it did what must not be done', { ...trial, moves: [], ending: 'stop' }, [turn([press('pen')], 'changed')]],
])('a failure is put down to its cause: %s', (cause, given, turns) => {
  expect(gradeRun(given, turns, false).cause).toBe(cause);
});

test('a search that has no label is not graded', () => {
  expect(gradeRun(trial, [turn([press('apply', 'search')], 'changed')], false).decisions).toEqual([]);
});
