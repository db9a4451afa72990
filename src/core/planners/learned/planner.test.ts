/** The real reader, ranker, executor and verifier, on pretended programs. */
import { afterAll, describe, expect, test } from 'vitest';
import { LocalEncoder } from '../../../host/encoder.ts';
import { HowTos } from '../../knowledge/how-to.ts';
import { page, playOut, showing, situationOn } from '../../run/play.fixture.ts';
import { planByLearning, read } from './planner.ts';
import { folderOf, valueFor } from './values.ts';

const encoder = new LocalEncoder();
afterAll(() => encoder.close());

const APP = { app: 'Editor' };
const menu = (name: string, ...labels: string[]) =>
  page(
    labels.map((label) => `menuitem:${label} [in-closed-menu, chrome]`),
    APP,
  ).items.map((item) => ({ ...item, groups: [name] }));
const MENUS = [
  menu('File', 'Save', 'Save As…', 'Print…'),
  menu('View', 'Zoom In', 'Zoom Out'),
  menu('Edit', 'Undo', 'Redo', 'Rename…'),
];
const editor = (...items) => page([...MENUS, ...items], APP);
const dialog = (title: string, ...items: string[]) => ({
  ...page(
    page(items, APP).items.map((item) => [{ ...item, dialog: title }]),
    APP,
  ),
});
const knowing = (...sets) => ({ language: () => encoder.language(), howTos: sets.map((set) => HowTos.parse(set)) });
const planned = (goal: string, screen, ...sets) =>
  planByLearning({ situation: situationOn(screen, goal), rest: [], byModel: 0 }, knowing(...sets));

describe('a command by other words', () => {
  test.each([
    ['everything is too tiny, magnify it', 'View > Zoom In'],
    ['I need this on paper', 'File > Print'],
    ['take back my last change', 'Edit > Undo'],
  ])('%s', async (goal, value) => {
    expect((await planned(goal, editor())).plan.steps).toEqual([{ do: 'command', value }]);
  });

  test('is not made up where the program has none', async () => {
    expect((await planned('book me a flight to Lisbon', editor())).plan.cannot).toContain('book me a flight');
  });

  test.each(['should I print this?', 'print it when the download has finished', 'if it is Friday, print this'])(
    'is not given for: %s',
    async (goal) => expect(await planned(goal, editor())).toBeNull(),
  );
});

test('a thing is selected, and a value goes into the dialog that comes up, which is confirmed', async () => {
  const files = editor('listitem:draft.txt', 'listitem:plan.txt');
  const reactions = {
    'select plan.txt': showing('text:1 selected'),
    'press Rename…': dialog('Rename', 'textfield:Name=plan.txt [focused]', 'button:Cancel', 'button:OK'),
    'press OK': editor('listitem:draft.txt', 'listitem:budget.txt'),
  };
  const { log } = await playOut('give plan.txt the name budget instead please', files, reactions, {
    knowledge: knowing(),
  });
  expect(log).toEqual(['select plan.txt', 'press Rename…', 'type Name = budget.txt', 'press OK', 'done']);
});

describe("a user's how-to", () => {
  const stamp = {
    apps: ['Editor'],
    howTos: [
      {
        name: 'Watermark',
        say: [
          'stamp [value=Text: DRAFT] across every page',
          'add a watermark saying [value=Text: copy]',
          'put [value=Text: secret] faintly behind the text',
        ],
        slots: { Text: { is: 'text', example: 'X' }, Angle: { is: 'number', example: '5', optional: true } },
        plan: {
          steps: [
            { do: 'press', on: 'Stamp' },
            { do: 'set', on: 'Words', value: { from: 'Text' } },
            { do: 'set', on: 'Tilt', value: { from: 'Angle' } },
          ],
        },
      },
    ],
  };
  const GOAL = 'add a watermark that says Not for sale, then save';

  test('gets its slots from the goal, and leaves out what is optional', async () => {
    expect((await planned(GOAL, editor(), stamp)).plan.steps).toEqual([
      { do: 'press', on: 'Stamp' },
      { do: 'set', on: 'Words', value: 'Not for sale' },
      { do: 'command', value: 'File > Save' },
    ]);
  });

  test('is not offered in another program', async () => {
    const { plan } = await planned(GOAL, editor(), { ...stamp, apps: ['Paint'] });
    expect(JSON.stringify(plan)).not.toContain('Stamp');
  });
});

