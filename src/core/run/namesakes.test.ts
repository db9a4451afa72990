/** Which of several like things a step means, and what a search may press on its way. */
import { expect, test } from 'vitest';
import { sceneOf } from '../execute/match/scene.ts';
import { checkStep } from '../verify/steps.ts';
import { page, play, playOut, showing, table } from './play.fixture.ts';

const APP = { app: 'Editor' };
const steps = (...given) => ({ steps: given });
const changes = showing('text:It changed');

test('a namesake that cannot take the value is no rival, and a length is put in the unit of its field', async () => {
  const screen = page(['spinbutton:Left=0.79″', 'checkbox:Left [group=Alignment]'], APP);
  expect(await play(steps({ do: 'set', on: 'Left', value: '3 cm' }), screen)).toEqual(['set Left = 1.18', 'done']);
});

test('a label that goes on to explain itself is meant by its title, but no other name or deed is', async () => {
  const pressed = (on: string, label: string) =>
    play(steps({ do: 'press', on }), page([`button:${label}`]), { [`press ${label}`]: changes });
  const titled = 'Site settings Controls what sites can use and show';
  expect(await pressed('Site settings', titled)).toEqual([`press ${titled}`, 'done']);
  expect(await pressed('Delete', 'Delete Account and all data')).toEqual(['not-found']);
  expect(await pressed('Ann Lee', 'Ann Lee Smith from sales and support')).toEqual(['not-found']);
});

test("a command whose name only starts like a path's menu is not pressed to open it", async () => {
  const screen = page(['menuitem:Move to Trash'], APP);
  expect(await play(steps({ do: 'command', value: 'Move to > Archive' }), screen)).toEqual(['not-found']);
});

test('an entry that only opens more entries is no command', async () => {
  const opened = page(['menuitem:Toolbar [expanded]', 'menuitem:Always']);
  const log = await play(steps({ do: 'command', value: 'Toolbar' }), page(['menuitem:Toolbar [collapsed]']), {
    'press Toolbar': opened,
  });
  expect(log).toEqual(['press Toolbar', 'check-failed']);
});

test("a program's Next is not pressed to find a row, and leaves a count in doubt", async () => {
  const screen = page([table(['Title'], [['Rain'], ['Snow']]), 'button:Next'], APP);
  expect(await play(steps({ do: 'double-press', on: 'Hail' }), screen)).toEqual(['not-found']);
  expect(await play({ steps: [], answer: { count: { role: 'row' } } }, screen)).toEqual(['unverified']);
});

test('a question that took no answer gets one more, and no other button does', async () => {
  const question = page(['text:Go on?', 'button:OK', 'button:Cancel', 'button:Next'], { dialog: 'Page' });
  expect((await play(steps({ do: 'press', on: 'OK' }), question)).slice(0, -1)).toEqual(['press OK', 'press OK']);
  expect((await play(steps({ do: 'press', on: 'Next' }), question)).slice(0, -1)).toEqual(['press Next']);
});

test.each([
  ['Type cannot be empty', 'done'],
  ['Name cannot be empty', 'check-failed'],
  ['Type is invalid', 'check-failed'],
])('after a field is set, “%s” ends as %s', async (message, end) => {
  const after = page(['textfield:Name=email', 'textfield:Type', `alert:${message}`]);
  const form = page(['textfield:Name', 'textfield:Type']);
  const log = await play(steps({ do: 'set', on: 'Name', value: 'email' }), form, { 'type Name': after });
  expect(log.at(-1)).toBe(end);
});

test('the last of a name is counted among what is in sight, and not in closed menus', async () => {
  const screen = page(['button:Crop [group=Tools]', 'button:Crop [group=Bar]', 'menuitem:Crop [in-closed-menu]'], APP);
  const { history } = await playOut(steps({ do: 'press', on: { name: 'Crop', pick: 'last' } }), screen);
  expect(history[0].choice.move.item.groups).toEqual(['Bar']);
});

test('a switch that is told of as a tick box is found by its role, and a text area is not taken for a field', async () => {
  const set = (role: string, item: string) => play(steps({ do: 'set', on: { role }, value: 'on' }), page([item], APP));
  expect(await set('switch', 'checkbox:Alarm')).toEqual(['set Alarm = on', 'done']);
  expect(await set('textfield', 'textarea:Letter')).toEqual(['not-found']);
});

