import { expect, test } from 'vitest';
import { screenOf } from '../../act/screen.fixture.ts';
import { centre } from '../../geometry.ts';
import { stepInWords } from '../../plan/in-words.ts';
import { NOW, page } from '../../run/play.fixture.ts';
import { editOf } from './editing.ts';
import { deedsOf } from './fold.ts';
import { afterKeys } from './typing.ts';

const program = (...items) => page(items, { app: 'Editor' });
const keys = (...all) =>
  all.flatMap((one) => (/^[A-Z]\w/.test(one) ? one : [...one])).map((key) => ({ event: 'key', key, modifiers: [] }));
const click =
  (label, button = 'left') =>
  (screen) => {
    const at = centre(screen.items.find((item) => item.label === label).bounds);
    return [true, false].map((down) => ({ event: 'button', button, down, at, modifiers: [] }));
  };

/** Screens and what was done on each, in turn. */
function shown(...turns) {
  const [frames, inputs] = [[], []];
  for (const [at, turn] of turns.entries()) {
    const time = 1000 * at;
    if (turn.items) frames.push({ began: time - (turn.early ?? 0), ended: time + 50, snapshot: turn, hasPixels: true });
    else
      inputs.push(
        ...(Array.isArray(turn) ? turn : turn(frames.at(-1).snapshot)).map((input, by) => ({
          ...input,
          time: time + by,
        })),
      );
  }
  const deeds = deedsOf({
    goal: 'the job',
    frames,
    inputs,
    platform: 'linux',
    now: NOW,
    locale: 'en-US',
    timeZone: 'UTC',
  });
  return deeds.flatMap(({ steps, gap }) => gap ?? steps.map(stepInWords));
}

const BAR = ['menu:File [chrome]', 'menu:Edit [chrome]'];

test('a trip through menus is one command, and one that is given up is none', () => {
  const [closed, file] = [program(...BAR), program(...BAR, 'menuitem:Print… [chrome, group=File]')];
  const edit = program(...BAR, 'menuitem:Paste [chrome, group=Edit]');
  expect(shown(closed, click('Edit'), edit, click('File'), file, click('Print…'), closed)).toEqual([
    'choose File › Print',
  ]);
  expect(shown(closed, click('Edit'), edit, keys('Escape'), closed)).toEqual([]);
});

test('a context menu keeps the thing that it was opened on', () => {
  const list = ['listitem:a.txt', 'listitem:b.txt'];
  const open = program(...list, 'menuitem:Cut');
  expect(shown(program(...list), click('b.txt', 'right'), open, click('Cut'), program(...list))).toEqual([
    'choose Cut for b.txt',
  ]);
});

test('keys and their corrections are the value that they leave, without the clicks and tabs between fields', () => {
  const form = (name, city, focus) =>
    page([
      `textfield:Name=${name} [${focus === 0 ? 'focused' : ''}]`,
      `textfield:City=${city} [${focus === 1 ? 'focused' : ''}]`,
    ]);
  const turns = [form('', ''), click('Name'), form('', '', 0), keys('a', 'dx', 'Backspace', 'a'), form('ada', '', 0)];
  expect(shown(...turns, keys('Tab'), form('ada', '', 1), keys('oslo'), form('ada', 'oslo', 1))).toEqual([
    'set Name to ada',
    'set City to oslo',
  ]);
});

test('a value is kept though Enter closed its dialog before anything saw it', () => {
  const dialog = screenOf(['textfield:Title= [focused]'], { app: 'Editor', dialog: 'Rename' });
  expect(shown(dialog, keys('draft', 'Enter'), program(...BAR))).toEqual(['set Title to draft', 'press the key Enter']);
});

