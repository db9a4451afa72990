import { expect, test } from 'vitest';
import { lacksSign, withoutLead } from './signs.ts';

test('a value begins with the sign that the shown one did, where the goal has it', () => {
  const goal = 'tag it with the label #urgent';
  expect(['label #urgent', '#urgent'].map((words) => lacksSign(words, '#later', goal))).toEqual([true, false]);
  expect(lacksSign('urgent', '#later', 'tag it urgent')).toBe(false);
});

test('signs that the plan already has are not entered twice', () => {
  expect([withoutLead('~/music', 'save it in ~/'), withoutLead('~/music', 'save it in ')]).toEqual([
    'music',
    '~/music',
  ]);
});
