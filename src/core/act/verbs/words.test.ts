import { expect, it } from 'vitest';
import { findWords } from './find-words.ts';

it.each([
  ['catalogue Cat cat', 'cat', 1, 'catalogue Cat [cat]'],
  ['catalogue Cat', 'cat', 1, 'catalogue [Cat]'],
  ['Cat and cat', 'cat', 2, 'Cat and [cat]'],
  ['catalogue', 'log', 1, 'cata[log]ue'],
  ['cat catalogue', 'cat', 2, undefined],
  ['it’s one\ntwo', "it's one two", 1, '[it’s one\ntwo]'],
  ['a+b (c) ab', '(c)', 1, 'a+b [(c)] ab'],
  ['我爱北京', '北京', 1, '我爱[北京]'],
])('finds in %j the words %j, number %i', (text, words, occurrence, marked) => {
  const at = findWords(text, words, occurrence);
  expect(at && `${text.slice(0, at.start)}[${text.slice(at.start, at.end)}]${text.slice(at.end)}`).toBe(marked);
});