test('a double click that opens a folder is not the start of editing its cell', () => {
  const at = (entry, name, focus = '') => program(`cell:${entry}`, 'text:Save in', `textfield:Name=${name} [${focus}]`);
  const twice = (screen) => [...click('work')(screen), ...click('work')(screen)];
  const turns = [at('work', ''), twice, at('a.txt', '', 'focused'), keys('plan'), at('a.txt', 'plan', 'focused')];
  expect(shown(...turns)).toEqual(['double-click work', 'set Name to plan']);
});

test('an editor that opens on a row is not named after what stands beside it', () => {
  const at = (name) => {
    const screen = program('cell:old.png', `textfield:=${name} [focused]`);
    Object.assign(screen.items[1], { bounds: screen.items[0].bounds, hints: ['290 B'] });
    return { ...screen, url: null };
  };
  expect(shown(at(''), keys('new'), at('new'))).toEqual(['set the textfield to new']);
});

test('a choice from a dropdown is its value, and what follows is its own step', () => {
  const at = (size, ...more) => page([`combobox:Size=${size}`, 'checkbox:Gift', ...more]);
  expect(
    shown(at('S'), click('Size'), at('S', 'option:S', 'option:L'), click('L'), at('L'), click('Gift'), at('L')),
  ).toEqual(['set Size to L', 'turn on Gift']);
});

test.each(['[focused]', ''])(
  'typing that shows only after the next key is kept, with the field first seen as %j',
  (state) => {
    const empty = program(`textfield:User= ${state}`.trim(), 'button:OK');
    const filled = program('textfield:User=marit', 'button:OK [focused]');
    expect(shown(empty, keys('marit', 'Tab'), empty, filled)).toEqual(['set User to marit']);
  },
);

test('typing that never shows, as at a prompt in a terminal, is left out and said to be', () => {
  const terminal = program('terminal:=Password: [focused]');
  expect(shown(terminal, keys('hunter2'), terminal)).toEqual([expect.stringContaining('may be a password')]);
});

test('a name is not taken for the password by a look that began during it and ended after the Tab', () => {
  const empty = page(['textfield:User= [focused]', 'password:Password=']);
  const late = { ...page(['textfield:User=marit', 'password:Password= [focused]']), early: 999 };
  expect(shown(empty, keys('marit', 'Tab', 'mar'), late)).toEqual([
    'set User to marit',
    expect.not.stringContaining('mar'),
  ]);
});

test.each(['textfield:Search= [focused]', 'textarea:Text=Dear all [focused]'])(
  'typing that a lock screen took from %s is left out',
  (field) => {
    expect(shown(program(field), keys('hunter2'), program(field))).toEqual([
      expect.stringContaining('may be a password'),
    ]);
  },
);

test.each([
  [['ab', 'Backspace', 'c'], '', 0, 0, 'ac'],
  [['new'], 'old.txt', 0, 3, 'new.txt'],
  [['Home', 'Delete', 'x', 'End', '!'], 'abc', 3, 3, 'xbc!'],
  [['Backspace'], 'abc', 0, 3, ''],
])('the keys %j on %j with %i to %i selected leave %j', (pressed, text, from, to, left) => {
  expect(afterKeys(keys(...pressed), text, from, to)).toBe(left);
});

test.each([
  ['a letter is the whole word', 'the budjet is low', 'the budget is low', 'g', 'set the text “budjet” to budget'],
  ['the end', 'one', 'one\ntwo', '\ntwo', 'type “ ↵ two” at the end of Text'],
  ['the middle', 'one\nthree', 'one\ntwo\nthree', '\ntwo', 'type “ ↵ two” at the end of the text “one”'],
])('an edit goes by words: %s', (_case, was, now, typed, words) => {
  expect(editOf({ was, now, typed, isPlaced: true }, 'Text').map(stepInWords)).toEqual([words]);
});

test('of words that stand twice, it is the ones that were changed', () => {
  expect(editOf({ was: 'tea and tea', now: 'tea and jam', typed: 'jam', isPlaced: true })).toEqual([
    { do: 'set', on: { text: 'tea', pick: 2 }, value: 'jam' },
  ]);
});