test('a button that shows a state only while it is on is set by a press, and has to show it then', async () => {
  const set = (name: string, reactions = {}) =>
    play(steps({ do: 'set', on: name, value: 'on' }), page(['button:Mon', 'button:Delete'], APP), reactions);
  expect(await set('Mon', { 'press Mon': page(['button:Mon [checked]'], APP) })).toEqual(['press Mon', 'done']);
  expect(await set('Mon')).toEqual(['press Mon', 'check-failed']);
  expect(await set('Mon', { 'press Mon': showing('text:Mon is off') })).toEqual(['press Mon', 'check-failed']);
  expect(await set('Delete')).toEqual(['not-found']);
});

test('plain text heads the fields after it, but lends no button to a name', async () => {
  const screen = page(['text:Width', 'textfield:Unit', 'text:Height', 'button:Reset'], APP);
  expect(await play(steps({ do: 'press', on: { name: 'Reset', in: 'Width' } }), screen)).toEqual(['not-found']);
  const list = page(['text:Categories:', table([], [['General'], ['Number']])], APP);
  const log = await play(steps({ do: 'select', on: { name: 'Number', in: 'Categories' } }), list);
  expect(log[0]).toBe('select Number @ Number');
});

test("a window's title is read", async () => {
  const plan = { ...steps({ do: 'read', on: { role: 'window' }, as: 'title' }), answer: { from: 'title' } };
  expect(await play(plan, page(['button:Open'], APP))).toEqual(['answer Editor']);
});

test('what the tree lacks is looked for in the pixels before another tab is tried, and only once', async () => {
  const screen = page(['tab:General [selected]', 'tab:Other'], APP);
  const { last, log } = await playOut(steps({ do: 'press', on: 'Inbox' }), { ...screen, skimmed: true });
  expect([log, last.options[0].choice]).toEqual([['look'], { kind: 'look', drawn: true }]);
  expect(await play(steps({ do: 'press', on: 'Inbox' }), screen)).toEqual(['press Other', 'not-found']);
});

test("a field's text is not written over on the strength of a synonym", async () => {
  const set = (field: string) => play(steps({ do: 'set', on: 'Description', value: 'Long' }), page([field]));
  expect(await set('textfield:Summary=Short')).toEqual(['unsure']);
  expect((await set('textfield:Summary'))[0]).toBe('type Summary = Long');
});

test("a page's field is found by the caption before it, and the next ticket is no next page", async () => {
  const screen = page([table(['Who'], [['Ann'], ['Bo']]), 'link:Next Ticket', 'link:Add Comment', 'textarea:']);
  const set = (within: string) => play(steps({ do: 'set', on: { role: 'textarea', in: within }, value: 'Hi' }), screen);
  expect(await set('Add Comment')).toEqual(['type  = Hi', 'done']);
  expect(await set('Reply')).toEqual(['not-found']);
});

test("a path is followed through a page's links, and no other menu is tried", async () => {
  const bar = ['link:Edit [collapsed]', 'link:View [collapsed]'];
  const opened = page(['link:Edit [expanded]', 'menuitem:Split', 'link:View [collapsed]']);
  const run = (value: string) =>
    play(steps({ do: 'command', value }), page(bar), { 'press Edit': opened, 'press Split': changes });
  expect(await run('Edit > Split')).toEqual(['press Edit', 'press Split', 'done']);
  expect(await run('Edit > Join')).not.toContain('press View');
});

test("a toolkit's button is not pressed because a section bears its name", async () => {
  const log = await play(steps({ do: 'press', on: { name: 'Open', in: 'Tag 1' } }), page(['button:Tag 1'], APP));
  expect(log).toEqual(['not-found']);
});

test('a property is read and set in the cell beside its name, though that has a tick box', async () => {
  const rows = table(
    [],
    [
      ['Title', 'Rain'],
      ['Artist', 'Bo'],
    ],
  );
  rows[0].states = ['checked'];
  const read = { ...steps({ do: 'read', on: 'Title', as: 'it' }), answer: { from: 'it' } };
  expect(await play(read, page([rows], APP))).toEqual(['answer Rain']);
  expect((await play(steps({ do: 'set', on: 'Title', value: 'Snow' }), page([rows], APP)))[0]).toBe(
    'type Rain @ Title = Snow',
  );
});

test('a caption does not reach past the next one', async () => {
  const screen = page(['text:Wi-Fi', 'textfield:Name', 'text:Firewall', 'checkbox:Enabled [checked]'], APP);
  const set = (within: string) => play(steps({ do: 'set', on: { name: 'Enabled', in: within }, value: 'off' }), screen);
  expect([await set('Wi-Fi'), await set('Firewall')]).toEqual([['not-found'], ['set Enabled = off', 'done']]);
});

