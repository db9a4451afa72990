import { text } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { type Opened, openBrowser, openProgram, tool, until } from '../harness/desktop.ts';
import { servePages } from '../harness/pages.ts';
import { find, Session } from './session.ts';

const DISPLAY_WIDTH = 1100;

let session: Session;
const opened: Opened[] = [];

beforeAll(async () => {
  session = await Session.start({ width: 2 * DISPLAY_WIDTH, height: 900 });
  for (const [name, x] of [
    ['first', 0],
    ['second', DISPLAY_WIDTH],
  ])
    await tool(session.desktop, 'xrandr', '--setmonitor', name, `${DISPLAY_WIDTH}/290x900/238+${x}+0`, 'none');
});
afterEach(async () => {
  await session.perceiver.detach();
  Object.assign(session.own, { pids: [], callerPids: [] });
  await Promise.all(opened.splice(0).map((one) => one.close()));
  await until('an empty desktop', async () =>
    (await windows()).every(({ kind }) => kind !== 'normal' && kind !== 'dialog'),
  );
});
afterAll(() => session?.stop());

const windows = async () => (await session.helper.call('windows', {})).windows;

async function open(command: string[], title: RegExp, env = {}) {
  const one = await openProgram(session.desktop, command, title, { env, stdio: ['ignore', 'pipe', 'ignore'] });
  opened.push(one);
  return one;
}

const zenity = (title: string, args: string[], env = {}) =>
  open(['zenity', `--title=${title}`, ...args], new RegExp(`^${title}$`), env);

async function moveTo(window: number, x: number, y: number): Promise<void> {
  await tool(session.desktop, 'wmctrl', '-ir', String(window), '-e', `0,${x},${y},-1,-1`);
  await until(
    'the window to move',
    async () => Math.abs((await windows()).find(({ id }) => id === window).bounds.x - x) < 60,
  );
}

describe('the target', () => {
  test("is never Farthing's panel or the calling terminal, whose echo of the goal is not read even over it", async () => {
    const target = await zenity('Order', ['--question', '--text=Ship the parcel?', '--width=500', '--height=300']);
    const goal = 'approve the shipment';
    const terminal = await open(['xterm', '-T', 'Shell', '-e', 'sh', '-c', `echo ${goal}; exec cat`], /Shell/);
    const panel = await zenity('Farthing', ['--info', `--text=${goal}`]);
    for (const [{ window }, y] of [
      [target, 100],
      [terminal, 330],
      [panel, 200],
    ])
      await moveTo(window, 200, y);
    Object.assign(session.own, { pids: [panel.child.pid], callerPids: [terminal.child.pid] });

    expect((await session.perceiver.attach({ goal }, session.progress)).id).toBe(target.window);
    const read = (snapshot) => find(snapshot, 'Ship the parcel?')?.source === 'ax+ocr';
    const snapshot = await session.shows('the question', read, { ocr: 'always' });
    expect(JSON.stringify(snapshot)).not.toMatch(/approve|shipment|Farthing/);
  });

  test('is not a tooltip, an untitled strip or a dock that lies in front', async () => {
    const target = await open(['mousepad', '--disable-server'], /Mousepad/);
    const strip = await open(['xterm', '-T', 'Strip', '-geometry', '120x2+0+700'], /Strip/);
    const dock = await open(['xclock', '-title', 'Dock', '-geometry', '300x300+1200+0'], /Dock/);
    const set = (window: number, property: string, format: string, value: string) =>
      tool(session.desktop, 'xprop', '-id', String(window), '-f', property, format, '-set', property, value);
    await set(strip.window, 'WM_NAME', '8s', '');
    await set(dock.window, '_NET_WM_WINDOW_TYPE', '32a', '_NET_WM_WINDOW_TYPE_DOCK');
    const tipped = await open(['featherpad'], /^Untitled$/);
    const { bounds } = find(await session.lookAt(tipped.window, 'Open'), 'Open');
    await tool(session.desktop, 'wmctrl', '-ir', String(tipped.window), '-b', 'add,below');
    await moveTo(target.window, 1300, 320);
    let nudge = 0;
    await until('a tooltip', async () => {
      if (nudge++ % 60 === 0)
        await session.helper.call('movePointer', { x: bounds.x + 5 + (nudge % 7), y: bounds.y + 5 });
      return (await windows()).some(({ kind }) => kind === 'tooltip');
    });

    expect((await session.perceiver.attach({}, session.progress)).id).toBe(target.window);
  });

  test('that crashes is named, and the app behind it is not taken in its place', async () => {
    await open(['galculator'], /galculator/);
    const target = await zenity('Doomed', ['--info', '--text=Still here']);
    await session.lookAt(target.window, 'Still here');
    await target.close();
    await until('its window to go', async () => (await windows()).every(({ id }) => id !== target.window));
    await expect(session.observe()).rejects.toThrow(/^zenity closed or crashed/i);
  });
});

