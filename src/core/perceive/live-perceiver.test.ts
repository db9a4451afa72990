import { describe, expect, test } from 'vitest';
import { HelperError } from '../../../native/protocol.ts';
import { progressOf } from '../ports.ts';
import { App, brief, button, frame, page, rect, text, ui, windowOf } from './app.fixture.ts';

const progress = progressOf();

async function watching(root) {
  const app = new App(root);
  const perceiver = app.perceiver();
  const look = (options = {}) => perceiver.observe(options, progress);
  const first = await look();
  app.calls.length = 0;
  app.nodesRead = 0;
  return { app, perceiver, look, first };
}

function rows(count: number) {
  const buttons = Array.from({ length: count }, (_, n) => button(`Row ${n}`, 0, n * 20, { hidden: n >= 30 }));
  return {
    buttons,
    root: frame(ui('scroll pane', '', [0, 0, 900, 600], ui('panel', '', [0, 0, 900, 600], ...buttons))),
  };
}

describe('the live tree', () => {
  test('reads again only what an event names', async () => {
    const { buttons, root } = rows(200);
    const { app, look } = await watching(root);
    await look();
    app.nodesRead = 0;
    buttons[3].name = 'Renamed';
    app.emit({ event: 'node', handle: buttons[3].handle, change: 'name' });
    expect((await look()).items[3].label).toBe('Renamed');
    expect(app.nodesRead).toBe(2);
  });

  test('finds a change whose event was lost from its pixels, without reading the rest', async () => {
    const { buttons, root } = rows(200);
    const { app, look } = await watching(root);
    await look();
    app.nodesRead = 0;
    buttons[3].name = 'Renamed';
    app.repaint(rect(10, 64, 40, 12));
    expect((await look()).items[3].label).toBe('Renamed');
    expect(app.nodesRead).toBeLessThan(8);
  });

  test('finds a change that reaches the tree several looks after its pixels, and then leaves it alone', async () => {
    const { buttons, root } = rows(30);
    const { app, look } = await watching(root);
    app.repaint(rect(10, 64, 40, 12));
    for (let n = 0; n < 4; n++) await look();
    buttons[3].name = 'Renamed';
    await app.clock.sleep(2000);
    expect((await look()).items[3].label).toBe('Renamed');
    await app.clock.sleep(2000);
    app.nodesRead = 0;
    await look();
    expect(app.nodesRead).toBe(1);
  });

  test('looks again at pixels that changed before the tree did', async () => {
    const { buttons, root } = rows(30);
    const { app, look } = await watching(root);
    await look();
    app.repaint(rect(10, 64, 40, 12));
    await look();
    buttons[3].name = 'Late';
    expect((await look()).items[3].label).toBe('Late');
  });

  test('finds a hidden panel that came up over its neighbours in silence', async () => {
    const panel = ui('panel', '', [0, 100, 300, 120], { hidden: true }, button('Retry', 10, 110));
    const { root } = rows(30);
    root.children.push(panel);
    const { app, look } = await watching(root);
    await look();
    panel.states.push('showing');
    app.repaint(panel.bounds);
    expect(brief((await look()).items)).toContain('button Retry');
  });

  test("waits for the new places of a page's list that was scrolled in silence", async () => {
    const options = ['Red', 'Teal'].map((name, at) => ui('list item', name, [0, 0, 80, 90], { hidden: at > 0 }));
    const list = ui('list box', 'Colours', [0, 0, 80, 90], ...options);
    const { app, perceiver, look } = await watching(page(list));
    const settled = perceiver.expectChange();
    for (let step = 0; step < 12; step++) app.clock.after(16 * step, () => app.repaint(list.bounds));
    app.clock.after(100, () => app.emit({ event: 'node', handle: 'a tab', change: 'name' }));
    app.clock.after(16 * 11 + 500, () => options[1].states.push(options[0].states.pop()));
    await settled(progress);
    expect(brief((await look()).items)).toContain('option Teal');
  });

  test('follows a moved selection without reading the whole table', async () => {
    const cells = Array.from({ length: 30 }, (_, n) => ui('table cell', `Entry ${n}`, [0, n * 20, 200, 20]));
    const table = ui('table', '', [0, 0, 200, 600], ...cells, ui('table cell', 'Unseen', null));
    cells[0].states.push('selected');
    const { app, look } = await watching(frame(table));
    await look();
    app.nodesRead = 0;
    cells[1].states.push(cells[0].states.pop());
    app.emit({ event: 'node', handle: table.handle, change: 'selection' });
    app.repaint(cells[1].bounds);
    const selected = (await look()).items.filter(({ states }) => states.includes('selected'));
    expect(brief(selected)).toEqual(['cell Entry 1']);
    expect(app.nodesRead).toBeLessThan(8);
  });

  test('reads afresh after the helper was replaced', async () => {
    const { app, look } = await watching(frame(button('Old', 0, 0)));
    app.root = frame(button('New', 0, 0));
    app.emit({ event: 'restarted' });
    expect(brief((await look()).items)).toEqual(['button New']);
    expect(app.calls).toContain('watch');
  });
});

