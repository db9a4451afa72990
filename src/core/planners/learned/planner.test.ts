/** The real reader, ranker, executor and verifier, on pretended programs. */
import { afterAll, describe, expect, test } from 'vitest';
import { LocalEncoder } from '../../../host/encoder.ts';
import { HowTos } from '../../knowledge/how-to.ts';
import { page, playOut, showing, situationOn, table } from '../../run/play.fixture.ts';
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

  test.each([
    'should I print this?',
    'neither of the pages is to be printed',
    'print it - nah, paper is dear',
    'print it if it says Approved, then zoom in',
    'if it says Approved, zoom in and print it',
    'magnify it but only when Bo agrees',
    'print it after Bo signs',
    'it goes to the printer as soon as Bo has signed',
    'see whether Bo signed, and print it in that case',
    'print it, except on Sundays',
    'dont u go and print this',
    'print this if you think that it looks good enough for the board',
  ])('is not given for: %s', async (goal) =>
    expect((await planned(goal, editor())).plan).toEqual({
      cannot: expect.any(String),
      unread: [expect.any(String)],
    }),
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

  test('is not offered in a namesake that lacks its control', async () => {
    const stepsWith = async (has) => JSON.stringify((await planned(GOAL, editor(), { ...stamp, has })).plan);
    expect(await stepsWith('Zoom In')).toContain('Stamp');
    expect(await stepsWith('Ruler')).not.toContain('Stamp');
  });

  test.each(['table, 3 columns 4 rows', 'table, 4 rows 3 columns'])(
    'gets each number by its word in: %s',
    async (goal) => {
      const slots = { Rows: { is: 'number', example: '1' }, Columns: { is: 'number', example: '1' } };
      const steps = Object.keys(slots).map((on) => ({ do: 'set', on, value: { from: on } }));
      const set = {
        apps: ['Editor'],
        howTos: [{ name: 'Insert Table', say: ['insert a table'], slots, plan: { steps } }],
      };
      expect((await planned(goal, editor(), set)).plan.steps.map(({ value }) => value)).toEqual(['4', '3']);
    },
  );

  test('is not offered in another program', async () => {
    const { plan } = await planned(GOAL, editor(), { ...stamp, apps: ['Paint'] });
    expect(JSON.stringify(plan)).not.toContain('Stamp');
  });
});

test('what is quoted is one value, whatever it says', async () => {
  const { wishes } = await read('type "save it and then delete everything" at the end', await encoder.language());
  expect(wishes.map(({ spans }) => spans[0].text)).toEqual(['save it and then delete everything']);
});

