import { expect, test } from 'vitest';
import { inCorner } from './monitors.ts';

const displays = [
  { x: 0, y: 0, width: 1000, height: 800 },
  { x: 1000, y: 0, width: 500, height: 400 },
];

test.each([
  [0, 0, true],
  [1499, 399, true],
  [999, 799, true],
  [999, 0, false],
  [0, 400, false],
  [500, 400, false],
])('whether %i,%i is a corner that stops the pointer is %s', (x, y, expected) => {
  expect(inCorner({ x, y }, displays)).toBe(expected);
});
