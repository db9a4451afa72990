import { afterAll, beforeAll, expect, test } from 'vitest';
import { openBrowser, until } from '../harness/desktop.ts';
import { servePages } from '../harness/pages.ts';
import { BUDGET, Session } from './session.fixture.ts';

const ROWS = Array.from({ length: 600 }, (_, n) => `<li><a href="/row${n}">Row ${n}</a></li>`).join('');
const PAGE = `<title>Orders</title>
<label>Name <input oninput="report({ typed: value })"></label>
<input type="password" aria-label="Secret" value="hunter2">
<button onclick="report('saved'); out.textContent = 'Saved'; gone.remove()">Save</button>
<input aria-label="Digits" id="r4" name="otp" type="tel" autocomplete="one-time-code" size="2">
<button id="gone">Discard</button><p id="out">Unsaved</p>
<div role="img" aria-label="Card" draggable="true" style="width:60px;height:30px;background:#00f"></div>
<div role="img" aria-label="Tray" ondragover="event.preventDefault()" ondrop="report('dropped')"
  style="width:90px;height:60px;margin-left:250px;background:#0f0"></div>
<ul>${ROWS}</ul>
<footer>End<div style="position:fixed;top:0;right:0"><button onclick="report('accepted')">Accept</button></div></footer>`;

const session = new Session();
let site: Awaited<ReturnType<typeof servePages>>;
let window: number;
const reported = (value) =>
  until('the page to report', () => site.reports.some((report) => JSON.stringify(report) === JSON.stringify(value)));

// At scale 2 and away from the origin, so that every test also proves the coordinates.
beforeAll(async () => {
  site = await servePages({ '/': PAGE });
  const flags = ['--force-device-scale-factor=2', '--window-position=40,20', '--window-size=580,420'];
  ({ window } = await openBrowser(session.desktop, site.url('/'), /Orders/, { flags }));
  await session.node(window, 'Accept');
});
afterAll(() => site?.close());

test('a visible read leaves out rows that are off screen, and a whole read has them', async () => {
  const visible = await session.tree(window);
  expect(visible.find((node) => node.role === 'link').attributes.url).toBe(site.url('/row0'));
  expect(visible.find((node) => node.role === 'document web').attributes.url).toBe(site.url('/'));
  expect(visible.filter((node) => node.role === 'link').length).toBeLessThan(30);
  const all = await session.tree(window, { scope: 'all' });
  expect(all.filter((node) => node.role === 'link')).toHaveLength(600);
  const seen = new Set([null]);
  for (const node of all) {
    expect(seen.has(node.parent)).toBe(true);
    seen.add(node.handle);
  }
});

test('a read that runs out of nodes says so', async () => {
  const read = await session.call('tree', { window, ...BUDGET, scope: 'all', maxNodes: 50 });
  expect([read.nodes.length, read.truncated]).toEqual([50, true]);
});

test('a fixed banner whose parent is off screen is found, hit and clicked where it is drawn', async () => {
  const { handle, bounds } = await session.node(window, 'Accept');
  const hit = () =>
    session.call('hitTest', { window, x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 });
  await until('the hit', async () => (await hit()).node === handle);
  await session.click(bounds);
  await reported('accepted');
});

test("the browser's own controls are in screen pixels too", async () => {
  const bar = await session.node(window, 'Address and search bar');
  await session.click(bar.bounds);
  await until('the focus', async () => (await session.call('focused', {})).node === bar.handle);
  await session.key('Escape');
});

test('a password is never read or set', async () => {
  const { handle, states } = await session.node(window, 'Secret');
  expect(states).toContain('secure');
  expect(JSON.stringify(await session.tree(window, { scope: 'all' }))).not.toMatch(/hunter2|•••/);
  await expect(session.call('text', { node: handle, maxLength: 99 })).rejects.toMatchObject({ code: 'refused' });
  await expect(session.call('setValue', { node: handle, value: 'x' })).rejects.toMatchObject({ code: 'refused' });
});

test("a field's form name and type are passed on, since Chromium keeps its autocomplete to itself", async () => {
  const { attributes } = await session.node(window, 'Digits');
  expect(attributes).toMatchObject({ id: 'otp r4', 'input-type': 'tel' });
});

test('a drag is a real drag and drop', async () => {
  const [card, tray] = [await session.node(window, 'Card'), await session.node(window, 'Tray')];
  const inside = ({ bounds }) => ({ x: bounds.x + 20, y: bounds.y + 20 });
  // A starved browser can miss the whole gesture, which has a fixed pace.
  await until('the drop', async () => {
    await session.call('drag', { from: inside(card), to: inside(tray) });
    return site.reports.includes('dropped');
  });
});

test('text with more foreign characters than there are spare keys arrives whole', async () => {
  const field = await session.node(window, (node) => node.role === 'entry' && node.name.trim() === 'Name');
  await session.click(field.bounds);
  await until('the focus', async () => (await session.call('focused', {})).node === field.handle);
  const typed = 'Éé 天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏 한글 😀!';
  await session.call('typeText', { text: typed });
  await reported({ typed });
});

test('a press is told by tree events and damage, and a removed element is gone', async () => {
  const [save, discard] = [await session.node(window, 'Save'), await session.node(window, 'Discard')];
  expect(await session.call('watch', { window })).toEqual({ damage: true });
  expect(await session.call('perform', { node: save.handle, action: 'no such' })).toEqual({ accepted: false });
  await session.call('perform', { node: save.handle, action: save.actions[0] });
  await reported('saved');
  await until('a tree event', () =>
    session.events.some(
      (event) => event.event === 'node' && event.change === 'children' && event.handle === discard.parent,
    ),
  );
  await until('damage', () => session.events.some((event) => event.event === 'damage' && event.window === window));
  const again = () => session.call('nodes', { handles: [discard.handle], deep: false, ...BUDGET });
  await until('the element to be gone', async () => (await again()).gone.includes(discard.handle));
  await expect(session.call('perform', { node: discard.handle, action: 'press' })).rejects.toMatchObject({
    code: 'gone',
  });
  await session.call('watch', { window: null });
});

test('an off-screen row is revealed', async () => {
  const row = await session.node(window, 'Row 400', { scope: 'all' });
  await session.call('reveal', { node: row.handle });
  expect((await session.node(window, 'Row 400')).handle).toBe(row.handle);
});

test('a long list gives the rows in view, read from the window or from the list, and the banner after it', async () => {
  const isRow = ({ role, states }) => role === 'link' && states.includes('showing');
  const rowsOf = (nodes) => nodes.filter(isRow).map(({ name }) => name);
  const all = await session.tree(window, { scope: 'all' });
  const middle = all.find(({ name }) => name === 'Row 300');
  await session.call('reveal', { node: middle.handle });
  await session.node(window, 'Row 300');
  const shown = rowsOf(await session.tree(window, { scope: 'all' }));
  const visible = await session.tree(window);
  const list = { handles: [all.find(({ role }) => role === 'list').handle], deep: true, ...BUDGET };
  expect(shown.length).toBeGreaterThan(5);
  expect(rowsOf(visible)).toEqual(shown);
  expect(rowsOf((await session.call('nodes', list)).nodes)).toEqual(shown);
  expect(visible.map(({ name }) => name)).toContain('Accept');
});
