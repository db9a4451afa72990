import { expect, test } from 'vitest';
import { runsOf } from './decode.ts';

const runs = (...words: [number[], number][]) =>
  runsOf(words.map(([classes, starts]) => ({ classes: Float32Array.from(classes), starts }))).map(
    ({ is, from, to }) => [is, from, to],
  );

test('a doubtful word goes with the stretch that it is in', () => {
  expect(runs([[5, 0], 9], [[0, 1], -9], [[5, 0], -9])).toEqual([[0, 0, 3]]);
});

test('two stretches of one class are told apart by where they start', () => {
  expect(runs([[0, 5], 9], [[0, 5], 9], [[0, 5], -9], [[5, 0], 9])).toEqual([
    [1, 0, 1],
    [1, 1, 3],
    [0, 3, 4],
  ]);
});

test('no words have no stretches', () => expect(runs()).toEqual([]));
