import { expect, test } from 'vitest';
import { madeUp } from '../../secrets/keys.fixture.ts';
import { mismatchOf, providerOfKey } from './key-forms.ts';

test.each([
  ['sk-ant-api03-', 'anthropic'],
  ['sk-or-v1-', 'openrouter'],
  ['sk-proj-', 'openai'],
  ['sk-svcacct-', 'openai'],
  [`sk-${madeUp(20)}T3BlbkFJ`, 'openai'],
  ['sk-', null],
  ['sk-or', null],
  ['gsk_', null],
])('a key that begins %s is told to be of %s', (start, provider) => {
  expect(providerOfKey(start + madeUp(48))).toBe(provider);
});

test("a provider's key may go to a server of the user's own, and a key of no known form anywhere", () => {
  expect(mismatchOf(`sk-ant-${madeUp(40)}`, 'https://proxy.example/anthropic')).toBeNull();
  expect(mismatchOf(`sk-${madeUp(40)}`, 'https://api.openai.com/v1')).toBeNull();
});