describe('what is out of view', () => {
  test('is listed on demand, under the same ids as what is in view', async () => {
    const { look, first } = await watching(rows(50).root);
    const { items } = await look({ reach: 'all' });
    expect(first.items).toHaveLength(30);
    expect(items.slice(0, 30).map(({ id }) => id)).toEqual(first.items.map(({ id }) => id));
    expect(items[49]).toMatchObject({ label: 'Row 49', where: 'below', states: ['offscreen'] });
  });

  test("includes a closed menu's commands, with the menus above them", async () => {
    const recent = ui('menu', 'Recent', null, ui('menu item', 'Clear', null));
    const { look, first } = await watching(
      frame(ui('menu bar', '', [0, 0, 900, 24], ui('menu', 'File', [0, 0, 40, 24], recent))),
    );
    expect(brief(first.items)).toEqual(['menu File']);
    const command = (await look({ reach: 'all' })).items.at(-1);
    expect(command).toMatchObject({ label: 'Clear', groups: ['File', 'Recent'], states: ['in-closed-menu'] });
  });

  test('is counted when a budget ends the read', async () => {
    const { app, look } = await watching(rows(200).root);
    app.mostNodes = 100;
    const { items, omitted } = await look({ reach: 'all' });
    expect(omitted).toBeGreaterThan(0);
    expect(items.length + omitted).toBe(200);
  });
});

describe('just before acting', () => {
  test('an item is read again even if nothing was heard of it', async () => {
    const save = button('Save', 0, 0);
    const { perceiver, first } = await watching(frame(save, button('Other', 0, 40)));
    save.bounds.x = 300;
    expect((await perceiver.recheck(first.items[0], progress)).bounds.x).toBe(300);
  });

  test('an element that now stands for something else is gone', async () => {
    const save = button('Save', 0, 0);
    const { perceiver, first } = await watching(frame(save));
    save.name = 'Delete';
    expect(await perceiver.recheck(first.items[0], progress)).toBeNull();
  });

  test('an item under a dialog that came up unheard is gone', async () => {
    const { app, perceiver, look, first } = await watching(frame(button('Save', 0, 0)));
    await look();
    app.windows.unshift(windowOf({ id: 2, kind: 'dialog', owner: 1, modal: true }));
    expect(await perceiver.recheck(first.items[0], progress)).toBeNull();
  });
});

