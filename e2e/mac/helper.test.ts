/** What only the macOS helper has to get right, on the simulated Mac. */
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LONG_LIST, type WindowInfo } from '../../native/protocol.ts';
import type { DesktopEvent } from '../../src/core/ports.ts';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { until } from '../harness/desktop.ts';
import { Finder } from './apps/finder.ts';
import { Safari } from './apps/safari.ts';
import { CONTACTS, calculator, contacts, controlCentre, dock, inChromium, longList, timer } from './apps/small-apps.ts';
import { TextEdit } from './apps/text-edit.ts';
import { AX } from './simulator/attributes.ts';
import { FLAGS } from './simulator/input.ts';
import { noFixtureHelper, SimulatedMac } from './simulator/mac.ts';
import { ax, group, type SimulatedApp, window as windowOf } from './simulator/spec.ts';

async function start(running: SimulatedApp[], installed: SimulatedApp[] = []) {
  const mac = await SimulatedMac.start(running, installed);
  const helper = new HelperDesktop(mac.startHelper, 'darwin');
  onTestFinished(() => helper.close().finally(() => mac.stop()));
  const events: DesktopEvent[] = [];
  helper.subscribe((event) => events.push(event));
  const call: HelperDesktop['call'] = (method, params, options) =>
    helper.call(method, params, { timeoutMs: 60_000, ...options });
  const windows = async () => (await call('windows', {})).windows;
  const tree = async (window?: WindowInfo, budget = {}) =>
    call('tree', {
      window: (window ?? (await windows())[0]).id,
      scope: 'visible',
      maxNodes: 5000,
      budgetMs: 30_000,
      ...budget,
    });
  const named = async (name: string, window?: WindowInfo) =>
    (await tree(window, { scope: 'all' })).nodes.find((node) => node.name === name);
  return { mac, helper, call, events, windows, tree, named };
}

