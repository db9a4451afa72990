import { expect, test } from 'vitest';
import { screenOf } from '../../act/screen.fixture.ts';
import { findWords } from '../../act/verbs/find-words.ts';
import { sceneOf } from './scene.ts';
import { wordsIn } from './text.ts';

const CODE = 'run()\nif a:\n  run()\n\nif b:\n  run()';

test.each([
  ['line' as const, 1, 'run()\nif a:\n[  run()]\n\nif b:\n  run()'],
  ['line' as const, 2, 'run()\nif a:\n  run()\n\nif b:\n[  run()]'],
  ['paragraph' as const, 2, 'run()\nif a:\n  run()\n\n[if b:\n  run()]'],
])('the %s of place %i is the one that is then selected', (whole, place, marked) => {
  const scene = sceneOf(screenOf([`textarea:=${CODE}`]));
  const { text, occurrence } = wordsIn(scene.targets[0], 'run()', whole, scene)[place];
  const { start, end } = findWords(CODE, text, occurrence);
  expect(`${CODE.slice(0, start)}[${CODE.slice(start, end)}]${CODE.slice(end)}`).toBe(marked);
});
