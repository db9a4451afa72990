import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shareWithin } from '../../native/geometry.ts';
import { connectHelper, tool, until } from '../harness/desktop.ts';
import { BUDGET, PIPED, Session } from './session.fixture.ts';

const session = new Session();

function file(name: string, text: string): string {
  const path = join(session.desktop.home, name);
  writeFileSync(path, text);
  return path;
}

test('a GTK editor is edited, saved from a closed menu, and its menu and dialog are told apart', async () => {
  const path = file('note.txt', 'old');
  const { window, close } = await session.open(['mousepad', path], /note\.txt/);
  const text = await session.node(window, (node) => node.value === 'old');
  await session.call('setValue', { node: text.handle, value: 'one two' });
  await session.call('selectText', { node: text.handle, start: 4, end: -1 });
  await until('the focus', async () => (await session.call('focused', {})).node === text.handle);
  await session.call('typeText', { text: '2\n3' });
  await until(
    'the text',
    async () => (await session.call('text', { node: text.handle, maxLength: 99 })).text === 'one 2\n3',
  );
  const save = await session.node(window, 'Save', { scope: 'all' });
  expect(save).toMatchObject({ bounds: null, attributes: { shortcut: 'Ctrl+s' } });
  await session.call('perform', { node: save.handle, action: 'click' });
  await until('the file', () => readFileSync(path, 'utf8').trimEnd() === 'one 2\n3');

  await session.click((await session.node(window, 'File')).bounds);
  const item = await session.node(window, 'Open...');
  const popup = await until('the menu', async () => (await session.windows()).find(({ kind }) => kind === 'popup'));
  expect(popup).toMatchObject({ owner: window, app: 'Mousepad' });
  await session.click(item.bounds);
  const dialog = await until('the dialog', async () => (await session.windows()).find(({ kind }) => kind === 'dialog'));
  expect(dialog).toMatchObject({ owner: window, modal: true });
  await session.node(dialog.id, 'Cancel');
  expect((await session.tree(window)).map((node) => node.name)).not.toContain('Cancel');
  await close();
});

const ASKS_IN_ITS_HANDLER = `
import gi
gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
def ask(_):
    dialog, entry = Gtk.Dialog(title='Question', transient_for=window), Gtk.Entry()
    entry.connect('activate', lambda _: dialog.response(1))
    dialog.get_content_area().add(entry)
    dialog.show_all()
    dialog.run()
    print(entry.get_text())
    Gtk.main_quit()
window, button = Gtk.Window(title='Asker'), Gtk.Button(label='Ask')
button.connect('clicked', ask)
window.add(button)
window.show_all()
Gtk.main()
`;

test('a GTK dialog that an action opened takes keys, also after the helper has ended', async () => {
  const { window, output } = await session.open(['/usr/bin/python3', '-c', ASKS_IN_ITS_HANDLER], /Asker/, PIPED);
  const helper = connectHelper(session.desktop);
  const { nodes } = await helper.call('tree', { window, ...BUDGET });
  await helper.call('perform', { node: nodes.find(({ name }) => name === 'Ask').handle, action: 'click' });
  const dialog = await until('the dialog', async () =>
    (await session.windows()).find(({ title, focused }) => title === 'Question' && focused),
  );
  await helper.call('typeText', { text: 'ours ' });
  await session.node(dialog.id, ({ value }) => value === 'ours ');
  await helper.close();
  await tool(session.desktop, 'xdotool', 'key', ...'theirs', 'Return');
  expect(await output).toBe('ours theirs');
});

const HOLDS_PICTURES = `
import gi
gi.require_version('Gtk', '3.0')
from gi.repository import GdkPixbuf, Gtk
window, view = Gtk.Window(title='Pictured'), Gtk.TextView()
text = view.get_buffer()
for line in ['Milk\\n', 'Tea\\n', 'Stamps']:
    text.insert_pixbuf(text.get_end_iter(), GdkPixbuf.Pixbuf.new(0, False, 8, 12, 12))
    text.insert(text.get_end_iter(), line)
window.add(view)
window.show_all()
Gtk.main()
`;

test('pictures in a GTK text do not shift what is selected', async () => {
  const { window, close } = await session.open(['/usr/bin/python3', '-c', HOLDS_PICTURES], /Pictured/);
  const { handle } = await session.node(window, ({ value }) => value === 'Milk\nTea\nStamps');
  await session.call('selectText', { node: handle, start: 9, end: 15 });
  expect((await session.reread(handle)).selection.text).toBe('Stamps');
  await close();
});

