import { expect, test } from 'vitest';
import { brief, button, entry, frame, itemsOf, page, text, ui } from '../app.fixture.ts';

const label = (words: string, x: number, y: number) => ui('label', words, [x, y, 7 * words.length, 16]);
const tickBox = (x: number, y: number) => ui('check box', '', [x, y, 14, 14]);
const listed = async (root) => brief(await itemsOf(root));

test('a label relation names a field wherever it lies, and is not listed again', async () => {
  const name = label('Full name:', 600, 400);
  expect(await listed(frame(name, entry('', 0, 0, { labelledBy: [name.handle] })))).toEqual(['textfield Full name']);
});

test.each([
  ['before', [text('City', 0, 2), entry('', 100, 0)], 'textfield City'],
  ['above', [text('City', 0, 0), entry('', 0, 20)], 'textfield City'],
  ['floating inside', [entry('', 0, 0), text('City', 6, 1)], 'textfield City'],
  ['after a tick box', [tickBox(0, 0), text('Agree', 20, 0)], 'checkbox Agree'],
  ['to the right, in Arabic', [text('الاسم:', 170, 2), entry('', 0, 0)], 'textfield الاسم'],
  ['at the far end of the line', [text('Dark mode', 0, 0), tickBox(800, 0)], 'checkbox Dark mode'],
])('the text %s is the label', async (_, widgets, expected) => {
  expect(await listed(page(...widgets))).toEqual([expected]);
});

test('each field takes its own label, also where the labels are underneath', async () => {
  const form = page(entry('', 0, 0), text('First', 0, 22), entry('', 0, 50), text('Last', 0, 72));
  expect(await listed(form)).toEqual(['textfield First', 'textfield Last']);
});

test("a setting's title is its label, and the note under it stays text", async () => {
  const words = ui(
    'section',
    '',
    [0, 0, 200, 40],
    ui('section', '', [0, 0, 200, 16], text('Backups', 0, 0)),
    text('Once a day', 0, 20),
  );
  expect(await listed(page(words, tickBox(800, 12)))).toEqual(['text Once a day', 'checkbox Backups']);
});

test.each(['Warning: you are using the root account. You may harm your system.', 'File changed on disk'])(
  "an info bar's '%s' does not label the text area under it",
  async (message) => {
    const bar = ui('info bar', '', [0, 0, 900, 30], label(message, 4, 8), button('Reload', 700, 4));
    const [area] = (
      await itemsOf(frame(bar, ui('text', '', [0, 30, 900, 500], { states: ['editable', 'multiline'] })))
    ).slice(-1);
    expect(area).toMatchObject({ role: 'textarea', label: '' });
  },
);

test.each([
  ['where its text begins is its label', 6, ['textarea Draft']],
  ['at its foot is a notice', 470, ['textarea', 'text Draft']],
])('text that lies over a text area %s', async (_, y, expected) => {
  const area = ui('text', '', [0, 0, 900, 500], { states: ['editable', 'multiline'] });
  expect(await listed(frame(area, label('Draft', 6, y)))).toEqual(expected);
});

test('a sentence beside a field is not its label', async () => {
  const form = page(text('We never share it.', 0, 0), entry('', 0, 20));
  expect(await listed(form)).toEqual(['text We never share it.', 'textfield']);
});

test('a placeholder that is an example gives way to the text beside it', async () => {
  const [field] = await itemsOf(page(text('Email', 0, 2), entry('you@example.org', 60, 0)));
  expect(field).toMatchObject({ label: 'Email', hints: ['you@example.org'] });
});

test('an icon is named by its tooltip, and else hinted at by its markup', async () => {
  const items = await itemsOf(
    page(button('', 0, 0, { description: 'Print' }), button('', 0, 40, { class: 'btn icon-trash px-4' })),
  );
  expect(items).toMatchObject([{ label: 'Print' }, { label: '', hints: ['trash'] }]);
});

test('a styled switch is found through its label, with the state of the tick box that it hides', async () => {
  const real = ui('check box', '', [800, 12, 32, 4], { hidden: true, states: ['checked'] });
  const styled = ui('label', '', [800, 0, 32, 16], { tag: 'label' }, real, ui('section', '', [800, 0, 32, 16]));
  expect(await itemsOf(page(text('Wi-Fi', 0, 0), styled))).toMatchObject([
    { role: 'checkbox', label: 'Wi-Fi', states: ['checked'], bounds: styled.bounds, handle: real.handle },
  ]);
});

test("a file input's file is its value", async () => {
  const inputs = page(
    button('Logo: No file chosen', 0, 0, { tag: 'input' }),
    button('Photo: me.png', 0, 40, { tag: 'input' }),
  );
  expect(await itemsOf(inputs)).toMatchObject([
    { label: 'Logo', value: '' },
    { label: 'Photo', value: 'me.png' },
  ]);
});
