import { describe, expect, test } from 'vitest';
import type { Ink } from './ink.ts';
import { toggleOf } from './toggles.ts';

/** `amount` is given places from -1 to 1 down the height, and as far across as the width goes. */
function drawn(width: number, height: number, amount: (u: number, v: number) => number | boolean): Ink {
  const data = new Uint8Array(width * height).map((_, at) => {
    const u = (2 * (at % width) + 1 - width) / height;
    return 255 * Number(amount(u, (2 * Math.floor(at / width) + 1) / height - 1));
  });
  return { width, height, data };
}

const { abs, hypot, max } = Math;
const tick = (u: number, v: number) => u > -0.6 && u < 0.65 && abs(v - 0.42 + 1.1 * abs(u + 0.17)) < 0.2;
const border = (u: number, v: number) => max(abs(u), abs(v)) > 0.85;
const ring = (u: number, v: number) => hypot(u, v) > 0.8 && hypot(u, v) < 1;
const pill = (u: number, v: number) => hypot(max(0, abs(u) - 1), v) < 1;

describe.each([14, 28])('at %i pixels', (side) => {
  test.each<[string, boolean, (u: number, v: number) => boolean]>([
    ['a tick in a square', true, (u, v) => border(u, v) || tick(u, v)],
    ['a tick cut out of a square', true, (u, v) => !tick(u, v)],
    ['a dot in a ring', true, (u, v) => ring(u, v) || hypot(u, v) < 0.5],
    ['an empty square', false, border],
    ['an empty ring', false, ring],
    ['a disc', false, (u, v) => hypot(u, v) < 1],
    ['a cross in a square', false, (u, v) => border(u, v) || abs(abs(u) - abs(v)) < 0.2],
    ['a tick in a ring', false, (u, v) => ring(u, v) || tick(u, v)],
    [
      'a clock',
      false,
      (u, v) => ring(u, v) || (abs(u) < 0.15 && v < 0.1 && v > -0.6) || (abs(v) < 0.15 && u > 0 && u < 0.5),
    ],
  ])('%s is a ticked toggle: %s', (_, on, amount) => {
    expect(toggleOf(drawn(side, side, amount))).toEqual(on ? { kind: 'box', on } : null);
  });

  test.each([-1, 1])('a switch is on when its knob, light or dark, is at the right (%i)', (end) => {
    for (const knob of [0, 1]) {
      const ink = drawn(2 * side, side, (u, v) => (hypot(u - end, v) < 0.75 ? knob : pill(u, v) && 0.5));
      expect(toggleOf(ink)).toEqual({ kind: 'switch', on: end > 0 });
    }
  });

  test('a pill with no knob is no switch', () => {
    expect(toggleOf(drawn(2 * side, side, pill))).toBeNull();
  });
});