test('of a list of thousands only the rows in view are read, and one can be selected', async () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `Item ${n}`);
  const { window, output } = await session.open(
    ['zenity', '--list', '--title=Long', '--column=Name', ...rows],
    /Long/,
    PIPED,
  );
  const first = await session.node(window, 'Item 0');
  await session.call('scroll', { x: first.bounds.x + 5, y: first.bounds.y + 5, dx: 0, dy: 20 });
  const cell = await session.node(window, (node) => Number(node.attributes?.row) > 12);
  expect(cell.name).toBe(`Item ${cell.attributes.row}`);
  expect((await session.tree(window)).length).toBeLessThan(60);
  await session.call('select', { node: cell.handle, add: false });
  await session.call('perform', { node: (await session.node(window, 'OK')).handle, action: 'click' });
  expect(await output).toBe(cell.name);
});

test('a slider is set, and a GTK window at scale 2 is clicked where it is drawn', async () => {
  const options = { ...PIPED, env: { GDK_SCALE: '2' } };
  const { window, output } = await session.open(
    ['zenity', '--scale', '--title=Volume', '--max-value=80'],
    /Volume/,
    options,
  );
  const slider = await session.node(window, (node) => node.role === 'slider');
  expect(slider.range).toMatchObject({ min: 0, max: 80, now: 0 });
  await session.call('setValue', { node: slider.handle, value: 35 });
  await session.click((await session.node(window, 'OK')).bounds);
  expect(await output).toBe('35');
});

test('the icons of a scrolled folder are placed where they are drawn', async () => {
  mkdirSync(join(session.desktop.home, 'many'));
  for (let n = 100; n < 400; n++) file(`many/${n}.txt`, '');
  const env = { GTK_MODULES: 'gail:atk-bridge' };
  const { window, close } = await session.open(['pcmanfm', join(session.desktop.home, 'many')], /many/, { env });
  const first = await session.node(window, (node) => node.value === '100.txt');
  const view = await session.reread(first.parent);
  await session.call('scroll', { x: first.bounds.x + 5, y: first.bounds.y + 5, dx: 0, dy: 200 });
  const last = await session.node(
    window,
    (node) => node.value === '399.txt' && shareWithin(node.bounds, view.bounds) > 0.9,
  );
  await session.click(last.bounds);
  await until('the selection', async () => (await session.reread(last.handle)).states.includes('selected'));
  await close();
});

test("a Qt app's modal dialog is opened without waiting for it to close, and its table has rows", async () => {
  const { window, close } = await session.open(['featherpad', file('qt.txt', 'from Qt')], /qt\.txt/);
  await session.node(window, (node) => node.value === 'from Qt');
  const open = await session.node(window, 'Open');
  expect(await session.call('perform', { node: open.handle, action: 'Press' })).toEqual({ accepted: true });
  const dialog = await until('the dialog', async () => (await session.windows()).find(({ kind }) => kind === 'dialog'));
  const cell = await session.node(dialog.id, (node) => node.role === 'table cell' && node.name === 'qt.txt');
  expect(cell.attributes.column).toBe('0');
  await close();
});

test('a spreadsheet gives the cells in view, or those in use, under handles that last', async () => {
  const sheet = file('sheet.csv', Array.from({ length: 60 }, (_, n) => `r${n + 1},${n + 1},C1`).join('\n'));
  // LibreOffice misplaces its cells until the pointer has been in its window.
  await session.call('movePointer', { x: 640, y: 2 });
  const { window, close } = await session.open(
    ['soffice', '--norestore', '--nologo', '--infilter=CSV:44,34,76', sheet],
    /sheet\.csv/,
  );
  const cell = await session.node(window, 'B3');
  expect(cell).toMatchObject({ value: '3', attributes: { row: '2', column: '1' } });
  const values = new Map((await session.tree(window)).map(({ name, value }) => [name, value]));
  expect([values.get('C1'), values.get('D1')]).toEqual(['C1', '']);
  const last = await session.node(window, 'A60', { scope: 'all', maxNodes: 20_000 });
  expect(last.value).toBe('r60');
  // A cell that is both in view and in use is asked for twice, and LibreOffice makes a new element each time.
  const everything = await session.tree(window, { scope: 'all', maxNodes: 20_000 });
  expect(everything.filter(({ name }) => name === 'B1')).toHaveLength(1);
  const nameBox = await session.node(window, (node) => node.value === 'A1');
  await session.click(cell.bounds);
  await until('the cell to be chosen', async () => (await session.reread(cell.handle)).states.includes('focused'));
  expect(await session.node(window, 'B3')).toMatchObject({ handle: cell.handle, bounds: cell.bounds });
  expect((await session.node(window, (node) => node.value === 'B3')).bounds).toEqual(nameBox.bounds);
  await close();
});
