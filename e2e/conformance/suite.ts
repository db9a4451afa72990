/** What every helper has to do alike. One suite, so that the Linux and the macOS helper cannot drift apart. */
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { LINUX_ATTRIBUTES, SHARED_ATTRIBUTES } from '../../native/attributes.ts';
import { LONG_LIST, type Method, PROTOCOL_VERSION, type RawNode, type WindowInfo } from '../../native/protocol.ts';
import { centre, contains } from '../../src/core/geometry.ts';
import type { DesktopEvent } from '../../src/core/ports.ts';
import type { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { until } from '../harness/desktop.ts';
import { ON_THE_PAGE, PAGE_TITLE, SENTENCE } from './page.ts';

/** A desktop with a calculator that shows 0, and an editor on an empty file. */
export interface Subject {
  helper: HelperDesktop;
  calculator: RegExp;
  editor: RegExp;
  /** What the editor's file holds, read from outside the helper. */
  saved(): string | undefined;
  /** Stops the calculator, until the function that it returns is called. */
  freeze(window: WindowInfo): () => void;
  /** Brings up a window with a password field that holds `PASSWORD`, and gives the pattern of its title. */
  showLogin?(): Promise<RegExp>;
  /** Brings up a toolkit's table whose second row has 'Cost' in its third column, and gives the pattern of its title. */
  showTable?(): Promise<RegExp>;
  /** Brings up a toolkit's table with one column of these, and gives the pattern of its title. */
  showList?(rows: string[]): Promise<RegExp>;
  /** Brings up editable text in which 'Middle' is centred and 'Edge' is on the right. */
  showAligned(): Promise<RegExp>;
  /** Opens `PAGE` in a browser. */
  showPage(): Promise<unknown>;
  close(): Promise<void>;
}

export const PASSWORD = 'hunter2-secret';
/** The limits only end a hang. */
const PATIENT = { timeoutMs: 60_000 };
const VISIBLE = { scope: 'visible', maxNodes: 5000, budgetMs: 30_000 } as const;
const NO_WINDOW = 0x7fff_fff0;

export function conformance(open: () => Promise<Subject>, { dialogs = true } = {}): void {
  let subject: Subject;
  let calculator: WindowInfo;
  let editor: WindowInfo;
  let opened: Promise<WindowInfo> | undefined;

  const call: HelperDesktop['call'] = (method, params, options = PATIENT) =>
    subject.helper.call(method, params, options);
  const windows = async () => (await call('windows', {})).windows;
  const titled = (title: RegExp) =>
    until(`a window titled ${title}`, async () =>
      (await windows()).find((one) => one.kind !== 'system' && one.kind !== 'desktop' && title.test(one.title)),
    );
  const tree = (window: WindowInfo, budget = {}) => call('tree', { window: window.id, ...VISIBLE, ...budget });
  const find = (window: WindowInfo, fits: (node: RawNode) => boolean) =>
    until(`a node for ${fits}`, async () => (await tree(window)).nodes.find(fits));
  const key = (digit: string) => find(calculator, (node) => node.name === digit && /button/i.test(node.role));
  const showing = (digits: string) =>
    find(
      calculator,
      (node) => !/button/i.test(node.role) && (node.value ?? node.name).replace(/\D/g, '').endsWith(digits),
    );
  const textArea = () =>
    find(editor, ({ states }) => ['editable', 'multiline', 'showing'].every((state) => states.includes(state)));
  const page = () => {
    opened ??= subject.showPage().then(() => titled(PAGE_TITLE));
    return opened;
  };
  const command = () => [subject.helper.platform === 'darwin' ? 'meta' : 'control'] as ['meta'];
  const codeOf = (work: Promise<unknown>) =>
    work.then(
      () => 'no error',
      (error) => error.code,
    );

  async function raise(window: WindowInfo) {
    await call('window', { window: window.id, op: 'raise' });
    await until('the focus', async () => (await call('focused', {})).window === window.id);
  }

  async function typeInEditor(text: string) {
    const { handle } = await textArea();
    await raise(editor);
    await call('focus', { node: handle });
    await until('the caret', async () => (await call('focused', {})).node === handle);
    await call('chord', { key: 'a', modifiers: command() });
    await call('typeText', { text });
    await until('the text', async () => (await textArea()).value === text);
    return handle;
  }

  async function expectSaved(text: string) {
    await call('chord', { key: 's', modifiers: command() });
    await expect.poll(() => subject.saved(), { timeout: PATIENT.timeoutMs }).toBe(text);
  }

  beforeAll(async () => {
    subject = await open();
    [calculator, editor] = [await titled(subject.calculator), await titled(subject.editor)];
  });
  afterAll(() => subject?.close());

  it('speaks this version of the protocol, with accessibility granted and one primary display', async () => {
    expect(await call('hello', {})).toMatchObject({ protocol: PROTOCOL_VERSION, platform: subject.helper.platform });
    expect(await call('permissions', {})).toMatchObject({ accessibility: 'granted' });
    const primary = (await call('displays', {})).displays.filter((display) => display.primary);
    expect(primary).toMatchObject([{ bounds: { x: 0, y: 0 } }]);
  });

  it('puts a raised window first, gives it alone the focus, and calls its app the front one', async () => {
    for (const [front, back] of [
      [editor, calculator],
      [calculator, editor],
    ]) {
      await raise(front);
      const ours = async () =>
        (await windows())
          .filter(({ id }) => id === front.id || id === back.id)
          .map(({ id, focused }) => ({ id, focused }));
      await expect.poll(ours, { timeout: PATIENT.timeoutMs }).toEqual([
        { id: front.id, focused: true },
        { id: back.id, focused: false },
      ]);
      expect((await call('apps', {})).apps.filter((app) => app.front)).toMatchObject([{ pid: front.pid }]);
    }
  });

  it('gives a tree in which parents come first and every link holds both ways', async () => {
    await key('7');
    const { nodes, roots, truncated } = await tree(calculator);
    const place = new Map(nodes.map((node, index) => [node.handle, index]));
    expect([truncated, place.size]).toEqual([false, nodes.length]);
    expect(nodes.filter(({ parent }) => parent === null).map(({ handle }) => handle)).toEqual(roots);
    for (const [index, node] of nodes.entries()) {
      expect(node.childCount).toBeGreaterThanOrEqual(node.children.length);
      for (const child of node.children) expect(nodes[place.get(child)].parent).toBe(node.handle);
      if (node.parent === null) continue;
      expect(place.get(node.parent)).toBeLessThan(index);
      expect(nodes[place.get(node.parent)].children).toContain(node.handle);
    }
  });

  it('stops at the budget of nodes, and says so', async () => {
    const { nodes, truncated } = await tree(calculator, { maxNodes: 4 });
    expect(truncated).toBe(true);
    expect(nodes.length).toBeGreaterThan(0);
    expect(nodes.length).toBeLessThanOrEqual(4);
  });

  it('reads closed menus only when asked for everything, and does not call them showing', async () => {
    const isSave = (node: RawNode) => /menu ?item/i.test(node.role) && /^Save(…)?$/.test(node.name.trim());
    expect((await tree(editor)).nodes.filter(isSave)).toEqual([]);
    const entry = (await tree(editor, { scope: 'all' })).nodes.find(isSave);
    expect(entry).toMatchObject({ bounds: null, states: expect.not.arrayContaining(['showing']) });
  });

  it('keeps a handle from read to read, and finds the element under a point by it', async () => {
    await raise(calculator);
    const { handle, bounds, states } = await key('5');
    expect(states).toContain('showing');
    expect(contains(calculator.bounds, centre(bounds))).toBe(true);
    const again = await call('nodes', { handles: [handle], deep: false, ...VISIBLE });
    expect(again).toMatchObject({ nodes: [{ handle, name: '5', bounds }], gone: [] });
    expect(await call('hitTest', { window: calculator.id, ...centre(bounds) })).toEqual({ node: handle });
  });

  it("presses by an element's action without moving the pointer, and tells of the change", async () => {
    const events: DesktopEvent[] = [];
    const { handle, actions } = await key('7');
    onTestFinished(subject.helper.subscribe((event) => events.push(event)));
    await call('watch', { window: calculator.id });
    const { x, y } = await call('pointer', {});
    const action = actions.find((name) => /click|press/i.test(name));
    expect(await call('perform', { node: handle, action })).toEqual({ accepted: true });
    await showing('7');
    await until('a node event', () => events.some(({ event }) => event === 'node'));
    expect(await call('pointer', {})).toMatchObject({ x, y });
    expect(await call('perform', { node: handle, action: 'no such action' })).toEqual({ accepted: false });
    await call('watch', { window: null });
  });

  it("clicks where it is told, and does not report that as the user's input", async () => {
    const events: DesktopEvent[] = [];
    onTestFinished(subject.helper.subscribe((event) => events.push(event)));
    await raise(calculator);
    await call('watchInput', { on: true });
    const at = centre((await key('8')).bounds);
    await call('click', { ...at, button: 'left', count: 1, modifiers: [] });
    await showing('8');
    expect(await call('pointer', {})).toMatchObject(at);
    await call('watchInput', { on: false });
    expect(events.filter(({ event }) => event === 'input')).toEqual([]);
  });

  it('types any text, with a linefeed as Return, and saves it by a chord', async () => {
    const text = 'Zoë <50%> 東京 😀\nOK';
    const node = await typeInEditor(text);
    expect(await call('text', { node, maxLength: 3 })).toEqual({ text: 'Zoë' });
    await expectSaved(text);
  });

  it('records keys and buttons, its own too, in order on one clock, and only while it is asked to', async () => {
    const events: Extract<DesktopEvent, { time: number }>[] = [];
    onTestFinished(subject.helper.subscribe((event) => 'time' in event && events.push(event)));
    await typeInEditor('0');
    const middle = centre((await textArea()).bounds);
    const at = { x: Math.round(middle.x), y: Math.round(middle.y) };
    const began = await call('recordInput', { on: true });
    await call('click', { ...at, button: 'left', count: 1, modifiers: ['shift'] });
    await call('chord', { key: 'a', modifiers: command() });
    await call('typeText', { text: 'aB \n' });
    await call('chord', { key: 'ArrowUp', modifiers: [] });
    await until('the last key', () => events.length >= 8);
    const ended = await call('recordInput', { on: false });
    const times = [began.now, ...events.map(({ time }) => time), ended.now];
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(ended.now).toBeGreaterThan(began.now);
    await typeInEditor('1');
    expect(events).toMatchObject([
      { event: 'button', button: 'left', down: true, at, modifiers: ['shift'] },
      { event: 'button', button: 'left', down: false, at },
      { event: 'key', key: 'a', modifiers: command() },
      { key: 'a', modifiers: [] },
      { key: 'B', modifiers: ['shift'] },
      ...[' ', 'Enter', 'ArrowUp'].map((key) => ({ key, modifiers: [] })),
    ]);
  });

  it('selects text by UTF-16 units, with -1 for the end, and tells what is selected', async () => {
    const node = await typeInEditor('😀 12345');
    expect(await call('selectText', { node, start: 5, end: -1 })).toEqual({ accepted: true });
    expect(await call('selection', { node })).toEqual({ range: { start: 5, end: 8 } });
    expect((await textArea()).selection).toMatchObject({ text: '345' });
    await call('typeText', { text: '9' });
    await expectSaved('😀 129');
    expect(await call('selection', { node })).toEqual({ range: { start: 6, end: 6 } });
    expect((await textArea()).selection).toBeUndefined();
  });

  it('finds no cell from an element that is in no table', async () => {
    expect(await call('cell', { node: (await textArea()).handle, row: 0, column: 0 })).toEqual({ node: null });
  });

  it('accepts a value exactly when the element takes it', async () => {
    const node = await typeInEditor('1');
    const { accepted } = await call('setValue', { node, value: '2' });
    expect(await call('text', { node, maxLength: 10 })).toEqual({ text: accepted ? '2' : '1' });
    await expectSaved(accepted ? '2' : '1');
    expect(await call('setValue', { node: (await key('1')).handle, value: 'x' })).toEqual({ accepted: false });
  });

  it('stops typing when cancelled, and leaves no key held', async () => {
    await typeInEditor('0');
    const stop = new AbortController();
    const long = '!'.repeat(20_000);
    const typing = call('typeText', { text: long }, { ...PATIENT, signal: stop.signal }).catch(() => 'stopped');
    await until('the first character', async () => (await textArea()).value.length > 1);
    stop.abort();
    expect(await typing).toBe('stopped');
    // With Shift still down this would be another '!'.
    await call('chord', { key: '1', modifiers: [] });
    const { handle: node } = await textArea();
    const typed = await until('the last key', async () =>
      (await call('text', { node, maxLength: 30_000 })).text.match(/^0!+1$/),
    );
    expect(typed[0].length).toBeLessThan(long.length);
  });

  it('captures one part for each rectangle, in pixels of its scale', async (context) => {
    if ((await call('permissions', {})).screen !== 'granted') context.skip('Screen Recording is not granted.');
    const { x, y } = centre(calculator.bounds);
    const rects = [
      { x, y, width: 10, height: 4 },
      { x: -9000, y: -9000, width: 5, height: 5 },
    ];
    const { scale, parts, pixels } = await call('capture', { window: calculator.id, rects });
    expect(parts).toMatchObject([
      { rect: rects[0], width: 10 * scale, height: 4 * scale },
      { width: 0, height: 0 },
    ]);
    expect(pixels.length).toBe(10 * 4 * scale * scale * 4);
    const whole = await call('capture', { window: calculator.id, rects: null });
    expect(whole.parts).toMatchObject([{ rect: calculator.bounds }]);
  });

  it('answers for each rectangle of a blank image with no lines', async () => {
    const rects = [0, 40].map((y) => ({ x: 0, y, width: 100, height: 40 }));
    const image = { width: 100, height: 80, pixels: new Uint8Array(8000).fill(255) };
    expect(await call('recognize', { ...image, rects, layout: 'block', languages: ['en'] })).toEqual({
      results: [[], []],
    });
  });

  const image = { width: 4, height: 4, pixels: new Uint8Array(16), rects: [], layout: 'line', languages: [] };
  const click = { x: 5, y: 5, button: 'left', count: 1, modifiers: [] };
  it.each([
    ['a method that does not exist', 'dance', {}, 'bad-request'],
    ['a parameter of the wrong type', 'tree', { window: 'first', ...VISIBLE }, 'bad-request'],
    ['a key that does not exist', 'chord', { key: 'Hyperspace', modifiers: [] }, 'bad-request'],
    ['a control character', 'typeText', { text: '\u001b' }, 'bad-request'],
    ['half a surrogate pair', 'typeText', { text: '\ud83d' }, 'bad-request'],
    ['a click off the screen', 'click', { ...click, x: -90_000 }, 'bad-request'],
    ['no clicks', 'click', { ...click, count: 0 }, 'bad-request'],
    ['an endless scroll', 'scroll', { x: 5, y: 5, dx: 0, dy: 1e9 }, 'bad-request'],
    ['an image of the wrong size', 'recognize', { ...image, width: 5 }, 'bad-request'],
    [
      'a rectangle outside its image',
      'recognize',
      { ...image, rects: [{ x: 2, y: 2, width: 9, height: 9 }] },
      'bad-request',
    ],
    ['an app that is not installed', 'launch', { app: 'No Such App' }, 'not-found'],
    ['the tree of a window that is gone', 'tree', { window: NO_WINDOW, ...VISIBLE }, 'gone'],
    ['raising a window that is gone', 'window', { window: NO_WINDOW, op: 'raise' }, 'gone'],
    ['a handle that it never gave', 'perform', { node: 'nonsense', action: 'click' }, 'gone'],
  ])('names the fault in %s, and lives on', async (_, method, params, code) => {
    const { pid } = await call('hello', {});
    expect(await codeOf(call(method as Method, params))).toBe(code);
    expect(await call('hello', {})).toMatchObject({ pid });
  });

  it('times out on a frozen app, serves the others meanwhile, and reads it again once it thaws', async () => {
    const { pid } = await call('hello', {});
    const thaw = subject.freeze(calculator);
    try {
      const stuck = codeOf(call('tree', { window: calculator.id, ...VISIBLE }, { timeoutMs: 500 }));
      expect((await windows()).map(({ id }) => id)).toContain(calculator.id);
      await textArea();
      expect(await stuck).toBe('timeout');
    } finally {
      thaw();
    }
    await until('the thaw', () =>
      tree(calculator).then(
        ({ nodes }) => nodes.length > 10,
        () => false,
      ),
    );
    expect(await call('hello', {})).toMatchObject({ pid });
  });

  it('minimises a window, and raises it again', async () => {
    const minimized = async () => (await windows()).find(({ id }) => id === calculator.id)?.minimized;
    await call('window', { window: calculator.id, op: 'minimize' });
    await until('it to be minimised', minimized);
    await raise(calculator);
    await expect.poll(minimized, { timeout: PATIENT.timeoutMs }).toBe(false);
  });

  it.runIf(dialogs)('never reads or writes a password field', async () => {
    const window = await titled(await subject.showLogin());
    const { handle: node } = await find(window, ({ states }) => states.includes('secure'));
    const { nodes } = await tree(window, { scope: 'all' });
    expect(nodes.find(({ handle }) => handle === node).value).toBeUndefined();
    expect(JSON.stringify(nodes)).not.toContain(PASSWORD);
    expect(await codeOf(call('text', { node, maxLength: 100 }))).toBe('refused');
    expect(await codeOf(call('selection', { node }))).toBe('refused');
    expect(await codeOf(call('setValue', { node, value: 'x' }))).toBe('refused');
  });

  it.runIf(dialogs)("gives a cell's row and column, from 0", async () => {
    const cell = await find(await titled(await subject.showTable()), ({ name }) => name === 'Cost');
    expect(cell.attributes).toMatchObject({ row: '1', column: '2' });
  });

  const loaves = (count: number) => Array.from({ length: count }, (_, at) => `Loaf ${at}`);
  const rowsIn = (nodes: RawNode[]) => nodes.map(({ name }) => name).filter((name) => /^(Loaf|Spelt) \d+$/.test(name));

  it.runIf(dialogs)(
    'reads all of a table of several hundred rows, in order, only when asked for everything',
    async () => {
      const rows = loaves(450);
      const window = await titled(await subject.showList(rows));
      await expect
        .poll(async () => rowsIn((await tree(window, { scope: 'all' })).nodes), { timeout: PATIENT.timeoutMs })
        .toEqual(rows);
      expect(rowsIn((await tree(window)).nodes).length).toBeLessThan(50);
    },
  );

  it.runIf(dialogs)('searches a long list, and vouches for no word that too many rows hold', async () => {
    const rows = loaves(LONG_LIST + 50).map((row, at) => (at % 2000 === 30 ? `Spelt ${at}` : row));
    const window = await titled(await subject.showList(rows));
    await find(window, ({ childCount }) => childCount >= rows.length);
    const { nodes, truncated } = await tree(window, { scope: 'all', sought: ['spelt', 'Loaf', 'Barley'] });
    expect([truncated, nodes.flatMap(({ searched }) => searched ?? [])]).toEqual([false, ['spelt', 'Barley']]);
    expect(rowsIn(nodes)).toEqual([...rows.slice(0, 20), 'Spelt 30', 'Spelt 2030', 'Spelt 4030']);
  });

  it("gives every shared attribute and no unknown one, and marks a page's elements and no others as web", async () => {
    const window = await page();
    const nodes = await until('the page', async () => {
      const read = await tree(window, { scope: 'all' });
      return read.nodes.some(({ name }) => name === 'Rye') && read.nodes;
    });
    for (const attribute of SHARED_ATTRIBUTES.filter((name) => name !== 'row' && name !== 'column')) {
      const [name, value] = ON_THE_PAGE[attribute];
      const holders = nodes.filter((node) => node.name === name && node.web);
      expect
        .soft(
          holders.map(({ attributes }) => attributes?.[attribute]),
          attribute,
        )
        .toContain(value);
    }
    const known: string[] = [...SHARED_ATTRIBUTES, ...(subject.helper.platform === 'linux' ? LINUX_ATTRIBUTES : [])];
    const given = nodes.flatMap(({ attributes }) => Object.keys(attributes ?? {}));
    expect(given.filter((name) => !known.includes(name))).toEqual([]);
    expect(nodes.filter(({ parent, web }) => parent === null && web)).toEqual([]);
  });

  it('selects words in a page outside its fields, and tells them, their place and where they start', async () => {
    const window = await page();
    await raise(window);
    const { handle: node } = await find(window, ({ name }) => name === SENTENCE);
    const range = { start: SENTENCE.indexOf('every'), end: SENTENCE.indexOf(' morning') };
    expect(await call('selectText', { node, ...range })).toEqual({ accepted: true });
    const { selection } = await find(window, (one) => one.web && one.selection?.text === 'every');
    expect(selection.from).toBe(node);
    expect(await call('selection', { node })).toEqual({ range });
  });

  it('tells that selected words are centred, or on the right', async () => {
    const window = await titled(await subject.showAligned());
    await raise(window);
    const { handle: node, value } = await find(
      window,
      (one) => one.states.includes('editable') && /Edge/.test(one.value),
    );
    await call('focus', { node });
    await until('the caret', async () => (await call('focused', {})).node === node);
    for (const [word, alignment] of Object.entries({ Middle: 'centred', Edge: 'right-aligned' })) {
      await call('selectText', { node, start: value.indexOf(word), end: value.indexOf(word) + word.length });
      const { selection } = await find(window, (one) => one.selection?.text === word);
      expect(selection.format?.filter((told) => /centred|aligned|justified/.test(told))).toEqual([alignment]);
    }
  });

  it('closes a window, after which its elements are gone', async () => {
    await typeInEditor('3');
    await expectSaved('3');
    const { handle } = await textArea();
    await call('window', { window: editor.id, op: 'close' });
    await until('it to close', async () => (await windows()).every(({ id }) => id !== editor.id));
    const gone = () => call('nodes', { handles: [handle], deep: false, ...VISIBLE }).then((read) => read.gone, String);
    await expect.poll(gone, { timeout: PATIENT.timeoutMs }).toEqual([handle]);
  });
}

/** For real programs, whose windows name a real process. */
export function stopProcess({ pid }: WindowInfo): () => void {
  if (pid <= 0) throw new Error('The window has no process.');
  process.kill(pid, 'SIGSTOP');
  return () => process.kill(pid, 'SIGCONT');
}
