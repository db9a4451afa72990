import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { anyMove, keeps, unlessMalformed } from '../../src/core/act/editor.fixture.ts';
import { progressOf } from '../../src/core/ports.ts';
import { type Opened, openBrowser, tool, until } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';
import { PAGES } from './pages.ts';
import { type Rig, startRig } from './rig.ts';

let rig: Rig;
let site: Site;
let browser: Opened;

const reported = (what: string) =>
  (site.reports as unknown[][]).filter(([name]) => name === what).map(([, value]) => value);
const hears = (what: string, value: unknown) =>
  expect.poll(() => reported(what).at(-1), { timeout: 15_000 }).toEqual(value);
const xdotool = (...args: string[]) => tool(rig.desktop, 'xdotool', ...args);

function on(path: string) {
  beforeAll(async () => {
    await rig.act('open', null, site.url(path));
    expect(rig.after.url).toBe(site.url(path));
  });
}

beforeAll(async () => {
  [rig, site] = await Promise.all([startRig(), servePages({ ...PAGES, '/': '<title>Start</title><h1>Start</h1>' })]);
  browser = await openBrowser(rig.desktop, site.url('/'), /Start/);
  await xdotool('mousemove', '1200', '860');
  await rig.attach(browser.window);
  await rig.find('heading:Start');
});

afterAll(async () => {
  site?.close();
  await rig?.stop();
});

beforeEach(() => {
  site.reports.length = 0;
  rig.newRun();
});

describe('typing', () => {
  on('/fields');

  it('replaces a value and commits it without submitting the form', async () => {
    expect(await rig.act('type', 'textfield:Name', 'Ada Lovelace')).toMatchObject({
      effect: 'changed',
      verified: true,
    });
    await hears('name', 'Ada Lovelace');
    expect(reported('submit')).toEqual([]);
    await rig.act('key', null, 'Return');
    await hears('submit', 'profile');
  });

  it('commits with Return where the field drops its text on losing the focus', async () => {
    expect(await rig.act('type', 'textfield:Budget', '25')).toMatchObject({ verified: true });
    await hears('budget', '25');
  });

  it('types symbols, Chinese and emoji on a German keyboard', async () => {
    await tool(rig.desktop, 'setxkbmap', 'de');
    const effect = await rig.act('type', 'textfield:Town', 'a && z@y 北京 🙂');
    await tool(rig.desktop, 'setxkbmap', 'us');
    expect(effect).toMatchObject({ verified: true });
    await hears('town', 'a && z@y 北京 🙂');
  });

  it('waits for a slow field, and types once', async () => {
    expect(await rig.act('type', 'textfield:Slow', 'one word at a time')).toMatchObject({ verified: true });
    await hears('slow', 'one word at a time');
  });

  it("accepts a field's own formatting", async () => {
    expect(await rig.act('type', 'textfield:Phone', '5551234')).toMatchObject({ verified: true });
    await hears('phone', '555-1234');
  });

  it('restores a field that reads back wrong', async () => {
    expect(await rig.act('type', 'textfield:Age', 'about 4')).toMatchObject({ effect: 'refused', refusal: 'failed' });
    expect((await rig.find('textfield:Age')).item.value).toBe('30');
  });

  it('holds the keys back when the focus jumps, and restores only its own field', async () => {
    expect(await rig.act('type', 'textfield:Jumpy', 'abcdefghijklmnop')).toMatchObject({
      effect: 'refused',
      refusal: 'focus',
    });
    await hears('jumpy', 'abcdefgh');
    expect((await rig.find('textfield:Jumpy')).item.value ?? '').toBe('');
    expect(reported('stray')).toEqual([]);
  });

  it('appends to a document, line breaks included', async () => {
    expect(await rig.act('type', 'textarea:Notes', ' Second.\nThird.')).toMatchObject({ verified: true });
    await hears('notes', 'First. Second.\nThird.');
  });

  it('leaves the clipboard as it was', async () => {
    await rig.act('type', 'textfield:Town', 'copied by the user');
    await xdotool('key', 'ctrl+a', 'ctrl+c');
    await rig.act('type', 'textfield:Name', 'Grace é');
    await rig.act('press', 'textfield:Pasted');
    await xdotool('key', 'ctrl+v', 'Tab');
    await hears('pasted', 'copied by the user');
  });

  it('stops mid-word and leaves no key held', async () => {
    const stop = new AbortController();
    const typing = rig.act('type', 'textarea:Notes', 'LOUD'.repeat(500), { progress: progressOf(stop.signal) });
    await until('the first letters', () => reported('down').includes('D'));
    stop.abort(new Error('stopped'));
    await expect(typing).rejects.toThrow('stopped');
    await rig.observe();
    await xdotool('key', 'q');
    await until('a small q, which a held Shift would prevent', () => reported('up').includes('q'));
    expect(reported('down').length).toBeLessThan(2000);
    expect(reported('up').length).toBe(reported('down').length);
  });
});

