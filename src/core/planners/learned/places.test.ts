/** Where a job is done, in programs that have no how-tos: with the real reader and ranker, on pretended screens. */
import { afterAll, describe, expect, test } from 'vitest';
import { LocalEncoder } from '../../../host/encoder.ts';
import { page, playOut, showing, situationOn, table } from '../../run/play.fixture.ts';
import { aliasesOf } from './aliases.ts';
import { formulaIn } from './formulas.ts';
import { planByLearning } from './planner.ts';
import { bySides } from './sides.ts';

const encoder = new LocalEncoder();
afterAll(() => encoder.close());

const program = (...items) => page(items, { app: 'Program' });
const menu = (path: string, ...labels: string[]) =>
  program(...labels.map((label) => `menuitem:${label} [in-closed-menu, chrome]`)).items.map((item) => ({
    ...item,
    id: `${path} ${item.id}`,
    groups: path.split(' > '),
  }));
async function stepsFor(goal: string, screen) {
  const request = { situation: situationOn(screen, goal), rest: [], byModel: 0 };
  return (await planByLearning(request, { language: () => encoder.language(), howTos: [] })).plan.steps;
}
const byPath = (value) => [
  { do: 'key', value: 'Mod+l' },
  { do: 'type', value },
  { do: 'key', value: 'Enter', expect: [{ on: { role: 'window' }, contains: value.slice(2) }] },
];

test.each([
  ['put it under the total', 'Rows Below', 1, 0],
  ['put it under the total', 'Rows Above', 0, 1],
  ['one click, not a double one', 'Double Click', 0, 1],
  ['landscape instead of portrait', 'Portrait', 0, 1],
  ['flip it left and right', 'Rotate Left', 0, 0],
])('“%s” and %s: %i for the same side, %i for the other', (wording, label, side, otherSide) =>
  expect(bySides(wording, label)).toEqual({ side, otherSide }),
);

describe("a program's own word for its things", () => {
  const labels = ['Add Card', 'Delete Card', 'Flip Card', 'Next Card', 'Study Card', 'Delete Row'];

  test('is left out of a label, and a rare word is not', () =>
    expect([...aliasesOf(labels, { has: (label) => label === 'Delete' })]).toEqual([['Delete Card', 'Delete']]));

  test('does not hide the command, which is taken from the menu of the thing', async () => {
    const cards = ['listitem:Nouns', 'listitem:Verbs'];
    const reactions = {
      'context-menu Verbs': showing('menuitem:Delete Card', 'menuitem:Flip Card'),
      'press Delete Card': program(menu('Deck', ...labels), 'listitem:Nouns'),
    };
    const { log } = await playOut('get rid of Verbs', program(menu('Deck', ...labels), ...cards), reactions, {
      knowledge: { language: () => encoder.language(), howTos: [] },
    });
    expect(log.slice(0, 2)).toEqual(['context-menu Verbs', 'press Delete Card']);
  });
});

describe('in a file manager', () => {
  const files = program(
    menu('Edit', 'Cut', 'Copy', 'Paste', 'Move to…', 'Copy to…', 'Rename…'),
    menu('File', 'Create Folder…'),
    menu('View', 'Show Hidden'),
    menu('Bookmarks', 'Add Bookmark'),
    'listitem:Taxes',
    'listitem:lease.pdf',
  );

  test('a file is moved to a folder that is not listed', async () =>
    expect(await stepsFor('move lease.pdf to my Downloads folder', files)).toEqual([
      { do: 'command', on: 'lease.pdf', value: 'Cut' },
      ...byPath('~/Downloads'),
      { do: 'command', value: 'Paste', expect: [{ on: 'lease.pdf', is: 'present' }] },
    ]));

  test('a copy gets its name where it has gone', async () =>
    expect(
      (await stepsFor('copy lease.pdf into Taxes as rent.pdf', files)).map(({ on, value }) => value ?? on),
    ).toEqual(['Copy', 'Taxes', 'Paste', 'lease.pdf', 'F2', 'Mod+a', 'rent.pdf', 'Enter']));

  test.each(['rename map.png in Pictures to route.png', 'go to my Pictures folder'])('%s starts there', async (goal) =>
    expect(await stepsFor(goal, files)).toEqual(byPath('~/Pictures')),
  );

  test("a namesake in the folder in front is not taken for another folder's file", async () =>
    expect(await stepsFor('rename lease.pdf in Downloads to rent.pdf', files)).toEqual(byPath('~/Downloads')));

  test.each([
    'move lease.pdf out of Taxes',
    'move lease.pdf to Downloads but keep the original',
    'copy Taxes into lease.pdf',
    'bookmark lease.pdf',
  ])('nothing is cut or opened for: %s', async (goal) =>
    expect(JSON.stringify((await stepsFor(goal, files)) ?? [])).not.toMatch(/Cut|double-press/),
  );

  test('a file for a new folder is taken up before that is made', async () => {
    const steps = await stepsFor('make a folder called Flat inside Taxes and move lease.pdf into it', files);
    expect(steps.map(({ on, value }) => value ?? on).join(', ')).toBe(
      'Cut, Taxes, Mod+Shift+n, Mod+a, Flat, Enter, Flat, Paste',
    );
  });

  test('a folder is opened to be bookmarked', async () =>
    expect((await stepsFor('bookmark the Taxes folder', files))[0]).toEqual({ do: 'double-press', on: 'Taxes' }));
});