describe.skipIf(noFixtureHelper)('the macOS helper (simulated)', () => {
  it('reads only the visible rows of a huge table, in either scope, and counts them all', async () => {
    const { tree } = await start([contacts()]);
    for (const scope of ['visible', 'all']) {
      const table = (await tree(undefined, { scope })).nodes.find(({ role }) => role === 'AXTable');
      expect([table.children.length, table.childCount]).toEqual([20, CONTACTS]);
    }
  });

  it("lets a budget cut a long table's last rows, and neither the menus nor the text of the rows before", async () => {
    const names = Array.from({ length: 1500 }, (_, at) => `Loaf ${at}`);
    const { tree } = await start([longList('Loaves', names)]);
    const { nodes, truncated } = await tree(undefined, { scope: 'all', maxNodes: 300 });
    const read = nodes.map(({ name }) => name);
    const rows = nodes.filter(({ role }) => role === 'AXRow').length;
    expect([truncated, read.includes('As Text'), rows > 50]).toEqual([true, true, true]);
    expect(read).toEqual(expect.arrayContaining(names.slice(0, rows - 1)));
  });

  it('vouches for no word when a row of a long list went while it was searched', async () => {
    const { mac, tree } = await start([longList('Loaves', Array(LONG_LIST + 1).fill('Rye'))]);
    const { id } = mac.processes[0].all('AXRow')[3000];
    mac.spy = (_, on) => {
      if ((on as { element: number })?.element === id) throw AX.invalidElement;
    };
    const { nodes } = await tree(undefined, { scope: 'all', sought: ['Spelt'] });
    expect(nodes.find(({ role }) => role === 'AXTable').searched).toEqual([]);
  });

  it("tells a page's selection from its start however it was dragged, and not one that is in a field", async () => {
    const safari = new Safari('/order');
    safari.form.name = 'Ada';
    const { mac, call, tree } = await start([safari]);
    const [process] = mac.processes;
    const read = async (role: string) => (await tree()).nodes.find((node) => node.role === role && node.web);
    process.mark(process.all('AXWebArea')[0], ['Order a loaf\nName'.length, 'Order a '.length]);
    const from = (await read('AXHeading')).children[0];
    expect((await read('AXWebArea')).selection).toEqual({ text: 'loaf\nName', from });
    await call('focus', { node: (await read('AXTextField')).handle });
    expect((await read('AXTextField')).selection).toEqual({ text: 'Ada' });
    expect((await read('AXWebArea')).selection).toBeUndefined();
  });

  it('finds a cell from another of its table, by column and row, and none beyond the edge', async () => {
    const { tree, call } = await start([contacts()]);
    const cells = (await tree()).nodes.filter(({ role }) => role === 'AXCell').map(({ handle }) => handle);
    expect(await call('cell', { node: cells[0], row: 3, column: 0 })).toEqual({ node: cells[3] });
    expect(await call('cell', { node: cells[0], row: 0, column: 3 })).toEqual({ node: null });
  });

  it('gives what it has when a slow app uses up the budget of time', async () => {
    const { mac, tree } = await start([new Finder()]);
    mac.spy = (call) => call === 'actions' && sleep(20);
    const { nodes, truncated } = await tree(undefined, { budgetMs: 50 });
    expect([truncated, nodes[0].role]).toEqual([true, 'AXWindow']);
  });

  it('passes over one element that does not answer, and gives up on an app in which none does', async () => {
    const { mac, tree } = await start([calculator()]);
    const buttons = mac.processes[0].all('AXButton');
    let silent = buttons.filter(({ spec }) => spec.attributes.AXDescription === '7');
    mac.spy = (_, on) => {
      if (silent.some(({ id }) => id === (on as { element: number })?.element)) throw AX.cannotComplete;
    };
    const { nodes, truncated } = await tree();
    const names = nodes.map(({ name }) => name);
    expect([truncated, names.includes('7'), names.includes('8')]).toEqual([true, false, true]);
    silent = buttons;
    await expect(tree()).rejects.toMatchObject({ code: 'timeout' });
  });

  it('reads and watches an app that cannot answer at first, as while it launches', async () => {
    const { mac, call, events, windows, named } = await start([calculator()]);
    const [window] = await windows();
    const refusals = new Set(['observe', 'actions']);
    mac.spy = (name) => {
      if (refusals.delete(name)) throw AX.cannotComplete;
    };
    await call('watch', { window: window.id });
    await call('perform', { node: (await named('7', window)).handle, action: 'AXPress' });
    await until('a node event', () => events.some(({ event }) => event === 'node'));
    expect(refusals.size).toBe(0);
  });

  it("switches an Electron app's tree on and waits for the page", async () => {
    const app = inChromium(calculator());
    const { mac, named } = await start([app]);
    let reads = 0;
    mac.spy = (call, _, names) => {
      // The page comes only after a read that found none.
      if (call !== 'attributes' || !(names as string[]).includes('AXMenuBar') || ++reads < 2) return;
      app.built = app.switchedOn;
      mac.processes[0].render();
    };
    expect(await until('the page', () => named('7'))).toMatchObject({ role: 'AXButton' });
  });

  it("uses VoiceOver's switch on a browser alone, and puts it back when it ends", async () => {
    const [browser, other] = [calculator(), new TextEdit()].map((app) =>
      Object.assign(inChromium(app, 'AXEnhancedUserInterface'), { built: true }),
    );
    browser.appId = 'com.google.Chrome';
    const { helper, windows, tree } = await start([browser, other]);
    for (const window of await windows()) await tree(window);
    expect([browser.switchedOn, other.switchedOn]).toEqual([true, false]);
    await helper.close();
    expect(browser.switchedOn).toBe(false);
  });

  it("never asks an app for a password field's value", async () => {
    const { mac, call, named } = await start([new Safari('/account')]);
    const [secret] = mac.processes[0].all('AXTextField').filter(({ spec }) => spec.attributes.AXSubrole);
    const asked: string[] = [];
    mac.spy = (name, on, names) =>
      name === 'attributes' && (on as { element: number }).element === secret.id && asked.push(...(names as string[]));
    await expect(call('text', { node: (await named('Password')).handle, maxLength: 9 })).rejects.toMatchObject({
      code: 'refused',
    });
    expect(asked).toContain('AXRole');
    expect(asked).not.toContain('AXValue');
  });

  it('lists a sheet as a modal dialog that has the focus and is in its window’s picture', async () => {
    const { mac, call, windows, named } = await start([new TextEdit()]);
    const [document] = await windows();
    await call('chord', { key: 's', modifiers: ['meta'] });
    const [sheet, parent] = await windows();
    expect(sheet).toMatchObject({ kind: 'dialog', modal: true, owner: document.id, focused: true });
    expect(parent).toMatchObject({ id: document.id, title: 'Untitled', focused: false });
    expect((await named('Save', sheet)).states).toContain('default');
    expect(await named('Where:', sheet)).toBeDefined();
    mac.grants.screen = true;
    let pictured: unknown;
    mac.spy = (name, surfaces) => {
      if (name === 'capture') pictured = surfaces;
    };
    await call('capture', { window: document.id, rects: null });
    expect(pictured).toEqual([document.id, sheet.id]);
  });

  it('offers the Dock, Control Centre, and the menu bar of an app with no window', async () => {
    const finder = Object.assign(new Finder(), { folder: null });
    const { call, windows, named } = await start([finder, dock({ Finder: () => finder.reopen() }), controlCentre()]);
    const [desktop, dockWindow, extras] = await windows();
    expect([desktop, dockWindow, extras]).toMatchObject([
      { app: 'Finder', kind: 'desktop', focused: true },
      { app: 'Dock', kind: 'system' },
      { app: 'Control Center', kind: 'system' },
    ]);
    expect(await named('New Finder Window', desktop)).toMatchObject({ attributes: { shortcut: 'Meta+N' } });
    expect(await named('Wi‑Fi', extras)).toMatchObject({ actions: ['AXPress'] });
    await call('perform', { node: (await named('Finder', dockWindow)).handle, action: 'AXPress' });
    expect(finder.folder).toBe('Documents');
  });

  it.each([
    ['the app, as before macOS 26', []],
    ['Control Centre', [controlCentre()]],
  ])("offers an app's menu bar extra whose surface belongs to %s", async (_, others) => {
    const started = vi.fn();
    const { call, windows, named } = await start([new TextEdit(), timer(started), ...others]);
    const own = (await windows()).filter(({ app }) => app === 'Timer');
    expect(own).toMatchObject([{ kind: 'system', bounds: { x: 1160, y: 0, width: 40, height: 24 } }]);
    await call('perform', { node: (await named('Start', own[0])).handle, action: 'AXPress' });
    expect(started).toHaveBeenCalledOnce();
  });

  it('tells the format of what is selected, and none where the app does not tell the alignment', async () => {
    const plain = { AXFontName: 'Helvetica', AXFontFamily: 'Helvetica', AXFontSize: 12, AXATextAlignmentValue: 0 };
    const styles = [
      { from: 0, to: 4, style: { ...plain, AXFontName: 'Helvetica-BoldOblique' } },
      { from: 4, to: 8, style: { ...plain, AXFontName: 'Helvetica-Bold', AXUnderline: 1 } },
      { from: 8, to: 12, style: { ...plain, AXATextAlignmentValue: null } },
    ];
    const area = ax('AXTextArea', { AXValue: 'One two\nEnd.' }, { edit() {}, autofocus: 'end', styles });
    const render = () => [windowOf('Letter', [0, 30, 400, 300], [area])];
    const { call, tree } = await start([{ name: 'Writer', appId: 'org.example.writer', render }]);
    const read = async () => (await tree()).nodes.find(({ role }) => role === 'AXTextArea');
    const formatOf = async (start: number, end: number) => {
      await call('selectText', { node: (await read()).handle, start, end });
      return (await read()).selection.format;
    };
    expect(await formatOf(0, 3)).toEqual(['bold', 'italic', '12 pt', 'Helvetica']);
    expect(await formatOf(0, 7)).toEqual(['bold', 'partly italic', '12 pt', 'Helvetica', 'partly underlined']);
    expect(await formatOf(4, 12)).toBeUndefined();
  });

  it("changes a window's key when one child takes another's place, and only then", async () => {
    let key = 'first';
    const render = () => [windowOf('Steps', [0, 30, 400, 300], [{ ...group(undefined, []), key }])];
    const { mac, tree } = await start([{ name: 'Wizard', appId: 'org.example.wizard', render }]);
    const keyNow = async () => (await tree()).nodes[0].childrenKey;
    const before = await keyNow();
    expect(await keyNow()).toBe(before);
    key = 'second';
    mac.processes[0].render();
    expect(await keyNow()).not.toBe(before);
  });

  it('launches an installed app by its name', async () => {
    const { call, windows } = await start([new Finder()], [calculator()]);
    expect(await call('launch', { app: 'calculator' })).toEqual({ name: 'Calculator', appId: 'com.apple.calculator' });
    expect((await windows())[0]).toMatchObject({ title: 'Calculator', focused: true });
  });

  it('forgets a released handle', async () => {
    const { call, named } = await start([calculator()]);
    const { handle } = await named('7');
    await call('release', { handles: [handle] });
    await expect(call('perform', { node: handle, action: 'AXPress' })).rejects.toMatchObject({ code: 'gone' });
  });

  it('does not press a button late, once the frozen app that it gave up on thaws', async () => {
    const app = calculator();
    const { mac, call, named } = await start([app]);
    const { handle } = await named('7');
    const thaw = mac.hang(app);
    await expect(call('perform', { node: handle, action: 'AXPress' }, { timeoutMs: 200 })).rejects.toMatchObject({
      code: 'timeout',
    });
    thaw();
    await call('perform', { node: (await named('8')).handle, action: 'AXPress' });
    expect([await named('78'), await named('87')]).toEqual([undefined, undefined]);
  });

  it('refuses input without Accessibility and pictures without Screen Recording, and tells of a revoked grant', async () => {
    const { mac, call, events, windows } = await start([new TextEdit()]);
    const [{ id: window }] = await windows();
    await expect(call('capture', { window, rects: null })).rejects.toMatchObject({ code: 'no-screen' });
    await call('watch', { window });
    mac.grants.accessibility = false;
    await expect(call('typeText', { text: 'a' })).rejects.toMatchObject({ code: 'no-accessibility' });
    expect(mac.posted).toEqual([]);
    expect(await until('the news', () => events.find(({ event }) => event === 'lost'))).toMatchObject({
      what: 'accessibility',
    });
  });

  it("tells of the user's keys, and of a corner once for each throw", async () => {
    const { mac, call, events } = await start([new TextEdit()]);
    await call('watchInput', { on: true });
    for (const at of [
      { x: 500, y: 0 },
      { x: 1, y: 1 },
      { x: 0, y: 0 },
    ])
      mac.userDoes('move', at);
    mac.userDoes('key', { x: 0, y: 0 });
    await until('the key', () => events.length > 1);
    expect(events).toMatchObject([{ kind: 'corner', at: { x: 1, y: 1 } }, { kind: 'key' }]);
  });

  it('names the keys of a demonstration by what they type, and a shortcut by its key', async () => {
    const { mac, call, events } = await start([new TextEdit()]);
    await call('recordInput', { on: true });
    const press = (code: number, flags = 0, text: string = null) =>
      mac.deliver({ type: 'key', code, down: true, flags, text });
    press(56, FLAGS.Shift);
    press(0, FLAGS.Shift);
    press(14, FLAGS.Alt, '');
    press(1, FLAGS.Alt, 'ß');
    press(14, FLAGS.Control);
    press(6, FLAGS.Meta | FLAGS.Shift);
    for (const code of [76, 120, 49]) press(code);
    const told = () => events.map((one) => one.event === 'key' && [...one.modifiers, one.key].join('+'));
    await until('the space', () => told().includes(' '));
    expect(told()).toEqual(['shift+A', 'alt+ß', 'control+e', 'shift+meta+z', 'Enter', 'F2', ' ']);
  });

  it('records nothing while a password field has the focus', async () => {
    const safari = new Safari('/account');
    const { call, events, tree } = await start([safari]);
    const fields = (await tree()).nodes.filter(({ role }) => role === 'AXTextField');
    const [email, password] = ['Email', 'Password'].map((name) => fields.find((node) => node.name === name));
    await call('focus', { node: password.handle });
    await call('recordInput', { on: true });
    await call('typeText', { text: 'secret' });
    await call('click', { x: password.bounds.x, y: password.bounds.y, button: 'left', count: 1, modifiers: [] });
    await call('focus', { node: email.handle });
    await call('typeText', { text: 'a' });
    await until('the key', () => events.length > 0);
    expect([safari.form.password, events]).toMatchObject(['secret', [{ event: 'key', key: 'a' }]]);
  });

  it('makes no tap that would hear no keys, and names the permission that it lacks', async () => {
    const { mac, call } = await start([new TextEdit()]);
    mac.grants.inputMonitoring = false;
    const spy = vi.spyOn(mac, 'spy');
    await expect(call('recordInput', { on: true })).rejects.toMatchObject({
      code: 'refused',
      message: expect.stringContaining('Input Monitoring'),
    });
    expect(spy).not.toHaveBeenCalledWith('tapPresses', true);
  });

  it('drags to the end, and lets go where it began when it is cancelled half-way', async () => {
    const { mac, call } = await start([new Finder()]);
    const [from, to] = [
      { x: 400, y: 200 },
      { x: 600, y: 500 },
    ];
    await call('drag', { from, to });
    expect(mac.posted.splice(0).at(-1)).toMatchObject({ type: 'button', down: false, at: to });
    const stop = new AbortController();
    mac.spy = (name, event) => {
      if (name !== 'post' || (event as { type: string }).type !== 'drag' || stop.signal.aborted) return;
      stop.abort();
      // Requests are read in order, so the cancellation has arrived once this is answered.
      return call('hello', {});
    };
    await expect(call('drag', { from, to }, { signal: stop.signal })).rejects.toThrow();
    await until('the release', () => mac.held.buttons.size === 0);
    expect(mac.posted.at(-1)).toMatchObject({ type: 'button', down: false, at: from });
  });

  it('lets go of what a helper that died was holding, and scrolls down in negative lines', async () => {
    const { mac, call } = await start([new Finder()]);
    mac.held.keys.add(55);
    mac.held.buttons.add('left');
    await call('releaseInput', {});
    expect([...mac.held.keys, ...mac.held.buttons]).toEqual([]);
    await call('scroll', { x: 400, y: 300, dx: 0, dy: 2 });
    expect(mac.posted.filter(({ type }) => type === 'wheel')).toMatchObject([{ vertical: -3 }, { vertical: -3 }]);
  });

  it('presses an arrow with the flags of a real one, and does not leave Fn held', async () => {
    const { mac, call } = await start([new Finder()]);
    await call('chord', { key: 'ArrowDown', modifiers: [] });
    expect(mac.posted).toMatchObject([
      { down: true, flags: 0xa00000 },
      { down: false, flags: 0 },
    ]);
  });

  it("turns Vision's boxes into pixels of the image that was sent", async () => {
    const { mac, call } = await start([new Finder()]);
    const box = { x: 0.1, y: 0.5, width: 0.5, height: 0.25 };
    mac.observations = [{ text: 'Save', confidence: 0.5, bounds: box, words: [box] }];
    const image = { width: 200, height: 100, pixels: new Uint8Array(20_000) };
    const rects = [{ x: 100, y: 20, width: 100, height: 40 }];
    const { results } = await call('recognize', { ...image, rects, layout: 'line', languages: ['en'] });
    const word = { text: 'Save', confidence: 0.5, bounds: { x: 110, y: 30, width: 50, height: 10 } };
    expect(results).toEqual([[{ ...word, words: [word] }]]);
  });
});