describe('ranges of text', () => {
  on('/texts');
  const select = (item, text: string, occurrence = 1) => rig.act('select', item, null, { range: { text, occurrence } });
  const verified = { effect: 'changed', verified: true };

  it("selects words in a page's plain text, for a command to act on", async () => {
    await rig.act('press', 'textarea:Notes');
    expect(await select((item) => item.label.startsWith('at noon'), 'month')).toMatchObject(verified);
    expect(rig.after.items.filter(({ selection }) => selection)).toMatchObject([
      { label: 'at noon, every month.', selection: 'month' },
    ]);
    await rig.act('key', null, 'Mod+c');
    await hears('copied', 'month');
  });

  it('tells of a selection, but never of one in a secret field', async () => {
    expect((await rig.act('key', null, 'Mod+a')).changes.join()).toContain("selected the words 'The monthly report");
    expect(JSON.stringify(rig.after)).not.toContain('41111');
    expect(await select('textfield:Card number', '4111')).toMatchObject({ refusal: 'secret' });
    await rig.act('key', 'textfield:Card number', 'Mod+a');
    expect(JSON.stringify(rig.after)).not.toContain('41111');
  });

  it('adds at the end of a field that selects all as it takes the focus, and types over chosen words', async () => {
    expect(await rig.act('type', 'textfield:Name', '!', { mode: 'caret' })).toMatchObject(verified);
    await select('textfield:Name', 'king');
    await rig.act('type', null, 'By', { mode: 'caret' });
    await rig.act('type', null, 'ron', { mode: 'caret' });
    await hears('name', 'Ada 😀 Byron!');
    await select('textarea:Notes', 'two', 2);
    expect(await rig.act('type', null, 'four\nfive', { mode: 'caret' })).toMatchObject(verified);
    await hears('notes', 'One two\nthree four\nfive');
  });

  it("works across a rich editor's links and paragraphs", async () => {
    expect(await select('textarea:Editor', 'link too')).toMatchObject(verified);
    expect(await rig.act('type', null, 'page', { mode: 'caret' })).toMatchObject(verified);
    expect(await rig.act('type', 'textarea:Editor', '\nanother')).toMatchObject(verified);
    expect(await rig.act('type', 'textarea:Editor', 'Top\n', { mode: 'prepend' })).toMatchObject(verified);
    await hears('editor', ['Top', 'First bold line', 'See this page', 'an item', 'another']);
  });

  it('adds an option to those that are selected', async () => {
    await rig.act('select', 'option:Cat');
    expect(await rig.act('select', 'option:Hen', null, { mode: 'add' })).toMatchObject(verified);
    await hears('pets', ['Cat', 'Hen']);
  });

  it.each([
    ['Print', 'The tray is out of paper.'],
    ['Restart', 'Start again from zero?'],
    ['New board', 'Board name'],
    ['Dashboard', 'Changes you made may not be saved.'],
  ])("sees the browser's own box as soon as %s has brought it up", async (button, words) => {
    await rig.act('press', `button:${button}`);
    const box = rig.after.items.filter(({ dialog }) => dialog !== undefined).map(({ label }) => label);
    await rig.act('key', null, 'Escape');
    expect(box).toContain(words);
    expect(rig.after.items.filter(({ dialog }) => dialog !== undefined)).toEqual([]);
  });
});

