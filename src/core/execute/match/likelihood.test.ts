/** What has to hold of the fitted weights, whatever they were fitted on. */

import { expect, test } from 'vitest';
import { screenOf } from '../../act/screen.fixture.ts';
import { SURE } from '../../planners/ladder.ts';
import { attemptOn } from '../../planners/step-of.ts';
import { situationOn } from '../../run/play.fixture.ts';
import { Settings } from '../../settings.ts';
import { weighed } from '../locate.ts';
import type { Description } from './description.ts';
import { find } from './find.ts';
import { MATCH_PRIORS, MATCH_WEIGHTS } from './likelihood.ts';

const FLOOR = Settings.parse({}).floor;
const RECKLESS = { ...MATCH_WEIGHTS, named: 50, near: 50 };

function pressing(wanted: Description, items: string[], weights = MATCH_WEIGHTS) {
  const attempt = attemptOn(situationOn(screenOf(items), ''));
  const located = weighed(find(wanted, 'press', attempt), wanted, attempt, weights);
  return { ...located, p: located?.matches[0].p };
}

test.each([
  ['Export', 'button:Export', 0.99],
  ['export', 'button:Export…', 0.99],
  ['export', 'checkbox:Export', 0.9],
  ['export', 'listitem:Export', 0.9],
  ['export', 'textfield:Export', 0.87],
])('the exact name %s is sure of the one %s', (name, item, least) => {
  const { p, doubt } = pressing({ name }, [item, 'button:Export settings']);
  expect(p).toBeGreaterThan(least);
  expect(doubt).toBeUndefined();
});

test('an exact name outweighs a role that is only akin', () => {
  expect(pressing({ name: 'Large', role: 'option' }, ['radio:Large']).p).toBeGreaterThan(0.87);
});

test('equal fits are unsure, and asked about', () => {
  const { p, doubt } = pressing({ name: 'Archive' }, ['button:Archive [row=Ann Lee]', 'button:Archive [row=Bo Park]']);
  expect(p).toBeLessThan(SURE / 2);
  expect(doubt?.kind).toBe('ambiguous');
});

test.each([
  [{ name: 'report.txt' }, 'listitem:old report.txt'],
  [{ name: 'Archive', in: ['Ann Lee'] }, 'button:Archive [row=Mary Ann Lee]'],
])('no weights make a move of %j on the near %s', (wanted, item) => {
  for (const weights of [MATCH_WEIGHTS, RECKLESS]) {
    const { p, askOnly } = pressing(wanted, [item], weights);
    expect(p).toBeLessThan(FLOOR);
    expect(askOnly).toBe(true);
  }
});

test('what speaks against a match still does after training', () => {
  const signs = (weights: object) => Object.entries(weights).map(([name, weight]) => [name, Math.sign(weight)]);
  expect(signs(MATCH_WEIGHTS)).toEqual(signs(MATCH_PRIORS));
});
