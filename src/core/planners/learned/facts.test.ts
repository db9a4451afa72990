/** What the planner works out from the screen, with the real reader and ranker, on pretended programs. */
import { afterAll, describe, expect, test } from 'vitest';
import { LocalEncoder } from '../../../host/encoder.ts';
import { page, playOut, showing, situationOn } from '../../run/play.fixture.ts';
import { planByLearning } from './planner.ts';

const encoder = new LocalEncoder();
afterAll(() => encoder.close());
const knowledge = { language: () => encoder.language(), howTos: [] };

const APP = { app: 'Editor' };
const menu = (path: string, ...labels: string[]) =>
  page(
    labels.map((label) => `menuitem:${label} [in-closed-menu, chrome]`),
    APP,
  ).items.map((item) => ({ ...item, id: `${path} ${item.id}`, groups: path.split(' > ') }));
const dialog = (title: string, ...items: string[]) =>
  page([page(items, APP).items.map((item) => ({ ...item, dialog: title }))], APP);
const MENUS = [
  menu('File', 'Save', 'Save As…', 'Print…', 'Delete'),
  menu('Edit', 'Undo', 'Select All', 'Sort Lines', 'To Upper Case'),
  menu('Format', 'Bold', 'Italic'),
  menu('Insert', 'Date and Time…'),
];
const NOTES = 'textarea:Notes=Ferry leaves from Dover\nTickets cost 14 euros\nBring a raincoat\nBack in Dover by nine';
const editor = (...items) => page([...MENUS, ...items], APP);
const planned = (goal: string, screen) =>
  planByLearning({ situation: situationOn(screen, goal), rest: [], byModel: 0 }, knowledge);
const stepsFor = async (goal: string, screen = editor(NOTES)) => (await planned(goal, screen)).plan.steps;
const SAVE = { do: 'command', value: 'File > Save' };

describe('a text that the document has gives way to one that it lacks', () => {
  test('everywhere', async () =>
    expect(await stepsFor('change Dover to Calais everywhere, then save')).toEqual([
      { do: 'set', on: { text: 'Dover', pick: 'all' }, value: 'Calais' },
      SAVE,
    ]));

  test.each(['they are 16 euros now, not 14. fix and save', 'they are "16 euros" now, not 14. fix and save'])(
    'with its unit said once: %s',
    async (goal) => {
      const [{ on, value }, ...rest] = await stepsFor(goal);
      expect(['Tickets cost 14 euros'.replace(on.text, value), rest]).toEqual(['Tickets cost 16 euros', [SAVE]]);
    },
  );

  test('or a figure to the only one with the same word', async () =>
    expect(await stepsFor('it should be 16 euros now')).toEqual([
      { do: 'set', on: { text: '14 euros' }, value: '16 euros' },
    ]));

  test('for each of two pairs', async () =>
    expect(await stepsFor('change raincoat to jumper and Tickets to Seats')).toEqual([
      { do: 'set', on: { text: 'raincoat' }, value: 'jumper' },
      { do: 'set', on: { text: 'Tickets' }, value: 'Seats' },
    ]));

  test('but not to a value that is only of it', async () => {
    const steps = await stepsFor('change the font of Dover to Arial');
    expect(steps ?? []).not.toContainEqual(expect.objectContaining({ do: 'set', value: 'Arial' }));
  });
});

test("a line is taken out by the keys, and not by the program's Delete", async () => {
  expect(await stepsFor('delete the raincoat line')).toEqual([
    { do: 'select', on: { text: 'Bring a raincoat' } },
    { do: 'key', value: 'Delete' },
    { do: 'key', value: 'Backspace' },
  ]);
});

test.each([
  ['put all the text in capital letters', 'Edit > To Upper Case'],
  ['sort the lines alphabetically', 'Edit > Sort Lines'],
])('all is selected first for: %s', async (goal, value) => {
  expect(await stepsFor(goal)).toEqual([
    { do: 'command', value: 'Select All' },
    { do: 'command', value },
  ]);
});

test('a trailing phrase is no order of its own', async () => {
  expect(await stepsFor('print this, for the office')).toEqual([{ do: 'command', value: 'File > Print' }]);
});

test('an order that is given twice is made twice', async () => {
  expect(await stepsFor('undo and then undo')).toHaveLength(2);
});

test('another open document is gone to first', async () => {
  const screen = editor('tab:route.txt [selected]', 'tab:menu.txt', NOTES);
  expect(await stepsFor('sort the lines of the menu', screen)).toEqual([
    { do: 'press', on: { name: 'menu.txt', role: 'tab' } },
  ]);
});

test('a slide that is named by its heading is turned to', async () => {
  const deck = (at: number, heading: string) =>
    page(
      [
        menu('Slide', 'New Slide', 'Duplicate Slide', 'Delete Slide'),
        ...[1, 2, 3].map((number) => `listitem:Slide ${number}${number === at ? ' [selected]' : ''}`),
        `textarea:=${heading}`,
      ],
      APP,
    );
  const reactions = {
    'select Slide 2': deck(2, 'Agenda'),
    'select Slide 3': deck(3, 'Outlook'),
    'press Duplicate Slide': showing('listitem:Slide 4'),
    'press Delete Slide': showing('text:2 slides'),
  };
  const played = (goal: string) => playOut(goal, deck(1, 'Welcome'), reactions, { knowledge });
  expect((await played('make a second copy of the Outlook slide')).log).toEqual([
    'select Slide 2',
    'select Slide 3',
    'press Duplicate Slide',
    'done',
  ]);
  expect((await played('get rid of the Pricing slide')).log).toEqual(['select Slide 2', 'select Slide 3', 'none']);
  for (const goal of ['delete the second to last slide', 'delete the slide after the Welcome slide'])
    expect((await played(goal)).log).toEqual(['none']);
});

