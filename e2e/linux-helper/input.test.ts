import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, expect, test } from 'vitest';
import { connectHelper, tool, until } from '../harness/desktop.ts';
import { PIPED, Session } from './session.fixture.ts';

const session = new Session();
const run = (program: string, ...args: string[]) => tool(session.desktop, program, ...args);
const keymap = () => run('xkbcomp', '-w', '0', session.desktop.variables.DISPLAY, '-');
const inputs = () => session.events.flatMap((event) => (event.event === 'input' ? [event.kind] : []));

/** What a GTK entry holds after `typing`, by the program's own output. */
async function entered(typing: (window: number) => Promise<unknown>): Promise<string> {
  const child = session.desktop.launch('zenity', ['--entry'], PIPED);
  const printed = text(child.stdout);
  const ready = async () => (await session.windows()).find(({ pid, focused }) => pid === child.pid && focused)?.id;
  const window = await until('the entry', ready);
  await session.node(window, (node) => node.states.includes('focused'));
  await typing(window);
  await session.key('Enter');
  return (await printed).trimEnd();
}

afterEach(() => run('setxkbmap', 'us'));

test.each([
  ['de', 'a && b || zy @€{ß} ^é'],
  ['fr', 'azerty 123 @ù'],
  ['ru', 'привет, World'],
])('text arrives as written on the %s layout', async (layout, text) => {
  await run('setxkbmap', layout);
  expect(await entered(() => session.call('typeText', { text }))).toBe(text);
});

test('Caps Lock changes nothing that is typed, and is left on', async () => {
  await run('xdotool', 'key', 'Caps_Lock');
  const typed = await entered(async () => {
    await session.call('typeText', { text: 'aB é' });
    await run('xdotool', 'key', '38');
  });
  await run('xdotool', 'key', 'Caps_Lock');
  expect(typed).toBe('aB éA');
});

test('a chord is a shortcut', async () => {
  const typed = await entered(async () => {
    await session.call('typeText', { text: 'old' });
    await session.key('A', 'control');
    await session.call('typeText', { text: 'nw' });
    await session.key('ArrowLeft');
    await session.key('e');
  });
  expect(typed).toBe('new');
});

test('a cancel stops typing part-way and leaves no key held', async () => {
  const typed = await entered(async (window) => {
    const stop = new AbortController();
    const typing = session.call('typeText', { text: 'A'.repeat(2000) }, { signal: stop.signal, timeoutMs: 110_000 });
    await session.node(window, (node) => node.value?.startsWith('AA'));
    stop.abort();
    await expect(typing).rejects.toThrow();
    await session.call('typeText', { text: 'z' });
  });
  expect(typed).toMatch(/^A{2,1500}z$/);
});

test('borrowed keys are given back when the helper ends, and by the next helper when it is killed', async () => {
  const borrowed = async () => (await keymap()).includes('U4F60');
  const polite = connectHelper(session.desktop);
  await polite.call('typeText', { text: '你' });
  await polite.close();
  expect(await borrowed()).toBe(false);

  const killed = connectHelper(session.desktop);
  const { pid } = await killed.call('hello', {});
  const typing = killed.call('typeText', { text: '你'.repeat(2000) }, { timeoutMs: 110_000 }).catch(() => {});
  await until('a borrowed key', borrowed);
  process.kill(pid, 'SIGKILL');
  await typing;
  await run('xdotool', 'keydown', 'Shift_L');
  await killed.call('releaseInput', {});
  await killed.close();
  expect(await borrowed()).toBe(false);
  expect(await entered(() => run('xdotool', 'key', '38'))).toBe('a');
});

test('a terminal with no tree gets lines and foreign text', async () => {
  const path = join(session.desktop.home, 'typed');
  const { window, close } = await session.open(['xterm', '-T', 'Shell', '-e', 'sh', '-c', 'cat > "$0"', path], /Shell/);
  expect(await session.tree(window)).toEqual([]);
  await session.call('window', { window, op: 'raise' });
  await session.call('typeText', { text: 'ü 好\n' });
  await until('the line', () => existsSync(path) && readFileSync(path, 'utf8') === 'ü 好\n');
  await close();
});

test("the user's keys, clicks and throw into a corner are told, and the helper's own are not", async () => {
  await session.call('watchInput', { on: true });
  await session.call('typeText', { text: 'Ours' });
  await session.click({ x: 600, y: 400, width: 0, height: 0 }, { count: 2, modifiers: ['shift'] });
  await session.call('movePointer', { x: 0, y: 0 });
  await session.call('movePointer', { x: 300, y: 300 });
  await run('xdotool', 'key', 's', 'click', '1');
  await until('the click', () => inputs().includes('button'));
  await run('xdotool', 'mousemove', '1279', '899');
  await until('the corner', () => inputs().includes('corner'));
  expect(inputs()).toEqual(['key', 'button', 'corner']);
  await session.call('watchInput', { on: false });
  await run('xdotool', 'key', 's');
  expect(await session.call('pointer', {})).toMatchObject({ x: 1279, y: 899, userIdleMs: expect.any(Number) });
  expect(inputs()).toHaveLength(3);
});

test('a demonstration is told key by key in the layout that is in use, and only while it is asked for', async () => {
  const told = () =>
    session.events.flatMap((event) => {
      if (event.event === 'key') return [...event.modifiers, event.key].join('+');
      return event.event === 'button' ? `${event.button} ${event.down} ${event.at.x},${event.at.y}` : [];
    });
  await run('setxkbmap', 'de');
  await session.call('recordInput', { on: true });
  await run('xdotool', 'key', '29', 'shift+38', 'ctrl+shift+39', '48', 'KP_Enter', 'shift+Tab', 'Left', 'F2', 'space');
  await run('xdotool', 'mousemove', '400', '300', 'mousedown', '1', 'mousemove', '420', '310', 'mouseup', '1');
  await until('the release', () => told().length === 11);
  await session.call('recordInput', { on: false });
  await run('xdotool', 'key', 's');
  await session.call('pointer', {});
  expect(told()).toEqual([
    ...['z', 'shift+A', 'control+shift+s', 'ä', 'Enter', 'shift+Tab', 'ArrowLeft', 'F2', ' '],
    ...['left true 400,300', 'left false 420,310'],
  ]);
});

test('input that cannot be sent as asked is refused', async () => {
  const refused = { code: 'bad-request' };
  await expect(session.click({ x: 5000, y: 10, width: 0, height: 0 })).rejects.toMatchObject(refused);
  await expect(session.key('constructor')).rejects.toMatchObject(refused);
  await expect(session.call('typeText', { text: 'a\u001b' })).rejects.toMatchObject(refused);
});
