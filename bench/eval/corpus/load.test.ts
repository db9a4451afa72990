import { expect, test } from 'vitest';
import { loadExamples } from './load.ts';
import { loadScreens } from './store.ts';

test('every label reads, and the corpus has moves, stops and finished goals over many families', () => {
  const examples = loadExamples();
  expect(examples.length).toBeGreaterThan(500);
  expect(new Set(examples.map(({ family }) => family)).size).toBeGreaterThan(50);
  expect(new Set(examples.map(({ expected }) => expected.kind))).toEqual(new Set(['move', 'none', 'done']));
});

test('no snapshot holds a path of the machine that recorded it', () => {
  const leaky = loadScreens().filter((screen) => /farthing-desktop|\/tmp\/|\/root\//.test(JSON.stringify(screen)));
  expect(leaky.map(({ name }) => name)).toEqual([]);
});
