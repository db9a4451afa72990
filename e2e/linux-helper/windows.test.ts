import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connectHelper, tool, until, windowTitled } from '../harness/desktop.ts';
import { BUDGET, Session } from './session.fixture.ts';

const session = new Session();
const info = async (id: number) => (await session.windows()).find((window) => window.id === id);
const terminal = (title: string, colour: string, place: string) =>
  session.open(['xterm', '-T', title, '-bg', colour, '-geometry', place, '-e', 'sleep', '600'], new RegExp(title));

test('windows are listed front to back, and can be raised, minimised and closed', async () => {
  const [back, front] = [await terminal('Back', 'red', '40x10+50+50'), await terminal('Front', 'blue', '40x10+90+90')];
  expect((await session.windows()).map(({ title }) => title)).toEqual(['Front', 'Back']);
  expect(await info(back.window)).toMatchObject({ pid: back.child.pid, app: 'XTerm', kind: 'normal', owner: null });
  await session.call('watch', { window: back.window });
  await session.call('window', { window: back.window, op: 'raise' });
  await until(
    'the focus',
    async () => Number(await tool(session.desktop, 'xdotool', 'getactivewindow')) === back.window,
  );
  await until('an event', () => session.events.some(({ event }) => event === 'windows'));
  expect((await session.windows())[0]).toMatchObject({ title: 'Back', focused: true });
  await session.call('window', { window: back.window, op: 'minimize' });
  await until('it to be minimised', async () => (await info(back.window)).minimized);
  for (const { window } of [back, front]) await session.call('window', { window, op: 'close' });
  await until('both to end', () => [back, front].every(({ child }) => child.exitCode !== null || child.signalCode));
  await expect(session.call('capture', { window: back.window, rects: null })).rejects.toMatchObject({ code: 'gone' });
});

test('a capture shows the window under what covers it, and past the edge of the screen', async () => {
  const [under, over] = [
    await terminal('Under', '#ff0000', '40x10+1100+50'),
    await terminal('Over', '#0000ff', '20x20+1100+20'),
  ];
  const { bounds } = await info(under.window);
  expect(bounds.x + 200).toBeGreaterThan(1280);
  expect(await session.colourAt(under.window, bounds.x + 50, bounds.y + 50)).toBe('ff0000');
  expect(await session.colourAt(under.window, bounds.x + 200, bounds.y + 50)).toBe('ff0000');
  expect(await session.colourAt(over.window, bounds.x + 50, bounds.y + 50)).toBe('0000ff');
  const whole = await session.call('capture', { window: under.window, rects: null });
  expect(whole.pixels).toHaveLength(bounds.width * bounds.height * 4);
  await Promise.all([under.close(), over.close()]);
});

test('a capture includes an open menu', async () => {
  const { window, close } = await session.open(['mousepad'], /Mousepad/);
  await session.click((await session.node(window, 'File')).bounds);
  const { bounds } = await session.node(window, 'Open...');
  const [x, y] = [bounds.x + 4, bounds.y + 4];
  await session.call('movePointer', { x, y });
  const onScreen = () =>
    tool(session.desktop, 'import', '-window', 'root', '-crop', `1x1+${x}+${y}`, '-depth', '8', 'txt:-');
  await until('the highlighted item', async () => {
    const colour = await session.colourAt(window, x, y);
    return colour !== 'ffffff' && (await onScreen()).toLowerCase().includes(`#${colour}`);
  });
  await close();
});

test('an app is launched by its kind, with no shell, and outlives the helper', async () => {
  const folder = join(session.desktop.home, '.local/share/applications');
  mkdirSync(folder, { recursive: true });
  const entry =
    '[Desktop Entry]\nType=Application\nName=Jotter\nGenericName=Scratch Pad\nExec=xterm -T "a; $HOME" -e sleep 100 %U';
  writeFileSync(join(folder, 'jotter.desktop'), entry);
  const launcher = connectHelper(session.desktop);
  expect(await launcher.call('launch', { app: 'scratch pad' })).toEqual({ name: 'Jotter', appId: 'jotter' });
  await expect(launcher.call('launch', { app: 'sleep 1' })).rejects.toMatchObject({ code: 'not-found' });
  await launcher.close();
  await session.call('window', { window: await windowTitled(session.desktop, /^a; \$HOME$/), op: 'close' });
});

test('a frozen app times out alone, and a press that was given up on does not land when it wakes', async () => {
  const stuck = await session.open(['zenity', '--question', '--title=Stuck'], /Stuck/);
  const well = await session.open(['zenity', '--info', '--title=Well'], /Well/);
  const yes = await session.node(stuck.window, 'Yes');
  process.kill(stuck.child.pid, 'SIGSTOP');
  const brief = { timeoutMs: 500 };
  const read = session.call('tree', { window: stuck.window, ...BUDGET }, brief).catch((error) => error);
  const press = session.call('perform', { node: yes.handle, action: 'click' }, brief).catch((error) => error);
  await session.node(well.window, 'OK');
  expect([(await read).code, (await press).code]).toEqual(['timeout', 'timeout']);
  process.kill(stuck.child.pid, 'SIGCONT');
  await session.call('perform', { node: (await session.node(stuck.window, 'No')).handle, action: 'click' });
  await until('the answer', () => stuck.child.exitCode !== null);
  expect(stuck.child.exitCode).toBe(1);
  await expect(session.call('perform', { node: yes.handle, action: 'click' })).rejects.toMatchObject({ code: 'gone' });
  await well.close();
});

test('without the accessibility bus the rest works, and the tree is back when the bus is', async () => {
  const { desktop } = session;
  const { window, close } = await terminal('Plain', '#00ff00', '40x10+50+50');
  const launcher = desktop.services.get('at-spi-bus-launcher');
  await desktop.end(launcher);
  await until('the news', () =>
    session.events.some((event) => event.event === 'lost' && event.what === 'accessibility'),
  );
  expect(await session.call('permissions', {})).toMatchObject({ accessibility: 'denied', screen: 'granted' });
  await expect(session.tree(window)).rejects.toMatchObject({ code: 'no-accessibility' });
  expect(await session.colourAt(window, 150, 150)).toBe('00ff00');
  await close();

  desktop.launch(launcher.spawnfile, launcher.spawnargs.slice(1));
  await until('the bus', async () => (await session.call('permissions', {})).accessibility === 'granted');
  await session.node((await session.open(['zenity', '--info', '--title=Again'], /Again/)).window, 'OK');
});

test('a display that goes away is named, and the helper lives on', async () => {
  const { pid } = await session.call('hello', {});
  session.desktop.services.get('Xvfb').kill('SIGTERM');
  await until('the news', () => session.events.some((event) => event.event === 'lost' && event.what === 'display'));
  expect(await session.call('hello', {})).toMatchObject({ pid });
});

test('with no display named, a request says how to name one', async () => {
  const helper = connectHelper({ env: {} } as never);
  await expect(helper.call('windows', {})).rejects.toMatchObject({ code: 'no-display', message: /DISPLAY/ });
  await helper.close();
});