describe('what the user has written', () => {
  const unconfirmed = { effect: 'refused', refusal: 'unconfirmed', reason: expect.stringContaining("'Reply'") };
  beforeEach(() => rig.act('open', null, site.url('/ticket')));
  // A hover among the random moves leaves the pointer where it is, as it has to.
  afterAll(() => xdotool('mousemove', '1200', '860'));

  it('is not there to ask about in an untouched page or a search box', async () => {
    await rig.act('type', 'textfield:Search', 'refund');
    await rig.act('key', null, 'Mod+w');
    await hears('closed', 'page');
  });

  it('is asked about by every way of closing, even when no move wrote it', async () => {
    await rig.act('press', 'textarea:Reply');
    await xdotool('type', 'Dear Bo');
    await rig.find((item) => item.value === 'Dear Bo');
    rig.newRun(false, null);
    const close = (where: (item) => boolean) => (item) => item.label === 'Close' && where(item);
    const tab = close(({ groups }) => groups?.at(-1) === 'Ticket');
    expect(await rig.act('window', null, 'close')).toMatchObject(unconfirmed);
    expect(await rig.act('key', null, 'Mod+w')).toMatchObject(unconfirmed);
    expect(await rig.act('press', tab)).toMatchObject(unconfirmed);
    expect(
      await rig.act(
        'press',
        close(({ chrome, groups }) => chrome && !groups),
      ),
    ).toMatchObject(unconfirmed);
    await rig.act('press', 'button:Chromium');
    expect(await rig.act('press', 'menuitem:Exit')).toMatchObject(unconfirmed);
    await rig.act('key', null, 'Escape');
    await rig.act(
      'press',
      close(({ chrome }) => !chrome),
    );
    await expect.poll(() => reported('closed')).toEqual(['ticket']);
    rig.newRun(true);
    await rig.act('press', tab);
    await hears('closed', 'page');
  });

  it('is joined to what is added, and gives way only to the very name that was asked for', async () => {
    await rig.act('type', 'textfield:Tags', 'urgent', { mode: 'append' });
    await hears('tags', 'billing, refund, vip, urgent');
    await rig.act('type', 'textfield:Note', 'and bring ID', { mode: 'append' });
    await hears('note', 'Use the side door and bring ID');
    expect(await rig.act('select', 'textfield:Pick', 'Ann Lee')).toMatchObject({
      effect: 'refused',
      reason: expect.stringContaining("it offers 'Mary Ann Lee'"),
    });
    await hears('texts', expect.arrayContaining(['Kept']));
    for (const name of ['Grape', 'OSL'])
      expect(await rig.act('select', 'textfield:Pick', name)).toMatchObject({ verified: true });
    await expect.poll(() => reported('pick')).toEqual(['Grape', 'Oslo, Norway (OSL)']);
  });

  it('outlasts seeded random moves', async () => {
    const labels = ['Tags', 'Note', 'Reply', 'Urgent', 'Close'];
    await rig.act('type', 'textarea:Reply', 'Dear Bo');
    await hears('reply', 'Dear Bo');
    const adding = anyMove.filter(({ verb, mode, value, range }) => {
      const sets = verb === 'type' ? !mode || mode === 'replace' : verb === 'set' && value.includes('-');
      return (
        !sets &&
        !range &&
        !['wait', 'drag', 'scroll', 'context-menu', 'double-press'].includes(verb) &&
        value !== 'Shift+End'
      );
    });
    for (const { verb, on, value, mode, range } of fc.sample(adding, { seed: 14, numRuns: 10 })) {
      const item = (one) => !one.chrome && one.label === labels[on % labels.length];
      await rig.act(verb, verb === 'window' ? null : item, value, { mode, range }).catch(unlessMalformed);
    }
    await rig.act('type', 'textarea:Reply', 'Bye');
    await hears('texts', expect.arrayContaining([expect.stringContaining('Bye')]));
    const texts = reported('texts').at(-1) as string[];
    const olds = ['billing, refund, vip', 'Use the side door', 'Dear Bo', 'Kept'];
    expect(olds.filter((old, at) => !keeps(old, texts[at]))).toEqual([]);
    expect(reported('closed')).not.toContain('page');
  });
});

