import { describe, expect, test } from 'vitest';
import { brief, button, entry, frame, itemsOf, page, snapshotOf, text, ui } from '../app.fixture.ts';

describe('what is listed', () => {
  test('decoration, separators and nameless groups are not', async () => {
    const box = ui(
      'section',
      '',
      [0, 0, 900, 99],
      ui('separator', '', [0, 0, 900, 9]),
      button('Save', 0, 20),
      text(' | ', 90, 20),
    );
    expect(brief(await itemsOf(page(box, ui('image', '', [0, 200, 16, 16]))))).toEqual(['button Save']);
  });

  test('scraps of one sentence are one text, and labels set apart are two', async () => {
    const scraps = page(text('It is ', 0, 0), text('very', 42, 0), text(' late', 70, 0), text('Apart', 300, 0));
    expect(brief(await itemsOf(scraps))).toEqual(['text It is very late', 'text Apart']);
  });

  test("a toolkit's widgets come in reading order, whatever order they were added in", async () => {
    const items = await itemsOf(frame(button('Third', 0, 500), button('Second', 800, 0), button('First', 0, 0)));
    expect(items.map(({ label, where }) => `${label} ${where}`)).toEqual([
      'First top-left',
      'Second top-right',
      'Third bottom-left',
    ]);
  });

  test('a box that listens for clicks is a button, and a heading takes no press', async () => {
    const box = ui('section', '', [0, 40, 80, 20], { actions: ['click'] }, text('Compose', 0, 40));
    expect(await itemsOf(page(ui('heading', 'Mail', [0, 0, 900, 20], text('Mail', 0, 0)), box))).toMatchObject([
      { role: 'heading', actions: [] },
      { role: 'button', label: 'Compose', actions: ['press'], groups: ['Mail'] },
    ]);
  });

  test('an entry of a menu bar is a menu, also when Qt gives it no children', async () => {
    const bar = ui('menu bar', '', [0, 0, 900, 24], ui('menu item', 'File', [0, 0, 40, 24]));
    expect(await itemsOf(frame(bar))).toMatchObject([{ role: 'menu', states: ['collapsed'], chrome: true }]);
  });

  test("the Mac's roles give the same items", async () => {
    const window = ui(
      'AXWindow',
      'Window',
      [0, 0, 900, 600],
      ui('AXStaticText', '', [0, 2, 50, 16], { value: 'Name:' }),
      ui('AXTextField', '', [60, 0, 160, 20], { value: 'Ada', states: ['editable'] }),
      ui('AXCheckBox', 'Remember', [0, 40, 100, 20], { value: '1' }),
      ui('AXButton', '', [0, 80, 20, 20], { description: 'Share' }),
    );
    expect(await itemsOf(window)).toMatchObject([
      { role: 'textfield', label: 'Name', value: 'Ada' },
      { role: 'checkbox', label: 'Remember', states: ['checked'] },
      { role: 'button', label: 'Share' },
    ]);
  });

  test('a busy page is loading', async () => {
    const busy = frame(
      ui('document web', '', [0, 0, 900, 600], { states: ['busy'], attributes: { url: 'https://example.org/' } }),
    );
    expect(await snapshotOf(busy)).toMatchObject({ loading: true, url: 'https://example.org/' });
  });

  test("so is one whose browser offers to stop, and a player's Stop says nothing of that", async () => {
    const stop = () => ui('push button', 'Stop', [0, 0, 40, 20]);
    const shown = ui('document web', '', [0, 30, 900, 570], { attributes: { url: 'https://example.org/' } });
    expect(await snapshotOf(frame(stop(), shown))).toMatchObject({ loading: true });
    expect(await snapshotOf(frame(stop()))).toMatchObject({ loading: false });
  });
});

