import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { electronRuntime } from '../../scripts/setup/electron.mjs';
import { packageRoot } from '../../src/host/paths.ts';
import { type Opened, openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { App } from './launch.ts';
import { isRunning } from './processes.ts';

let desktop: PrivateDesktop;
let app: App;
const goalBox = () => app.panel.getByRole('textbox', { name: 'Goal' });
const hidden = () => until('the panel to hide', async () => !(await app.showing('Farthing')));

beforeAll(async () => {
  desktop = await PrivateDesktop.start({ tray: true });
  mkdirSync(join(desktop.home, 'farthing'));
  writeFileSync(join(desktop.home, 'farthing', 'settings.json'), '{\n  "maxSteps": 30,\n  "floor": ]\n}');
  app = await App.launch(desktop);
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(async () => {
  await app?.close();
  await desktop?.stop();
});

test('a faulty settings file is reported with its line, and holds back runs and changes until it is mended', async () => {
  const path = join(app.home, 'settings.json');
  const faulty = readFileSync(path, 'utf8');
  const alerts = app.panel.getByRole('alert');
  await app.hasKeyboard();
  expect(await alerts.innerText()).toMatch(/^settings\.json, line 3: after 'floor'.*nothing is run/);
  expect(await app.audit(app.panel, 'notice')).toEqual([]);
  for (const request of [
    ['settings:update', { keepPictures: false }],
    ['practice:start', { mode: 'go' }],
    ['run:start', { goal: 'save', mode: 'go', window: null }],
  ]) {
    const answer = await app.panel.evaluate(([name, payload]) => farthing.request(name, payload), request);
    expect(answer.error).toMatch(/settings\.json, line 3/);
  }
  expect(readFileSync(path, 'utf8')).toBe(faulty);

  writeFileSync(path, '{ "maxSteps": "30" }');
  await app.press('Escape');
  await hidden();
  await app.summon();
  await alerts.waitFor({ state: 'detached' });
});

test('the page has no Node, runs no inline script and cannot leave', async () => {
  const seen = await app.panel.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return [
      typeof require,
      typeof process,
      window.ran,
      window.open('farthing://app/practice.html'),
      Object.keys(farthing),
    ];
  });
  expect(seen).toEqual(['undefined', 'undefined', undefined, null, ['request', 'listen']]);
  await until('the refusal', () => app.errors.length > 0);
  expect(app.errors.splice(0)).toEqual([expect.stringContaining('Content Security Policy')]);
});

test('a new user is offered a practice window, and the first goal is met in it', async () => {
  expect(await app.audit(app.panel, 'first-use')).toEqual([]);
  await goalBox().focus();
  await app.press('Down', 'Return');
  const practice = await app.page('practice');
  expect(await app.ending()).toMatch(/^Done/);
  expect(await practice.getByRole('status').innerText()).toBe('Saved: Green tea for Ada, with milk');
  expect(await practice.evaluate(() => 'farthing' in window)).toBe(false);
  expect(await app.audit(practice, 'practice')).toEqual([]);
  await practice.close();
});

test('from a real hotkey press and real keys, a goal is met in the window that was in front', async () => {
  const file = join(desktop.home, 'note.txt');
  writeFileSync(file, '');
  const editor = await openProgram(desktop, ['mousepad', file], /note\.txt/);
  await until('the editor to be in front', async () => (await app.focusedTitle()).includes('note.txt'));
  await app.summon();
  await app.panel
    .getByText(/note\.txt/)
    .first()
    .waitFor();
  await tool(desktop, 'xdotool', 'type', 'Type "Back at three" and save');
  await app.press('Return');
  expect(await app.ending()).toMatch(/^Done/);
  expect(readFileSync(file, 'utf8').trim()).toBe('Back at three');

  expect(await app.showing('Farthing')).not.toBeNull();
  expect(await app.focusedTitle()).toContain('note.txt');
  const step = app.panel.locator('.step').first();
  expect(await step.innerText()).toMatch(/^Type “Back at three”.*planned here.*\$0/s);
  expect(await step.getByRole('img', { name: /^Confidence \d+%, floor 40%$/ }).count()).toBe(1);
  await step.locator('summary').click();
  expect(await app.audit(app.panel, 'done')).toEqual([]);
  await editor.close();
});

test('the arrow keys bring back recent goals, and then what was typed', async () => {
  await app.summon();
  await goalBox().fill('three');
  await app.press('Down');
  await until('the recent goal', async () => (await goalBox().inputValue()) === 'Type "Back at three" and save');
  expect(await app.audit(app.panel, 'recent')).toEqual([]);
  await app.press('Up');
  await until('the typed words', async () => (await goalBox().inputValue()) === 'three');
});

test('Enter that confirms a composition does not start a run', async () => {
  const input = await app.electron.context().newCDPSession(app.panel);
  await goalBox().fill('');
  await input.send('Input.imeSetComposition', { text: 'ほぞん', selectionStart: 3, selectionEnd: 3 });
  await goalBox().evaluate((box) =>
    box.addEventListener('keydown', (event) => queueMicrotask(() => Object.assign(window, { pressed: event }))),
  );
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
  expect(await app.panel.evaluate(() => [pressed.isComposing, pressed.defaultPrevented])).toEqual([true, false]);
  await input.send('Input.insertText', { text: '保存' });
  expect(await goalBox().inputValue()).toBe('保存');
});

test('a goal past the limit is refused and stays in the box', async () => {
  await goalBox().fill('word '.repeat(900));
  await goalBox().press('Enter');
  await app.panel
    .getByRole('alert')
    .filter({ hasText: /4,?000/ })
    .first()
    .waitFor();
  expect(await goalBox().inputValue()).toHaveLength(4500);
  expect(await app.audit(app.panel, 'too-long')).toEqual([]);
  await goalBox().fill('');
});

test('Esc hides the panel, and opening the app again brings it back', async () => {
  await app.summon();
  await app.press('Escape');
  await hidden();
  const { executable, flags } = electronRuntime();
  expect(spawnSync(executable, [packageRoot, ...flags], { env: app.env, timeout: 60_000 }).status).toBe(0);
  await app.hasKeyboard();
});

test('a click on the tray icon opens the panel', async () => {
  await app.press('Escape');
  await hidden();
  await tool(desktop, 'xdotool', 'mousemove', '1266', '12', 'click', '1');
  await app.hasKeyboard();
});

describe('keys typed at once after the hotkey', () => {
  const GOAL = 'Add Two apples, then 3 pears';
  let editor: Opened;
  let file: string;
  const xdotool = (...args: string[]) => tool(desktop, 'xdotool', ...args);
  const type = () => xdotool('type', '--delay', '0', GOAL);
  const summonAndType = (...before: string[]) =>
    xdotool('key', '--delay', '0', ...before, 'alt+shift+space', 'type', '--delay', '0', GOAL);
  const inBox = () => expect.poll(() => goalBox().inputValue(), { timeout: 30_000 }).toBe(GOAL);
  const main = async () => app.electron.process().pid;
  const page = () => app.inMain(({ webContents }) => webContents.getAllWebContents()[0].getOSProcessId());
  const holder = () => app.inMain(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Farthing Hotkey')?.pid);

  async function whileStopped(pid: number, work: () => Promise<unknown>): Promise<void> {
    process.kill(pid, 'SIGSTOP');
    await work().finally(() => process.kill(pid, 'SIGCONT'));
  }

  /** Leaves words in the goal box that the next ones have to replace. */
  async function backToEditor(): Promise<void> {
    await goalBox().fill('an old draft');
    await xdotool('windowactivate', '--sync', String(editor.window));
    await hidden();
  }

  /** The panel has the focus before the hotkey's holder lets go of the keys, which only a key that arrives shows. */
  async function summonFully(): Promise<void> {
    await app.summon();
    await xdotool('type', 'x');
    await until('the key', async () => (await goalBox().inputValue()) === 'x');
  }

  /** Saves, so that the file shows every key that has reached the editor. Only the full stops typed here may have. */
  async function expectUntouched(): Promise<void> {
    const before = readFileSync(file, 'utf8');
    await xdotool('windowactivate', '--sync', String(editor.window));
    await until('the editor to get keys and save', async () => {
      await xdotool('key', 'period', 'ctrl+s');
      return readFileSync(file, 'utf8').length > before.length;
    });
    expect(readFileSync(file, 'utf8').replaceAll('.', '')).toBe('');
  }

  beforeAll(async () => {
    await app.hasKeyboard();
    file = join(desktop.home, 'letter.txt');
    writeFileSync(file, '');
    editor = await openProgram(desktop, ['mousepad', file], /letter\.txt/);
  });

  test.for([
    ['main process', main],
    ['page', page],
    ["hotkey's holder", holder],
  ] as const)('all reach the goal box and none the document, with the %s stalled', async ([, stalled]) => {
    await backToEditor();
    await whileStopped(await stalled(), summonAndType);
    await inBox();
    await expectUntouched();
  });

  test('they reach the box when an Esc just before the hotkey is dealt with after it', async () => {
    await backToEditor();
    await summonFully();
    await whileStopped(await page(), () => summonAndType('Escape'));
    await inBox();
    await expectUntouched();
  });

  test('they reach the box when the panel hears only after the hotkey that it had lost the focus', async () => {
    await backToEditor();
    await summonFully();
    await whileStopped(await main(), async () => {
      for (const window of [editor.window, await app.showing('Farthing'), editor.window])
        await xdotool('windowactivate', '--sync', String(window));
      await summonAndType();
    });
    await inBox();
    expect(await app.focusedTitle()).toBe('Farthing');
    await expectUntouched();
  });

  test('an app that never wakes gives the keyboard back, and the document gets none of them', async () => {
    await backToEditor();
    await whileStopped(await main(), () => summonAndType().then(expectUntouched));
    await app.hasKeyboard();
  });

  test('the keyboard comes back though the holder hangs with the app, and the hotkey once the app wakes', async () => {
    await backToEditor();
    const hung = await holder();
    await whileStopped(await main(), async () => {
      process.kill(hung, 'SIGSTOP');
      await app.press('alt+shift+space');
      await expectUntouched();
    });
    await until('the hotkey to work again', async () => {
      await app.press('alt+shift+space');
      return app.showing('Farthing');
    });
    expect(await holder()).not.toBe(hung);
  });

  // As on macOS, where nothing holds them back.
  test('those that overtake the news of an opening from the tray are kept too', async () => {
    await app.summon();
    await goalBox().fill('an old draft');
    await app.press('Escape');
    await hidden();
    await expect.poll(() => goalBox().evaluate((box) => box.selectionStart), { timeout: 30_000 }).toBe(0);
    await whileStopped(await page(), async () => {
      await xdotool('mousemove', '1266', '12', 'click', '1');
      await app.hasKeyboard();
      await type();
    });
    await inBox();
  });

  test('an app that crashes while keys are held frees the keyboard, and leaves no holder', async () => {
    await backToEditor();
    const [crashing, left] = [await main(), await holder()];
    process.kill(crashing, 'SIGSTOP');
    await app.press('alt+shift+space');
    process.kill(crashing, 'SIGKILL');
    await expectUntouched();
    await until('the holder to end', () => !isRunning(left));
  });
});