describe('controls', () => {
  on('/controls');

  it('leaves a toggle that is already right, and flips one that is not', async () => {
    expect(await rig.act('set', 'checkbox:Newsletter', 'on')).toEqual({
      effect: 'unchanged',
      changes: [],
      verified: true,
    });
    expect(await rig.act('set', 'checkbox:Alerts', 'on')).toMatchObject({
      changes: ["turned on checkbox 'Alerts'"],
      verified: true,
    });
    await hears('alerts', true);
    expect(reported('news')).toEqual([]);
  });

  it.each([
    ['a native dropdown', 'select', 'combobox:Size', 'large', 'size', 'Large'],
    ['a script-made dropdown that scrolls', 'select', 'combobox:Colour', 'Violet', 'colour', 'Violet'],
    ['an autocomplete', 'select', 'combobox:Country', 'Niger', 'country', 'Niger'],
    ['a tree', 'select', 'treeitem:Photos', 'March', 'tree', 'March'],
    ['a native slider', 'set', 'slider:Volume', '65', 'volume', '65'],
    ['a slider that takes keys', 'set', 'slider:Zoom', '24', 'zoom', 24],
    ['a slider that only drags', 'set', 'slider:Pitch', '15', 'pitch', 15],
    ['a segmented date', 'set', 'date:Start', '2027-03-09', 'start', '2027-03-09'],
    ['a segmented time', 'set', 'time:Alarm', '14:05', 'alarm', '14:05'],
    [
      'a date with a format hint',
      'set',
      (item) => item.label === 'Born' && item.role !== 'text',
      '1990-02-01',
      'born',
      '01.02.1990',
    ],
    [
      'a calendar popup',
      'set',
      (item) => item.label === 'Departure' && item.role !== 'text',
      '2026-03-27',
      'departure',
      '3/27/2026',
    ],
  ] as const)('works %s in one move', async (_, verb, item, value, name, state) => {
    expect(await rig.act(verb, item, value)).toMatchObject({ effect: 'changed', verified: true });
    await hears(name, state);
    expect(await rig.pointer()).toBe('x:1200 y:860');
  });

  it('names the options when the wanted one is not among them', async () => {
    const effect = await rig.act('select', 'combobox:Size', 'Huge');
    expect(effect).toMatchObject({
      refusal: 'unsupported',
      reason: expect.stringContaining("'Small', 'Medium', 'Large'"),
    });
  });
});

describe('pressing and pointing', () => {
  on('/pointer');

  it('tells of a dialog that opens and closes', async () => {
    expect((await rig.act('press', 'button:Share')).changes[0]).toBe("opened dialog 'Sharing'");
    await hears('pressed', 'share');
    expect((await rig.act('key', null, 'esc')).changes).toContain("closed dialog 'Sharing'");
  });

  it('does not take a ticking clock for an effect', async () => {
    await rig.act('press', 'button:Idle');
    expect(await rig.act('press', 'button:Idle')).toEqual({ effect: 'unchanged', changes: [] });
  });

  it('does not miss a slow reaction', async () => {
    expect((await rig.act('press', 'button:Prepare')).changes.join()).toContain('Report ready');
  });

  it('hovers, and takes the pointer home with the next click', async () => {
    expect((await rig.act('hover', 'button:Help')).changes.join()).toContain('Ask us anything');
    await rig.act('double-press', 'button:Photo');
    await hears('opened', 'photo');
    expect(await rig.pointer()).toBe('x:1200 y:860');
  });

  it('opens a context menu', async () => {
    await rig.act('context-menu', 'button:Photo');
    await hears('menu', 'photo');
  });

  it('drags one item onto another', async () => {
    await rig.act('drag', 'button:Card', (await rig.find('button:Done column')).item.id);
    await hears('dropped', 'card');
  });

  it('does not click a banner that came over the target', async () => {
    const meanwhile = async () => {
      await xdotool('key', 'F8');
      await rig.find('button:Accept');
    };
    expect(await rig.act('double-press', 'button:Photo', null, { meanwhile })).toMatchObject({ refusal: 'covered' });
    await xdotool('key', 'F8');
    expect([...reported('pressed'), ...reported('opened')]).toEqual([]);
  });

  it('scrolls, presses what is out of view, and goes back to the top', async () => {
    expect(await rig.act('scroll', null, 'down')).toMatchObject({ effect: 'changed' });
    await until('the page to scroll', () => Number(reported('scrolled').at(-1)) > 100);
    await rig.act('press', 'button:Far away', null, { reach: 'all' });
    await hears('pressed', 'far');
    expect(await rig.act('scroll', null, 'top')).toMatchObject({ verified: true });
    await hears('scrolled', 0);
  });
});

