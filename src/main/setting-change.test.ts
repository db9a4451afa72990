import { expect, test } from 'vitest';
import { Settings } from '../core/settings.ts';
import { withChange } from './setting-change.ts';

const now = Settings.parse({ ignoredApps: ['Signal'] });

test('a change leaves every other setting as it was', () => {
  expect(withChange(Settings, now, { floor: 0.6 })).toEqual({ ...now, floor: 0.6 });
});

test.each([
  [{ floor: 40 }, 'Enter 1 or less.'],
  [{ maxSteps: 2.5 }, 'Enter a whole number.'],
  [{ maxSteps: 0 }, 'Enter 1 or more.'],
  [{ retentionDays: 0 }, 'Enter more than 0.'],
  [{ colour: 'red' }, "There is no setting 'colour'."],
])('%j is refused in plain words', (change, advice) => {
  expect(() => withChange(Settings, now, change)).toThrow(advice);
});