test('on is not typed over what a row says', async () => {
  const screen = page(
    [
      table(
        [],
        [
          ['Backup', 'every night'],
          ['Sync', 'hourly'],
        ],
      ),
    ],
    APP,
  );
  expect(await play(steps({ do: 'set', on: 'Backup', value: 'on' }), screen)).toEqual(['not-found']);
});

test('no search follows a link to another page', async () => {
  const screen = page(['link:Products [collapsed]']);
  screen.items[1].url = 'https://example.test/products';
  expect(await play(steps({ do: 'press', on: 'Missing' }), screen)).toEqual(['not-found']);
  expect(await play(steps({ do: 'command', value: 'Products > Export' }), screen)).not.toContain('press Products');
});

test.each([
  ['Next entries', 'press Next entries'],
  ['Next week', 'unverified'],
])('a count beside %s starts with: %s', async (link, first) => {
  const screen = page([table(['Title'], [['Rain'], ['Snow']]), `link:${link}`]);
  expect((await play({ steps: [], answer: { count: { role: 'row' } } }, screen))[0]).toBe(first);
});

test("a field's example is not taken for the text that a check looks for", async () => {
  const plan = { steps: [], expect: [{ on: { text: 'Buy milk' }, is: 'present' }] };
  expect(await play(plan, page(['textfield:e.g. Buy milk']))).toEqual(['check-failed']);
});

test("a page's context menu that did not come is asked for once more", async () => {
  const screen = page(['button:orders']);
  const screens = [screen, page(['button:orders', 'menuitem:Count'])];
  const reactions = { 'context-menu orders': () => screens.shift(), 'press Count': changes };
  const log = await play(steps({ do: 'command', on: 'orders', value: 'Count' }), screen, reactions);
  expect(log).toEqual(['context-menu orders', 'context-menu orders', 'press Count', 'done']);
});

test.each([
  ['to Cy and Bo', 'done'],
  ['to CyAnn and Bo', 'check-failed'],
])('writing over Ann, which leaves “%s”, ends as %s', (text, end) => {
  const [before, after] = ['to Ann and Bo', text].map((value) => page([`textfield:Note=${value}`], APP));
  const [item] = before.items;
  const made = (move) => ({ move, before, after, effect: { effect: 'changed', changes: [], verified: true } });
  const moves = [
    { ...made({ verb: 'select', item, value: null, range: { text: 'Ann', occurrence: 1 } }), reaches: true },
    made({ verb: 'type', item, value: 'Cy', mode: 'caret' }),
  ];
  expect(checkStep('set', { scene: sceneOf(after), made: moves }, []).miss?.kind ?? 'done').toBe(end);
});

test.each([
  [
    ['essay.txt', 'essay notes.txt'],
    ['select essay.txt', 'done'],
  ],
  [
    ['essay.txt', 'essay'],
    ['select essay', 'done'],
  ],
  [['essay.txt', 'essay.pdf'], ['unsure']],
])('a file goes by its name without the ending, where no other does: %j', async (names, log) => {
  const files = page(
    names.map((name) => `listitem:${name}`),
    { app: 'Files' },
  );
  const reactions = Object.fromEntries(names.map((name) => [`select ${name}`, showing('text:1 selected')]));
  expect(await play({ steps: [{ do: 'select', on: 'essay' }] }, files, reactions)).toEqual(log);
});

test('a value that Apply puts back has not been set', async () => {
  const panel = page(['textfield:Text=Bake Sale', 'button:Apply'], { app: 'Draw' });
  const steps = [
    { do: 'set', on: 'Text', value: 'Book Fair' },
    { do: 'press', on: 'Apply' },
  ];
  const log = await play({ steps }, panel, { 'press Apply': { ...panel, window: '*poster' } });
  expect(log).toEqual(['type Text = Book Fair', 'press Apply', 'check-failed']);
});

test("a row is found by its file's name without the ending, and not by a longer one", async () => {
  const files = page([table(['Name'], [['dog-2.jpg'], ['dog.jpg']], ['button:Share'])], APP);
  const log = await play(steps({ do: 'press', on: { name: 'Share', in: 'dog' } }), files, { 'press Share': changes });
  expect(log).toEqual(['press Share @ dog.jpg', 'done']);
});

test('a number is entered on a keypad that has no field by its own keys', async () => {
  const keys = [...'0123456789'];
  const pad = page(
    keys.map((key) => `button:${key}`),
    APP,
  );
  const shows = Object.fromEntries(keys.map((key) => [`press ${key}`, showing(`text:was ${key}`)]));
  expect(await play(steps({ do: 'type', value: '144' }), pad, shows)).toEqual([
    'press 1',
    'press 4',
    'press 4',
    'done',
  ]);
});