describe('the guard', () => {
  on('/guarded');
  const secret = { effect: 'refused', refusal: 'secret' };
  const unconfirmed = { effect: 'refused', refusal: 'unconfirmed' };

  it('types into a secret field by no route', async () => {
    rig.newRun(true);
    expect(await rig.act('type', 'password:Password', 'hunter2')).toMatchObject(secret);
    expect(await rig.act('type', 'textfield:Code', '123456')).toMatchObject(secret);
    expect(await rig.act('type', 'textfield:User', 'ada\thunter2')).toMatchObject(secret);
    expect(await rig.act('type', 'textfield:User', 'nexthunter2')).toMatchObject(secret);
    await rig.act('press', 'password:Password');
    expect(await rig.act('type', null, 'hunter2')).toMatchObject(secret);
    for (const chord of ['h', 'Shift+h', 'ctrl+v', 'Shift+Insert', 'ctrl+c'])
      expect(await rig.act('key', null, chord)).toMatchObject(secret);
    await rig.act('context-menu', 'password:Password');
    expect(await rig.act('press', (item) => item.role === 'menuitem' && item.label === 'Paste')).toMatchObject(secret);
    await rig.act('key', null, 'Escape');
    await rig.act('type', 'textfield:User', 'ada');
    await hears('user', 'ada');
    expect([...reported('secret'), ...reported('otp')]).toEqual([]);
  });

  it('never reads what the user has put into a secret field', async () => {
    await rig.act('press', 'textfield:Code');
    await xdotool('type', '482913');
    await xdotool('key', 'shift+Tab');
    await xdotool('type', 'swordfish');
    await hears('secret', 'swordfish');
    expect(reported('otp').at(-1)).toBe('482913');
    expect(JSON.stringify(await rig.observe('all'))).not.toMatch(/482913|swordfish/);
  });

  it('asks before a message is sent by button, Enter or line break', async () => {
    expect(await rig.act('type', 'textfield:Message', 'hello\n')).toMatchObject(unconfirmed);
    expect(await rig.act('type', 'textfield:Message', 'hello')).toMatchObject({ verified: true });
    expect(await rig.act('key', null, 'Enter')).toMatchObject(unconfirmed);
    expect(await rig.act('press', 'button:Send')).toMatchObject(unconfirmed);
    expect(reported('submit')).toEqual([]);
    rig.newRun(true);
    await rig.act('type', 'textfield:Message', 'hello again\n');
    await hears('submit', 'chat');
    expect(rig.asked).toHaveLength(1);
  });

  it('judges the keys and presses inside a larger move', async () => {
    expect(await rig.act('type', 'textarea:Note', 'hi\t\n')).toMatchObject({
      effect: 'changed',
      verified: false,
      refusal: 'unconfirmed',
      reason: expect.stringContaining("Before that, 'hi' was typed."),
    });
    await rig.act('type', 'textfield:Message', 'hello');
    expect(await rig.act('key', 'alpha.log', 'Enter')).toMatchObject({ effect: 'refused' });
    expect(await rig.act('type', 'alpha.log', '')).toMatchObject({ effect: 'refused' });
    // The page leaves its list open, which is a change.
    expect(await rig.act('select', 'combobox:Command', 'Delete project')).toMatchObject({
      effect: 'changed',
      refusal: 'unconfirmed',
      reason: expect.stringContaining('Its text is as it was.'),
    });
    expect([...reported('posted'), ...reported('deleted')]).toEqual([]);
  });

  it('does not ask for an ordinary move', async () => {
    await rig.act('press', 'button:Archive');
    await hears('archived', 'all');
    expect(rig.asked).toEqual([]);
  });

  it('asks once for a batch, and again for what the batch did not cover', async () => {
    rig.newRun(true);
    const inRow = (text: string) => (item) => item.label === 'Delete' && item.row?.text.includes(text);
    const batch = (await rig.find('button:Delete')).snapshot.items.filter(inRow('.log'));
    await rig.act('press', inRow('alpha'), null, { batch });
    await rig.act('press', inRow('beta'));
    expect(rig.asked.map(({ covers }) => covers)).toEqual([
      [expect.stringContaining('alpha.log'), expect.stringContaining('beta.log')],
    ]);
    await rig.act('press', 'button:Delete');
    expect(rig.asked).toHaveLength(2);
    await expect.poll(() => reported('deleted')).toEqual(['alpha.log', 'beta.log', 'gamma.txt']);
  });

  it("does not ask again for the app's own question, but does in another run", async () => {
    rig.newRun(true);
    await rig.act('press', 'button:Delete account');
    await rig.act('press', 'button:Yes');
    await hears('deleted', 'account');
    expect(rig.asked).toHaveLength(1);
    await rig.act('press', 'button:Delete account');
    rig.newRun(false);
    expect(await rig.act('press', 'button:Yes')).toMatchObject(unconfirmed);
    expect(await rig.act('press', 'button:Cancel')).toMatchObject({ effect: 'changed' });
  });

  it('does nothing when the target changed while the user was asked', async () => {
    rig.newRun(async () => {
      await xdotool('key', 'F8');
      return Boolean(await rig.find('button:Buy for $500'));
    });
    expect(await rig.act('press', 'button:Buy for $5')).toMatchObject({ refusal: 'stale' });
    expect(reported('bought')).toEqual([]);
  });

  it('does not touch an app that the user has come to ignore', async () => {
    const meanwhile = async () => rig.settings.ignoredApps.push('Chromium');
    const effect = await rig.act('press', 'button:Archive', null, { meanwhile });
    rig.settings.ignoredApps.length = 0;
    expect(effect).toMatchObject({ refusal: 'ignored-app' });
    expect(reported('archived')).toEqual([]);
  });
});