test('a file chooser is taken to the folder that is named, and no field gets its name', async () => {
  const archive = page([menu('Archive', 'Extract…', 'Properties')], APP);
  const chooser = dialog('Extract', 'listitem:Home', 'listitem:Desktop', 'textfield:Files', 'button:Extract');
  const reactions = {
    'press Extract…': chooser,
    'press Desktop': dialog('Extract', 'listitem:Home', 'listitem:Desktop [selected]', 'button:Extract'),
    'press Extract': archive,
  };
  const { log } = await playOut('unpack it all onto my Desktop', archive, reactions, { knowledge });
  expect(log).toEqual(['press Extract…', 'press Desktop', 'press Extract', 'done']);
});

test("a command's name may begin in its submenu", async () => {
  const files = page([menu('File > Create New', 'Folder…'), menu('Tools', 'Open Current Folder in Terminal')], APP);
  expect(await stepsFor('I need a new folder called Taxes', files)).toEqual([
    { do: 'command', value: 'File > Create New > Folder' },
  ]);
});

describe('nothing is lost', () => {
  const files = (...commands: string[]) => page([menu('Edit', ...commands), 'listitem:a.txt [selected]'], APP);

  test.each(['there is a rude remark in the comments, get rid of it', 'I am so fed up with all that, get rid of it'])(
    'by deleting what happens to be selected: %s',
    async (goal) => {
      const { log } = await playOut(goal, files('Delete', 'Copy'), { 'press Delete': page([], APP) }, { knowledge });
      expect(log).not.toContain('press Delete');
    },
  );

  test('for good, unless that is said', async () => {
    const screen = files('Delete Permanently', 'Copy');
    expect(JSON.stringify(await stepsFor('throw a.txt away', screen)) ?? '').not.toContain('Permanently');
    expect(JSON.stringify(await stepsFor('delete a.txt permanently', screen))).toContain('Permanently');
  });

  test('by a question', async () => {
    expect(JSON.stringify((await planned('which day is it on?', editor(NOTES))).plan)).not.toContain('Insert');
  });
});

test.each([
  'delete everything after raincoat',
  'delete the comma after Tickets',
  'delete the second Dover',
  'delete the last line with Ferry',
  'delete the line above Bring a raincoat',
  'change the first Dover to Calais',
  'change Dover to Calais, but keep the last one',
  'replace 16 with 14',
  'change the deposit to 50 euros',
  'change the Tickets line to size 18',
  'add "blue" before the word raincoat',
  'insert photo.png',
  'add a bookmark called Intro',
  'Dover is correct now, Calais was wrong',
  'add "Pack lunch" before the last line',
  'add "hi" at the end of the first line',
  'my brother deleted the raincoat line last week',
  'Delete the raincoat line is not permitted, so you must not do.',
  'how one does to delete the raincoat line?',
])('no edit is guessed at for: %s', async (goal) => {
  const { plan, confidence } = await planned(goal, editor(NOTES));
  expect(confidence < 0.4 ? [] : (plan.steps ?? [])).toEqual([]);
});

test('a quoted line is not taken for one that is like it', async () => {
  const { plan } = await planned('take out the "Bring a warm raincoat" line', editor(NOTES));
  expect(JSON.stringify(plan)).not.toContain('Bring a raincoat');
});

test('a word is taken out without its line', async () => {
  expect(await stepsFor('delete the word raincoat')).toEqual([
    { do: 'select', on: { text: 'raincoat' } },
    { do: 'key', value: 'Delete' },
  ]);
});

test.each(['put the selected text in all caps', 'make all of the selection bold'])(
  "the user's selection is kept for: %s",
  async (goal) => expect(JSON.stringify(await stepsFor(goal))).not.toContain('Select All'),
);

test('a word in passing does not turn to another document', async () => {
  const screen = editor('tab:route.txt [selected]', 'tab:menu.txt', NOTES);
  expect(await stepsFor('print this from the File menu', screen)).toEqual([{ do: 'command', value: 'File > Print' }]);
});

test('a trailing phrase that has a command of its own is not dropped unsaid', async () => {
  const { plan, doubts } = await planned('make the word raincoat bold, with italics', editor(NOTES));
  expect(JSON.stringify([plan.steps, doubts])).toMatch(/italic/i);
});

test('confidence falls for a thing that is not there, and for a value that nothing takes', async () => {
  const confidenceOf = async (goal: string) => (await planned(goal, editor(NOTES))).confidence;
  const plain = await confidenceOf('make the word raincoat bold');
  expect(plain).toBeGreaterThan(0.8);
  expect(await confidenceOf('make the word Zanzibar bold')).toBeLessThan(plain - 0.2);
  expect(await confidenceOf('make the word raincoat bold for Ottoline, 12 Marsh Lane')).toBeLessThan(plain - 0.2);
});