describe('a read does not hang', () => {
  test('on a list of thousands of rows', async () => {
    const rows = Array.from({ length: 5000 }, (_, n) => `Entry ${n}`);
    const list = await zenity('List', ['--list', '--column=Name', '--height=400', ...rows]);
    const { items, omitted } = await session.lookAt(list.window, 'Entry 3');
    expect([items.length < 40, omitted]).toEqual([true, 0]);
  });

  test('on a frozen app, which is named, keeps no other from being read, and is read once it thaws', async () => {
    const frozen = await zenity('Frozen', ['--info', '--text=Thawed']);
    await session.lookAt(frozen.window, 'Thawed');
    const healthy = await zenity('Healthy', ['--info', '--text=All well']);
    process.kill(frozen.child.pid, 'SIGSTOP');
    await session.lookAt(healthy.window, 'All well');
    await session.perceiver.attach({ window: frozen.window }, session.progress);
    await expect(session.observe()).rejects.toThrow(/^zenity is not responding/i);
    process.kill(frozen.child.pid, 'SIGCONT');
    await until('it to answer', () =>
      session.observe().then(
        (snapshot) => find(snapshot, 'Thawed'),
        () => null,
      ),
    );
  });
});

describe('at scale 2 on a second display, a click in the middle of an item lands on it', () => {
  test('in GTK', async () => {
    const dialog = await zenity('Scaled', ['--question', '--text=Which?', '--extra-button=Later'], { GDK_SCALE: '2' });
    await moveTo(dialog.window, DISPLAY_WIDTH + 150, 200);
    const printed = text(dialog.child.stdout);
    await session.click(find(await session.lookAt(dialog.window, 'Later'), 'Later'));
    expect(await printed).toBe('Later\n');
  });

  test("in Chromium, for the tree's items, for drawn ones and for the browser's own", async () => {
    const site = await servePages({
      '/': `<title>Scaled</title><body onload="report('loaded')"><p style="margin: 40px 200px"><button onclick="report('tree')">Confirm</button></p>
        <canvas id="c" width="400" height="100" onclick="report(event.offsetX > 250 && event.offsetY > 50 ? 'drawn' : 'beside')"></canvas>
        <script>const pen = c.getContext('2d'); pen.font = '18px sans-serif'; pen.fillText('Shuffle', 280, 80)</script>`,
    });
    const flags = [
      '--force-device-scale-factor=2',
      `--window-position=${DISPLAY_WIDTH / 2 + 10},10`,
      '--window-size=520,420',
    ];
    const browser = await openBrowser(session.desktop, site.url('/'), /Scaled/, { flags });
    opened.push(browser);
    const snapshot = await session.lookAt(browser.window, 'Shuffle');
    expect(snapshot.target.bounds.x).toBeGreaterThanOrEqual(DISPLAY_WIDTH);
    for (const [done, label] of ['Confirm', 'Shuffle', 'Reload'].entries()) {
      await session.click(find(snapshot, label));
      await until(`the click on ${label}`, () => site.reports.length > done + 1);
    }
    site.close();
    expect(site.reports).toEqual(['loaded', 'tree', 'drawn', 'loaded']);
  });
});
