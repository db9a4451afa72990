import { expect, test } from 'vitest';
import { brief, button, entry, frame, itemsOf, page, text, ui } from '../app.fixture.ts';

const cell = (words: string, column: number, row: number, role = 'table cell') =>
  ui(role, words, [column * 100, row * 20, 100, 20], text(words, column * 100, row * 20));

const table = (headRole: string, rows: string[][]) =>
  ui(
    'table',
    '',
    [0, 0, 300, rows.length * 20],
    ...rows.map((cells, row) =>
      ui(
        'table row',
        '',
        [0, row * 20, 300, 20],
        ...cells.map((words, column) => cell(words, column, row, row === 0 ? headRole : undefined)),
      ),
    ),
  );

const INVOICES = [
  ['Customer', 'Due', 'Sum'],
  ['Acme', '2031-03-19', '$5'],
  ['Globex', '2031-03-01', '$7'],
];

const card = (name: string, y: number) => [
  ui('heading', name, [0, y, 200, 20], { tag: 'h3' }, text(name, 0, y)),
  ui('section', '', [0, y + 20, 200, 20], { tag: 'div' }, text('$5', 0, y + 20)),
  button('Buy', 0, y + 40),
  button('Keep', 100, y + 40),
];

test.each(['column header', 'table cell'])(
  'a cell knows its row, column and facts under a first row of %ss',
  async (role) => {
    const items = await itemsOf(page(table(role, INVOICES)));
    expect(items.find(({ label }) => label === '2031-03-01')).toMatchObject({
      row: { index: 1, count: 2, text: 'Globex | 2031-03-01 | $7' },
      column: 'Due',
      facts: { date: { relative: '9 days ago (past)' } },
    });
  },
);

test('a first row with figures in it is no header', async () => {
  const items = await itemsOf(page(table('table cell', [...INVOICES.slice(1), ['Initech', 'soon', '$1']])));
  expect(items[0]).toMatchObject({ role: 'cell', row: { index: 0, count: 3 } });
});

test("a toolkit's cells, which have no rows, are put in rows by their places", async () => {
  const cells = INVOICES.flatMap((words, row) =>
    words.map((name, column) =>
      ui(row === 0 ? 'table column header' : 'table cell', name, [column * 100, row * 20, 100, 20]),
    ),
  );
  const items = await itemsOf(frame(ui('table', '', [0, 0, 300, 60], ...cells)));
  expect(items.at(-1)).toMatchObject({
    label: '$7',
    column: 'Sum',
    row: { index: 1, text: 'Globex | 2031-03-01 | $7' },
  });
});

test('cards whose boxes the browser left out are still rows', async () => {
  const items = await itemsOf(page(...card('Kettle', 0), ...card('Toaster', 80), ...card('Whisk', 160)));
  const rows = items.filter(({ label }) => label === 'Buy').map(({ row }) => [row.index, row.text]);
  expect(rows).toEqual(['Kettle', 'Toaster', 'Whisk'].map((name, index) => [index, `${name} | $5 | Buy | Keep`]));
});

test('a card that the edge of the view cuts short is a row too', async () => {
  const last = card('Whisk', 560);
  for (const part of last.slice(2)) part.states = [];
  const items = await itemsOf(page(...card('Kettle', 400), ...card('Toaster', 480), ...last));
  expect(items.at(-1).row).toMatchObject({ index: 2, text: 'Whisk | $5' });
});

const box = (y: number, extras: object, ...parts) => ui('section', '', [0, y, 200, 60], extras, ...parts);
const rowsOf = async (root, label: string) =>
  (await itemsOf(root)).filter((item) => item.label === label).map(({ row }) => row?.text);