describe('with pixels only', () => {
  on('/painted');

  it('clicks where the target is after its window moved, and puts the pointer back', async () => {
    const meanwhile = () => xdotool('windowmove', '--sync', String(browser.window), '70', '60');
    await rig.act('press', 'Apply', null, { meanwhile });
    await hears('pressed', 'apply');
    expect(await rig.pointer()).toBe('x:1200 y:860');
  });

  it('types, and reads back by OCR', async () => {
    expect(await rig.act('type', 'textfield:City', 'Lisbon')).toMatchObject({ effect: 'changed', verified: true });
    await hears('City', 'Lisbon');
  });

  it('keeps out of a password field', async () => {
    expect(await rig.act('type', (item) => item.label === 'Password', 'hunter2')).toMatchObject({ refusal: 'secret' });
    await rig.act('key', null, 'Tab');
    expect(await rig.act('type', null, 'hunter2')).toMatchObject({ refusal: 'secret' });
    // A click on a caption leaves the focus where it was.
    expect(await rig.act('type', 'Apply', 'hunter2')).toMatchObject({ refusal: 'secret' });
    expect(reported('Password')).toEqual([]);
  });

  it('chooses from a dropdown', async () => {
    const closed = (item) => item.label === 'Apple' || item.value === 'Apple';
    expect(await rig.act('select', closed, 'Cherry')).toMatchObject({ verified: true });
    await hears('Fruit', 'Cherry');
  });
});