describe('the cost of looking', () => {
  test('a window with a full tree needs no OCR, and one with none gets it', async () => {
    const [described, blank] = [new App(frame(button('Save', 0, 0))), new App(null)];
    for (const app of [described, blank]) await app.perceiver().observe({}, progress);
    expect([described.calls.includes('ocr'), blank.calls.includes('ocr')]).toEqual([false, true]);
  });

  test.each([
    ['a toolkit', 1, () => rows(30).root],
    ['a page, whose tree can lag', 2, () => page(...rows(30).root.children.map((one) => ({ ...one, web: true })))],
  ])(
    'a window that was there before is read whole once, and one of %s that has just opened %i times',
    async (_of, reads, root) => {
      const { app, look } = await watching(root());
      await look();
      expect(app.calls).not.toContain('tree');
      app.windows.unshift(windowOf({ id: 2, kind: 'dialog', owner: 1, modal: true }));
      app.emit({ event: 'windows' });
      for (const _ of [1, 2, 3]) await look();
      expect(app.calls.filter((method) => method === 'tree')).toHaveLength(reads);
    },
  );

  test('the next caller reads only what changed meanwhile, and nothing is asked until then', async () => {
    const { root } = rows(30);
    const label = text('Before', 600, 0);
    root.children.push(label);
    const { app, perceiver, look } = await watching(root);
    perceiver.standBy();
    label.name = 'After';
    app.repaint(label.bounds);
    expect(app.calls).toEqual([]);
    expect(brief((await look()).items)).toContain('text After');
    expect(app.calls).not.toContain('tree');
  });

  test('what is out of view, or in a closed dropdown, is read again for the next caller', async () => {
    const below = button('Old', 0, 2000, { hidden: true, tag: 'button' });
    const choices = ui('list', '', null, ui('list item', 'Oslo', null));
    const { perceiver } = await watching(page(ui('combo box', 'Port', [0, 0, 100, 20], choices), below));
    const all = async () => JSON.stringify((await perceiver.observe({ reach: 'all' }, progress)).items);
    expect(await all()).toMatch(/Oslo.*Old/);
    perceiver.standBy();
    [below.name, choices.children] = ['New', [ui('list item', 'Bergen', null)]];
    expect([...new Set((await all()).match(/Oslo|Bergen|Old|New/g))]).toEqual(['Bergen', 'New']);
  });

  test('a window that draws after its dialog has closed is waited for', async () => {
    const { app, perceiver, look } = await watching(frame(button('Go', 0, 0), ui('canvas', '', [0, 100, 900, 500])));
    app.windows.unshift(windowOf({ id: 2, kind: 'dialog', owner: 1, modal: true }));
    app.emit({ event: 'windows' });
    await look();
    const [began, settles] = [app.clock.now(), perceiver.expectChange()];
    app.clock.after(5, () => {
      app.windows.shift();
      app.emit({ event: 'windows' });
    });
    for (let band = 0; band < 20; band++)
      app.clock.after(50 + band * 20, () => app.repaint(rect(0, 100 + band * 25, 900, 25)));
    await settles(progress);
    expect(app.clock.now() - began).toBeGreaterThan(430);
  });

  test("another program's window with the same id is read anew", async () => {
    const { app, perceiver, look } = await watching(frame(button('Old', 0, 0)));
    perceiver.standBy();
    [app.root, app.windows] = [frame(button('New', 0, 0)), [windowOf({ pid: 200 })]];
    expect(brief((await look()).items)).toEqual(['button New']);
  });

  test('menus are kept when the rest is read again, and follow their own events', async () => {
    const undo = ui('menu item', 'Undo', null, { actions: ['click'] });
    const others = Array.from({ length: 50 }, (_, n) => ui('menu item', `Filter ${n}`, null, { actions: ['click'] }));
    const root = frame(ui('menu bar', '', [0, 0, 900, 20], ui('menu', 'Edit', [0, 0, 40, 20], undo, ...others)));
    const { app, perceiver } = await watching(root);
    const all = async () => (await perceiver.observe({ reach: 'all' }, progress)).items.map(({ label }) => label);
    await all();
    undo.name = 'Undo Paste';
    root.children.push(button('Apply', 0, 100));
    app.emit({ event: 'node', handle: undo.handle, change: 'name' });
    app.emit({ event: 'node', handle: root.handle, change: 'loaded' });
    app.nodesRead = 0;
    expect(await all()).toEqual(expect.arrayContaining(['Undo Paste', 'Filter 49', 'Apply']));
    expect(app.nodesRead).toBeLessThan(others.length);
  });

  test('the snapshot after settling asks the helper nothing more', async () => {
    const label = text('Before', 0, 0);
    const { app, perceiver, look } = await watching(frame(label));
    const settled = perceiver.expectChange();
    label.name = 'After';
    app.repaint(label.bounds);
    await settled(progress);
    app.calls.length = 0;
    expect(brief((await look()).items)).toEqual(['text After']);
    expect(app.calls).toEqual([]);
  });

  test('detaching ends the watch and gives back every handle', async () => {
    const root = frame(button('Save', 0, 0));
    const { app, perceiver } = await watching(root);
    await perceiver.detach();
    expect(app.calls.toSorted()).toEqual(['release', 'watch']);
    expect(app.released).toEqual([root.handle, root.children[0].handle]);
  });
});

describe('a failure is named', () => {
  test('when the app is frozen, and the next look after it thaws is whole', async () => {
    const save = button('Save', 0, 0);
    const { app, look } = await watching(frame(save));
    app.failure = new HelperError('timeout', 'No answer.');
    await expect(look()).rejects.toMatchObject({
      name: 'Fault',
      message: expect.stringMatching(/^Ledger is not responding/),
    });
    app.failure = null;
    save.name = 'Saved';
    expect(brief((await look()).items)).toEqual(['button Saved']);
  });

  test('when the app crashes before any event says so, and no other app is taken for it', async () => {
    const app = new App(frame(button('Save', 0, 0)));
    app.windows.push(windowOf({ id: 2, pid: 200, app: 'Mail' }));
    const perceiver = app.perceiver();
    for (const _ of [1, 2]) await perceiver.observe({}, progress);
    app.windows.shift();
    app.failure = new HelperError('gone', 'No such element.');
    await expect(perceiver.observe({}, progress)).rejects.toThrow(/^Ledger closed or crashed/);
  });
});
