import { expect, test } from 'vitest';
import { difference } from '../act/effect/diff.ts';
import { screenKey } from '../act/effect/screen-key.ts';
import { page, play, playOut } from '../run/play.fixture.ts';
import { extend } from './long-text.ts';

const FILLER = 'Nothing much on this line\n'.repeat(10_000);
const TEXT = `First cat\n${FILLER}Second cat\n${FILLER}A catalogue, and the last\ncat`;

/** An editor on the text, as a look at the view gives it or, with `sought`, a look at everything. */
function editor(text: string, sought?: string[]) {
  const screen = page([`textarea:Notes=${text.slice(0, 4000)}`], { app: 'Editor' });
  const [item] = screen.items;
  Object.assign(item, { cut: { searched: [] }, characters: text.length });
  if (sought) extend(item, text, sought);
  return { ...screen, reach: sought ? ('all' as const) : ('view' as const) };
}

test('the same long text is no change at another reach, and an edit far down is one', () => {
  for (const text of [TEXT, TEXT.slice(0, 9000)]) {
    expect(difference(editor(text, ['cat']), editor(text)).changes).toEqual([]);
    expect(screenKey(editor(text, ['cat']))).toBe(screenKey(editor(text)));
    expect(difference(editor(text), editor(`${text}!`)).changes).toEqual([
      `textarea 'Notes' went from ${text.length} to ${text.length + 1} characters`,
    ]);
    expect(screenKey(editor(`${text}!`))).not.toBe(screenKey(editor(text)));
  }
});

test('words are counted, and the last is picked, over the whole text', async () => {
  expect(await play({ steps: [], answer: { count: { text: 'cat' } } }, editor(TEXT, ['cat']))).toEqual(['answer 3']);
  const { history } = await playOut(
    { steps: [{ do: 'select', on: { text: 'cat', pick: 'last' } }] },
    editor(TEXT, ['cat']),
  );
  expect(history[0].choice.move.range).toEqual({ text: 'cat', occurrence: 3 });
});

test('words that run over a line break or over the end of the start are kept', () => {
  const text = `${'x'.repeat(199_995)} across the\nedge ${'y'.repeat(9000)}`;
  expect(editor(text, ['Across the edge']).items[0].value).toContain(' across the\nedge y');
});

test.each([
  ['absent words', { expect: [{ on: { text: 'Second' }, is: 'absent' }] }],
  ['contained words', { expect: [{ on: 'Notes', contains: 'Second' }] }],
  ['a count of words too common to keep', { answer: { count: { text: 'Nothing much on this line' } } }],
  ['the whole text', { steps: [{ do: 'read', on: 'Notes', as: 'all' }], answer: { from: 'all' } }],
])('what was not read is not vouched for: %s', async (_, plan) => {
  const { log, last } = await playOut({ steps: [], ...plan }, editor(TEXT, ['Nothing much on this line']));
  expect(log.at(-1)).toMatch(/^(check-failed|unverified)$/);
  expect(last.reason).toContain("only the start of the textarea 'Notes' was read");
});