describe('among notes', () => {
  const notes = (shown: string, text: string) =>
    program(
      menu('File', 'Save'),
      ...['Chores', 'Ferry times'].map((name) => `treeitem:${name} [${name === shown ? 'selected' : ''}]`),
      `textarea:Note=${text}`,
    );

  test('words are added to the one that is named', async () => {
    const goal = 'write "Sweep the yard" at the end of my Chores note';
    expect(await stepsFor(goal, notes('Ferry times', 'Out at nine'))).toEqual([{ do: 'select', on: 'Chores' }]);
    expect(await stepsFor(goal, notes('Chores', 'Mop'))).toEqual([
      { do: 'type', on: 'Note', at: 'end', value: '\nSweep the yard' },
    ]);
  });

  test.each([
    ['above', 'start', 'Dust\n'],
    ['below', 'end', '\nDust'],
  ])('a line goes %s another', async (side, at, value) =>
    expect(await stepsFor(`add a line "Dust" ${side} "Iron"`, notes('Chores', 'Mop\nIron\nCook'))).toEqual([
      { do: 'type', on: { text: 'Iron', whole: 'line' }, at, value },
    ]),
  );

  test('an answer is looked for in the likeliest', async () =>
    expect(await stepsFor('when does the boat sail?', notes('Chores', 'Mop'))).toEqual([
      { do: 'select', on: 'Ferry times' },
    ]));
});

describe('in a sheet', () => {
  const rows = [
    ['Plant', 'Bed', 'Count'],
    ['Leek', 'North', '12'],
    ['Kale', 'South', '8'],
    ['', '', ''],
  ];
  const cells = rows.flatMap((row, at) =>
    program(...row.map((text, column) => `cell:${'ABC'[column]}${at + 1}=${text}`)).items.map((item, column) => ({
      ...item,
      column: rows[0][column],
    })),
  );
  const sheet = program(menu('Sheet > Insert Rows', 'Rows Above', 'Rows Below'), cells);
  const entered = (steps) =>
    Object.fromEntries(steps.flatMap(({ do: action, on, value }) => (action === 'set' ? [[on.cell, value]] : [])));

  test('a new row goes at the end', async () =>
    expect(entered(await stepsFor('add a row for Chard, South, 5', sheet))).toEqual({
      A4: 'Chard',
      B4: 'South',
      C4: '5',
    }));

  test.each(['add 5 to Kale and 3 to Leek', 'add a row at the top for Chard, South, 5'])(
    'none is added for: %s',
    async (goal) => expect(entered((await stepsFor(goal, sheet)) ?? [])).not.toHaveProperty('A4'),
  );

  test('nor below the last row that has been read', async () =>
    expect(entered((await stepsFor('add a row for Chard, South, 5', program(cells.slice(0, -3)))) ?? [])).toEqual({}));

  test('a column is worked out from another, and filled down', async () =>
    expect(await stepsFor('add a column headed Seeds that is the count times 3', sheet)).toEqual([
      { do: 'set', on: { cell: 'D1' }, value: 'Seeds' },
      { do: 'set', on: { cell: 'D2' }, value: '=C2*3' },
      { do: 'select', on: { cell: 'D2:D3' } },
      { do: 'key', value: 'Mod+d' },
    ]));

  test.each([
    ['sales minus cost', '=B#-C#'],
    ['subtract the cost from sales', '=B#-C#'],
    ['cost divided by sales', '=C#/B#'],
    ['20% of sales', '=20%*B#'],
    ['after Cost, with each cost multiplied by 1.5', '=C#*1.5'],
    ['sales plus 20%', undefined],
    ['sales minus cost times 2', undefined],
    ['3 times 4', undefined],
    ['sales plus 20% of sales', undefined],
    ['5 less than the cost', '=C#-5'],
    ['cost times -1', '=C#*-1'],
  ])('“%s” is %s', (words, formula) => {
    const columns = [
      { name: 'Sales', letter: 'B' },
      { name: 'Cost', letter: 'C' },
    ];
    expect(formulaIn(words, columns)).toBe(formula);
  });

  test('a row goes into room that is made beside the one named', async () => {
    const steps = await stepsFor('add a new row under Leek: Chard, South, 5', sheet);
    expect(steps.slice(0, 2)).toEqual([
      { do: 'select', on: { cell: 'A3' } },
      { do: 'command', value: 'Sheet > Insert Rows > Rows Above' },
    ]);
    expect(entered(steps)).toEqual({ A3: 'Chard', B3: 'South', C3: '5' });
  });
});

test('the part of a program that the goal speaks of is gone to', async () =>
  expect(await stepsFor('add a recipe called Flatbread', program('tab:Pantry [selected]', 'tab:Recipes'))).toEqual([
    { do: 'press', on: { name: 'Recipes', role: 'tab' } },
  ]));

test('words are not entered as an address', async () =>
  expect((await stepsFor('set the email to "Back on Monday"', program('textfield:Email='))) ?? []).not.toContainEqual(
    expect.objectContaining({ do: 'set' }),
  ));

test('a list with a form beside it is edited in the form', async () => {
  const songs = table(
    ['Title', 'Year'],
    [
      ['Low Tide', '2001'],
      ['High Noon', '2004'],
    ],
  );
  expect(await stepsFor('set the year of High Noon to 2009', program(songs, 'textfield:Year=2001'))).toMatchObject([
    { do: 'select', on: 'High Noon' },
    { do: 'set', value: '2009' },
  ]);
});