test.each([0, 2])('so is a card with a box of its own, cut short at place %i', async (cut) => {
  const posts = ['Mara', 'Owen', 'Ines'].map((name, at) => {
    const y = at * 80;
    const actions = ['Like', 'Reply', 'Share'].map((label, n) => button(label, n * 90, y + 40, { hidden: at === cut }));
    return box(y, { class: 'post' }, text(name, 0, y), text('Today', 0, y + 20), ...actions);
  });
  expect((await rowsOf(page(...posts), 'Today'))[cut]).toMatch(/^\w+ \| Today$/);
});

test('an article that lacks the button of its neighbours does not end their run', async () => {
  const articles = ['Whisk', 'Ladle', 'Sieve'].map((name, at) => {
    const y = at * 80;
    return box(
      y,
      { tag: 'article' },
      text(name, 0, y),
      at === 1 ? text('Sold out', 0, y + 40) : button('Buy', 0, y + 40),
    );
  });
  expect(await rowsOf(page(...articles), 'Buy')).toEqual(['Whisk | Buy', 'Sieve | Buy']);
});

test.each([
  ['above a title belongs to that card', 82, 'Toaster'],
  ['under the buttons stays with them', 62, 'Kettle'],
])('a badge %s', async (_, y, owner) => {
  const items = await itemsOf(
    page(...card('Kettle', 0), text('Sale', 0, y), ...card('Toaster', 100), ...card('Whisk', 200)),
  );
  expect(items.find(({ label }) => label === 'Sale')).toMatchObject({
    row: { text: expect.stringContaining(owner) },
    groups: [owner],
  });
});

test('a row counts the rows that are out of view', async () => {
  const entries = Array.from({ length: 50 }, (_, n) =>
    ui('list item', `Song ${n}`, [0, n * 20, 200, 20], { hidden: n > 4 }),
  );
  const items = await itemsOf(frame(ui('list', '', [0, 0, 200, 100], ...entries)));
  expect(items.map(({ row }) => row.count)).toEqual([50, 50, 50, 50, 50]);
});

test('a form, and a table that only lays a page out, have no rows', async () => {
  const fields = Array.from({ length: 14 }, (_, n) => entry(`Field ${n}`, 0, n * 30));
  const whole = [0, 0, 900, 600];
  const layout = ui(
    'table',
    '',
    whole,
    ui('table row', '', whole, ui('table cell', '', whole, ui('form', '', whole, ...fields))),
  );
  expect((await itemsOf(page(layout))).map(({ row }) => row)).toEqual(fields.map(() => undefined));
});

test("a sheet's empty cells are left out, but for those that border on what is filled", async () => {
  const cells = [0, 1, 2, 3].flatMap((row) =>
    [...'ABCD'].map((letter, column) =>
      ui('table cell', `${letter}${row + 1}`, [column * 60, row * 20, 60, 20], {
        states: ['editable'],
        value: row + column === 0 ? 'Total' : '',
        attributes: { row: String(row), column: String(column) },
      }),
    ),
  );
  expect(brief(await itemsOf(frame(ui('table', '', [0, 0, 240, 80], ...cells))))).toEqual([
    'cell A1',
    'cell B1',
    'cell A2',
    'cell B2',
  ]);
});

test('icons that a toolkit lays out in a table are each a row of their own', async () => {
  const tiles = ['cat.jpg', 'dog.jpg'].map((name, at) => ui('table cell', name, [at * 110, 0, 100, 90]));
  expect(await itemsOf(frame(ui('table', '', [0, 0, 500, 400], ...tiles)))).toMatchObject([
    { role: 'listitem', row: { index: 0, text: 'cat.jpg' } },
    { role: 'listitem', row: { index: 1, text: 'dog.jpg' } },
  ]);
});

test("a toolkit's dropdown has the value that it shows, whatever is marked in its list", async () => {
  const options = [ui('list item', 'Never', null, { states: ['selected'] }), ui('list item', 'Always', null)];
  const dropdown = ui('combo box', 'Always', [0, 0, 200, 24], ui('list', '', null, ...options));
  expect(await itemsOf(frame(dropdown))).toMatchObject([{ role: 'combobox', value: 'Always' }]);
});