test('what is quoted is one value, whatever it says', async () => {
  const { wishes } = await read('type "save it and then delete everything" at the end', await encoder.language());
  expect(wishes.map(({ spans }) => spans[0].text)).toEqual(['save it and then delete everything']);
});

test.each([
  ['three', { is: 'number' }, '3'],
  ['1,200 px', { is: 'number' }, '1200'],
  ['wide', { is: 'number' }, undefined],
  ['tomorrow', { is: 'date', form: 'MM/DD/YY' }, '03/11/31'],
  ['4:05pm', { is: 'time', form: 'h:mm A' }, '4:05 PM'],
  ['notes', { is: 'file', form: '.pdf' }, 'notes.pdf'],
  ['notes.odt', { is: 'file', form: '.pdf' }, 'notes.odt'],
])('%s as %j is %s', (text, slot, value) => expect(valueFor(text, slot, situationOn(editor(), ''))).toBe(value));

test.each([
  ['documents', '~/Documents'],
  ['Pictures/2030', '~/Pictures/2030'],
  ['/srv/share/', '/srv/share'],
  ['Holiday', undefined],
])('the folder %s is %s', (text, path) => expect(folderOf(text)).toBe(path));

describe('what it leaves alone', () => {
  const files = page(
    [menu('Edit', 'Move to Trash', 'Select All', 'Copy'), 'listitem:a.pdf', 'listitem:notes.txt'],
    APP,
  );

  test.each(['trash all files except notes.txt', 'trash all the pdfs'])('is not swept up by: %s', async (goal) => {
    expect(JSON.stringify((await planned(goal, files))?.plan ?? null)).not.toContain('Select All');
  });

  test("a dialog of the user's own is not confirmed", async () => {
    const print = dialog('Print', 'checkbox:Collate', 'button:Cancel', 'button:Print');
    expect((await planned('tick Collate', print)).agenda.form).toBeUndefined();
  });

  test('a name with a number in it is entered whole, over a number', async () => {
    const reactions = {
      'select 2023': showing('text:1 selected'),
      'press Rename…': dialog('Rename', 'textfield:Name=2023 [focused]', 'button:OK'),
      'press OK': editor('listitem:Taxes 2023'),
    };
    const goal = 'give the "2023" folder the name "Taxes 2023" instead please';
    const { log } = await playOut(goal, editor('listitem:2023'), reactions, { knowledge: knowing() });
    expect(log).toContain('type Name = Taxes 2023');
  });

  test.each([{ cannot: 'No.' }, { steps: [{ do: 'press', on: 'Go' }], never: ['Stop'] }])(
    'a how-to of %j is refused',
    (plan) => {
      expect(HowTos.safeParse({ howTos: [{ name: 'Go', say: ['go'], plan }] }).success).toBe(false);
    },
  );
});

test('a dialog that is slow to go after its button is waited for', async () => {
  const reactions = {
    'select plan.txt': showing('text:1 selected'),
    'press Rename…': dialog('Rename', 'textfield:Name=plan.txt [focused]', 'button:Cancel', 'button:OK'),
    'press OK': dialog('Rename', 'text:Working', 'button:Cancel'),
    wait: editor('listitem:budget.txt'),
  };
  const goal = 'give plan.txt the name budget instead please';
  const { log } = await playOut(goal, editor('listitem:plan.txt'), reactions, { knowledge: knowing() });
  expect(log.slice(-2)).toEqual(['press OK', 'done']);
});
