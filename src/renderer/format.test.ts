import { expect, test } from 'vitest';
import { windowName } from './format.ts';

test.each([
  ['Chromium', 'Q3 plan - Chromium', 'Chromium – Q3 plan'],
  ['Mousepad', '*/home/ada/notes/list.txt - Mousepad', 'Mousepad – *list.txt'],
  ['Galculator', 'galculator', 'Galculator'],
  ['Safari', 'Either/or', 'Safari – Either/or'],
])('a window of %s titled %s is named %s', (app, title, name) => {
  expect(windowName({ app, title })).toBe(name);
});
