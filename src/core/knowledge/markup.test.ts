import { expect, test } from 'vitest';
import { readMarked, readPhrase } from './markup.ts';
import { readPhrasebook } from './phrasebook.ts';

const told = ({ text, clauses, spans }) =>
  [...clauses, ...spans].map(({ is, start, end, label }) => [is, text.slice(start, end), label]);

test('without its marks a line is what was typed', () => {
  const marked = readMarked('Oops, {do=Rename: call [thing: a.txt] [value=File name: 10:30 notes]}.');
  expect(marked.text).toBe('Oops, call a.txt 10:30 notes.');
  expect(told(marked)).toEqual([
    ['do', 'call a.txt 10:30 notes', 'Rename'],
    ['thing', 'a.txt', undefined],
    ['value', '10:30 notes', 'File name'],
  ]);
});

test.each([
  ['{do: save', "'{' is never closed"],
  ['save]', "']' is out of place"],
  ['{do: a {do: b}}', "'{do:' is out of place"],
  ['{do: [thing: a}]', "'}' is out of place"],
  ['[colour: red]', "'colour' is not one of thing, trait"],
  ['[thing: ]', "']' is out of place"],
])('%s is refused', (line, message) => expect(() => readMarked(line)).toThrow(message));

test.each([
  ['tidy up', 'do', 'tidy up'],
  ['+ rulers', 'on', 'rulers'],
  ['- rulers', 'off', 'rulers'],
  ['-5 degrees', 'do', '-5 degrees'],
  ['{ask: how long}', 'ask', 'how long'],
])('the phrase %s is one clause', (line, kind, text) =>
  expect(told(readPhrase(line))).toEqual([[kind, text, undefined]]),
);

test("a phrasebook's flaw is told by its line", () => {
  expect(readPhrasebook('# Note\n~ Tab width | Tab size\nwider tabs\n')).toMatchObject([
    { labels: ['Tab width', 'Tab size'], isSetting: true, phrases: [{ text: 'wider tabs' }] },
  ]);
  expect(() => readPhrasebook('= Save\nkeep [thing: it')).toThrow("Line 2: '[' is never closed.");
});
