import { expect, test } from 'vitest';
import { wordSpans } from './drawn.ts';

test('the widest gaps of a drawn line part its words', () => {
  const line = '.#.#...#.#.#....#..';
  const pixels = Uint8Array.from([...line].flatMap((dot) => Array(4).fill(dot === '#' ? 0 : 255)));
  expect(wordSpans(pixels, line.length, 3)).toEqual([
    [1, 4],
    [7, 12],
    [16, 17],
  ]);
});
