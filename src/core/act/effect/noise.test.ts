import { expect, test } from 'vitest';
import { merelyTicked } from './noise.ts';

test('a clock that was read between its old element and its new one has only ticked', () => {
  expect(merelyTicked('1:46:09 AM1:46:09 AM', '1:46:10 AM')).toBe(true);
  expect(merelyTicked('1:46:09 AM1:46:09 AM', '3:00:00 AM')).toBe(false);
});