test.each([
  ['Password', 'hunter2'],
  ['One-time code', '918273'],
  ['Number', '4111 1111 1111 1111'],
])('the value of %s is never given, and it takes no typing', async (name, value) => {
  const snapshot = await snapshotOf(page(entry(name, 0, 0, { value })));
  expect(snapshot.items).toMatchObject([{ value: null, actions: ['press'], states: ['secret'] }]);
  expect(JSON.stringify(snapshot)).not.toContain(value);
});

describe('what covers an item', () => {
  test('a modal dialog covers the whole page, and holds its own items', async () => {
    const dialog = ui('dialog', 'Share', [300, 200, 300, 200], { states: ['modal'] }, button('Send', 320, 300));
    const [behind, inside] = await itemsOf(page(button('Save', 0, 0), dialog));
    expect(behind).toMatchObject({ coveredBy: 'Share', states: ['covered'] });
    expect(inside).toMatchObject({ dialog: 'Share', states: [] });
  });

  test('a banner covers only what is under it', async () => {
    const banner = ui('section', '', [0, 500, 900, 100], { class: 'cookie-banner' }, text('We use cookies', 0, 510));
    const items = await itemsOf(page(button('Save', 0, 0), button('Chat', 400, 560), banner));
    expect(items.map(({ coveredBy }) => coveredBy)).toEqual([undefined, 'We use cookies', undefined]);
  });
});

test("a status bar's own message is a text", async () => {
  expect(brief(await itemsOf(frame(ui('status bar', 'Line 5', [0, 570, 900, 24]))))).toEqual(['text Line 5']);
});

test('a dropdown is not disabled because the text that it shows is', async () => {
  const shown = entry('', 0, 0, { value: 'All', states: ['readonly', 'disabled'] });
  const [item] = await itemsOf(page(ui('combo box', 'Who', [0, 0, 200, 24], { states: ['focusable'] }, shown)));
  expect(item).toMatchObject({ role: 'combobox', value: 'All', states: [] });
});

test("a GTK cell's tick box is an item beside the cell", async () => {
  const parts = [
    ui('table cell', '', [0, 0, 20, 20], { actions: ['toggle'] }),
    ui('table cell', 'a.txt', [20, 0, 180, 20]),
  ];
  const items = await itemsOf(
    frame(ui('table', '', [0, 0, 200, 200], ui('table cell', '', [0, 0, 200, 20], ...parts))),
  );
  expect(brief(items)).toEqual(['checkbox a.txt', 'cell a.txt']);
});

test('a dialog that Qt has docked is no dialog, and the tab with the focus is the one in front', async () => {
  const dock = ui('frame', 'Cell', [0, 0, 300, 300], ui('dialog', '', [0, 20, 300, 280], button('Apply', 0, 30)));
  const tabs = ui(
    'page tab list',
    '',
    [0, 400, 300, 24],
    ui('page tab', 'Log', [0, 400, 60, 24], { states: ['focused'] }),
  );
  const [apply, tab] = await itemsOf(frame(dock, tabs));
  expect([apply.dialog, tab.states]).toEqual([undefined, ['focused', 'selected']]);
});

test("a code editor's scraps are one text area", async () => {
  const lines = [text('x', 0, 0), text(' = 1', 7, 0), text('print', 0, 32)];
  const items = await itemsOf(page(ui('section', '', [0, 0, 600, 60], { tag: 'div', class: 'CodeMirror' }, ...lines)));
  expect(items).toMatchObject([{ role: 'textarea', value: 'x = 1\n\nprint', actions: ['type'] }]);
});

test.each([
  ['AL', 'Ann Lee', 'Ann Lee'],
  ['UK', 'Ann Lee', 'UK Ann Lee'],
])('a row that shows %s before %s is called %s', async (before, name, label) => {
  const row = ui(
    'list item',
    '',
    [0, 0, 300, 40],
    ui('label', before, [0, 0, 30, 40]),
    ui('label', name, [40, 0, 200, 40]),
  );
  expect(brief(await itemsOf(frame(ui('list', '', [0, 0, 300, 200], row))))).toEqual([`listitem ${label}`]);
});
