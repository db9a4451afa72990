import { expect, it } from 'vitest';
import type { Move } from './move.ts';
import { cornersOf, MAX_VALUE_LENGTH, validated } from './validate.ts';

const check = (verb: Move['verb'], value: string | null) => validated({ verb, item: null, value }, 'linux');

it.each([
  ['press', null, 'needs an item'],
  ['open', '  ', 'needs a value'],
  ['key', 'Enterr', 'is not a key'],
  ['type', 'a\x1b[A', 'control character'],
  ['open', 'example.com\nx', 'control character'],
] as const)('refuses %s with %j', (verb, value, problem) => {
  expect(() => check(verb, value)).toThrow(problem);
});

it('takes a value at the limit, and refuses one past it', () => {
  expect(check('type', 'a'.repeat(MAX_VALUE_LENGTH)).value).toHaveLength(MAX_VALUE_LENGTH);
  expect(() => check('type', 'a'.repeat(MAX_VALUE_LENGTH + 1))).toThrow('the limit is');
});

it('turns every line end into the linefeed that the guard looks for', () => {
  expect(check('type', 'a\r\nb\rc').value).toBe('a\nb\nc');
});

it('reads a range of cells from either corner, and nothing else as one', () => {
  expect(cornersOf('ab5:$B$3')).toEqual({ top: 2, left: 1, bottom: 4, right: 27 });
  for (const address of ['A0', 'A', 'A1:', 'Sheet1.A1']) expect(() => cornersOf(address)).toThrow('not a cell');
});
