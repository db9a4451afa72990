import { describe, expect, it } from 'vitest';
import { until } from '../harness/desktop.ts';
import { browseForThisFile, browser, hears, on, reported, rig, xdotool } from './browser.ts';

browseForThisFile();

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
    // Paste is disabled while there is nothing to paste.
    await rig.act('type', 'textfield:User', 'hunter2');
    for (const chord of ['ctrl+a', 'ctrl+x']) await rig.act('key', null, chord);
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