test('a quotation mark is no value', async () => {
  const { wishes } = await read('add "hello there" at the end and save', await encoder.language());
  expect(wishes.flatMap(({ spans }) => spans.filter(({ is }) => is === 'value').map(({ text }) => text))).toEqual([
    'hello there',
  ]);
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

test('a name is kept for the dialog that asks for it, after one that does not', async () => {
  const reactions = {
    'press Save As…': dialog('Which part', 'text:All of it will be kept', 'button:Cancel', 'button:OK'),
    'press OK': dialog('Save As', 'textfield:Name [focused]', 'button:Cancel', 'button:Save'),
    'press Save': editor('text:Saved'),
  };
  const { log } = await playOut('could I have this stored as rota.txt', editor(), reactions, { knowledge: knowing() });
  expect(log.slice(0, 4)).toEqual(['press Save As…', 'press OK', 'type Name = rota.txt', 'press Save']);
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

const played = (goal: string, screen, reactions = {}, more = {}) =>
  playOut(goal, screen, reactions, { knowledge: knowing(), ...more });
const STOCK = table(
  ['Item', 'Price', 'Supplier'],
  [
    ['Lamp', '$30.00', 'Nordic'],
    ['Pen', '$4.50', 'Inkwell'],
    ['Desk', '$210.00', 'Nordic'],
  ],
  ['button:Archive'],
);

describe('a question is answered', () => {
  test.each([
    ['from a row', 'who is the supplier of the Pen?', [STOCK], 'Inkwell'],
    ['by counting', 'how many items are from Nordic?', [STOCK], '2'],
    ['after a caption', 'who is the author of this?', ['text:Author: Ines Roth', 'text:Pages: 12'], 'Ines Roth'],
    [
      'with a line',
      'when does the pool close?',
      ['textarea:Notes=Bring a towel and some goggles\nThe pool closes at 9 on weekdays'],
      'The pool closes at 9 on weekdays',
    ],
  ])('%s', async (_how, goal, items, answer) => {
    const { last } = await playOut((await planned(goal, editor(...items))).plan, editor(...items));
    expect(last.options[0].choice.answer).toBe(answer);
  });

  test('by nothing where nothing tells', async () => {
    expect((await planned('what is the wifi password?', editor(STOCK))).plan.cannot).toBeDefined();
  });
});

test.each([
  ['archive the cheapest item', { pick: { least: 'Price' } }],
  ['archive all items over $20', { pick: 'all', where: [{ column: 'Price', above: '$20' }] }],
  ['archive all items except the Desk', { pick: 'all', except: [{ in: 'Desk' }] }],
])('rows are left to the executor to pick for: %s', async (goal, keys) => {
  expect((await planned(goal, editor(STOCK))).plan.steps).toEqual([{ do: 'press', on: { name: 'Archive', ...keys } }]);
});

test("a value goes under its column, in the thing's row", async () => {
  const { plan } = await planned('set the price of the Pen to 5.25', editor(STOCK));
  expect(plan.steps).toEqual([{ do: 'set', on: { column: 'Price', in: 'Pen' }, value: '5.25' }]);
});

test.each([
  ['Approved', ['press Print…', 'done']],
  ['Draft', ['done']],
])('a condition is kept where the screen says %s', async (status, log) => {
  const reactions = { 'press Print…': showing('text:Printed') };
  const steps = (await planned('if it says Approved, print it', editor(`text:${status}`))).plan.steps;
  expect(steps[0].if).toEqual([{ on: { text: 'Approved' }, is: 'present' }]);
  expect((await playOut({ steps }, editor(`text:${status}`), reactions)).log).toEqual(log);
});

test('a condition does not hold on its own denial', async () => {
  const { plan } = await planned('if it says Approved, print it', editor('text:Not Approved'));
  expect(JSON.stringify(plan)).not.toContain('Print');
});

test('what an order is to come after is waited for', async () => {
  expect((await planned('once it says Finished, print it', editor())).plan.steps).toEqual([
    { do: 'wait', expect: [{ on: { text: 'Finished' }, is: 'present' }] },
    { do: 'command', value: 'File > Print' },
  ]);
});

test('several things are not all given one name', async () => {
  const slots = { File: { is: 'item', example: 'a' }, Name: { is: 'text', example: 'b' } };
  const say = [
    'rename [thing=File: a.txt] to [value=Name: b.txt]',
    'rename the [thing=File: photos] to [value=Name: trip]',
  ];
  const steps = [
    { do: 'select', on: { from: 'File' } },
    { do: 'set', on: 'Name', value: { from: 'Name' } },
  ];
  const set = { apps: ['Editor'], howTos: [{ name: 'Rename', say, slots, plan: { steps } }] };
  const { plan } = await planned(
    'rename the invoices to bills',
    editor('listitem:invoice-1.pdf', 'listitem:invoice-2.pdf'),
    set,
  );
  expect(plan.cannot).toContain('one name');
});

describe('when it is unsure', () => {
  const [goal, floor] = ['adjust the zoom a bit', 0.95];
  const reactions = { 'press Zoom In': showing('text:150%'), 'press Zoom Out': showing('text:50%') };

  test('it offers its best plans in words, and moves nothing', async () => {
    const { log, last } = await played(goal, editor(), reactions, { floor });
    expect(log).toEqual(['ask']);
    const texts = last.options[0].choice.among.map(({ text }) => text);
    expect(texts.slice(0, 2).toSorted()).toEqual([
      expect.stringContaining('Zoom In'),
      expect.stringContaining('Zoom Out'),
    ]);
  });

  test('it follows the one that is picked', async () => {
    const { among } = (await played(goal, editor(), reactions, { floor })).last.options[0].choice;
    const { log } = await played(goal, editor(), reactions, { floor, replies: ['2'] });
    expect(log).toEqual([`press ${/Zoom \w+/.exec(among[1].text)}`, 'done']);
  });
});

test('with no plan it moves nothing, and says what would help', async () => {
  const { log, last } = await played('book me a flight to Lisbon for the spring', editor());
  expect([log, last.reason]).toEqual([['none'], expect.stringContaining('set up a model')]);
});
