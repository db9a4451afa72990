import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { farthing as command } from '../harness/cli.ts';
import { connectHelper, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { App } from './launch.ts';
import { serveNotifications } from './notifications.ts';
import { ACCOUNT, COUNTER, checkboxes, openStage } from './stage.ts';

let desktop: PrivateDesktop;
let app: App;
let crashed = false;
let notifications: Awaited<ReturnType<typeof serveNotifications>>;
let stage: Awaited<ReturnType<typeof openStage>>;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  notifications = await serveNotifications(desktop);
  app = await App.launch(desktop);
  await app.hasKeyboard();
  stage = await openStage(desktop);
});
afterEach(async () => {
  if (crashed) return;
  await app.panel.evaluate(() => farthing.request('run:command', { type: 'stop' }));
  await app.panel.getByRole('textbox', { name: 'Goal' }).waitFor();
  expect(app.errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await app?.close();
  stage?.close();
  notifications?.close();
  await desktop?.stop();
});

test('a preview touches nothing, and can then be run', async () => {
  await stage.show(checkboxes('Olives', 'Capers'));
  await app.run('Tick Capers', 'Preview');
  expect(await app.ending()).toMatch(/^Preview only.*Capers/s);
  expect(stage.reports).toEqual([]);
  expect(await app.audit(app.panel, 'preview')).toEqual([]);
  await app.panel.getByRole('button', { name: 'Run it' }).click();
  await app.panel.getByRole('heading', { name: 'Done' }).waitFor();
  expect(stage.reports).toEqual(['Capers']);
});

test('step by step, the target is outlined and each move waits for Enter', async () => {
  await stage.show(checkboxes('Olives', 'Basil'));
  await app.run('Tick Olives and tick Basil', 'Step');
  expect(await (await app.prompt('Make this move?')).innerText()).toContain('Olives');
  await until('the outline', () => app.showing('Farthing Outline'));
  expect(stage.reports).toEqual([]);
  await app.hasKeyboard();
  await app.press('Return');
  await (await app.prompt('Make this move?')).getByText('Basil').waitFor();
  expect(await app.audit(app.panel, 'step')).toEqual([]);
  await app.hasKeyboard();
  await app.press('Escape');
  expect(await app.ending()).toMatch(/^Stopped/);
  expect(stage.reports).toEqual(['Olives']);
  await until('the outline to go', async () => !(await app.showing('Farthing Outline')));
});

test('the outline is on the screen but not in a capture, and a click goes through it', async () => {
  await stage.show(`<body onclick="report('clicked')" style="height: 100vh">${checkboxes('Olives')}`);
  await app.run('Tick Olives', 'Step');
  const outline = await until('the outline', () => app.showing('Farthing Outline'));
  const colours = () => tool(desktop, 'import', '-window', 'root', '-depth', '8', '-format', '%c', 'histogram:info:-');
  await until('its colour', async () => (await colours()).includes('#FF8A1E'));
  const helper = connectHelper(desktop);
  const { pixels } = await helper.call('capture', { window: stage.window, rects: null }).finally(() => helper.close());
  expect(pixels.length).toBeGreaterThan(0);
  expect(Buffer.from(pixels).includes(Buffer.from([0x1e, 0x8a, 0xff]))).toBe(false);
  await tool(desktop, 'xdotool', 'mousemove', '--window', outline, '1', '10', 'click', '1');
  await until('the click to reach the page', () => stage.reports.includes('clicked'));
});

test('a destructive move is not allowed by a stray Enter', async () => {
  await stage.show(ACCOUNT);
  await app.run('Press Delete account');
  await app.prompt('Allow this move?');
  expect(await app.audit(app.panel, 'confirm')).toEqual([]);
  await app.hasKeyboard();
  await app.press('Return');
  expect(await app.ending()).toMatch(/^Stopped/);
  expect(stage.reports).toEqual([]);
});

test('when it is unsure, one key picks a move', async () => {
  const buttons = ['North', 'South', 'East', 'West'].map(
    (wing) => `<button onclick="report('${wing}'); this.disabled = true">Book ${wing} room</button>`,
  );
  await stage.show(buttons.join(''));
  await app.run('Book a room');
  const second = await (await app.prompt('Which move?')).getByRole('button').nth(1).innerText();
  expect(await app.audit(app.panel, 'pick')).toEqual([]);
  await app.hasKeyboard();
  await app.press('2');
  await until('the picked move', () => stage.reports.length > 0);
  expect(second).toContain(stage.reports[0]);
  expect(await app.panel.locator('.step').first().innerText()).toContain('your choice');
});

test('text that the goal does not give is asked for', async () => {
  await stage.show(`<label>Comment <textarea oninput="report(this.value)"></textarea></label>`);
  await app.run('Write a short poem about the sea');
  const answer = (await app.prompt('A question')).getByRole('textbox');
  await answer.fill('Lovely');
  expect(await app.audit(app.panel, 'question')).toEqual([]);
  await answer.press('Enter');
  await until('the comment', () => stage.reports.at(-1) === 'Lovely');
});

test('at a password it hands over, leaves the keyboard to the page, and goes on afterwards', async () => {
  await stage.show(`<form onsubmit="this.remove(); inside.hidden = false; return false"><h1>Sign in</h1>
    <label>Password <input type="password" autofocus></label><button>Sign in</button></form>
    <div id="inside" hidden>${checkboxes('Newsletter')}</div>`);
  await app.run('Sign in and tick Newsletter');
  await app.prompt('Your turn');
  expect(await app.audit(app.panel, 'hand-over')).toEqual([]);
  await until('the page to have the keyboard', async () => (await app.focusedTitle()).startsWith('Stage'));
  await app.press('a', 'b', 'Return');
  await until('the rest of the goal', () => stage.reports.includes('Newsletter'));
});

/** A goal that goes on for as long as the test needs it to. */
async function startCounting() {
  await stage.show(COUNTER + checkboxes('Basil'));
  await app.run('Press More 90 times');
  await until('the first press', () => stage.reports.length > 0);
}

test('a key pressed outside pauses the run, one hotkey resumes it and another stops it', async () => {
  await startCounting();
  await until('the pause', async () => {
    await app.press('F13');
    return app.panel.getByRole('alertdialog', { name: 'Paused' }).isVisible();
  });
  expect(await app.focusedTitle()).toMatch(/^Stage/);
  expect(await app.audit(app.panel, 'paused')).toEqual([]);
  const pausedAt = stage.reports.length;
  await app.press('alt+shift+r');
  await until('more presses', () => stage.reports.length > pausedAt + 1);
  await app.press('alt+shift+x');
  expect(await app.ending()).toMatch(/^Stopped/);
  expect(stage.reports.length).toBeLessThan(90);
});

test('the hotkey pauses a run, and a sentence steers it', async () => {
  await startCounting();
  await app.summon();
  await app.prompt('Paused');
  await tool(desktop, 'xdotool', 'type', 'Tick Basil');
  await app.press('Return');
  await until('the steered move', () => stage.reports.includes('Basil'));
  await app.panel.evaluate(() => farthing.request('run:command', { type: 'stop' }));
});

test('a goal that nothing on the screen helps with says what to do next', async () => {
  await stage.show(checkboxes('Olives'));
  await app.run('Translate the mortgage into Portuguese');
  expect(await app.ending()).toMatch(/Nothing here helps.*name things as the screen does/is);
  expect(await app.audit(app.panel, 'none')).toEqual([]);
});

test('a notification tells the end of a run whose panel is hidden', async () => {
  await startCounting();
  await app.summon();
  await app.press('Escape');
  await until('the panel to hide', async () => !(await app.showing('Farthing')));
  await app.press('alt+shift+x');
  await until('the notification', () => notifications.shown.some(({ title }) => title === 'Stopped'));
});

// Last, because Playwright cannot use a page again after its crash.
test('a run outlives a crash of the panel, which comes back with its question', async () => {
  await stage.show(ACCOUNT);
  await app.run('Press Delete account');
  await app.prompt('Allow this move?');
  crashed = true;
  const killed = await app.inMain(({ webContents }) => {
    const [page] = webContents.getAllWebContents();
    page.once('did-finish-load', () => Object.assign(globalThis, { reloaded: page }));
    return page.getOSProcessId();
  });
  process.kill(killed, 'SIGKILL');
  // A script sent to the dying page is never answered, and the page does not yet say that it has crashed.
  await until('the question to be back', () =>
    app.inMain(() => globalThis.reloaded?.executeJavaScript(`!!document.activeElement.closest('[role=alertdialog]')`)),
  );
  await app.hasKeyboard();
  await app.press('ctrl+Return');
  const folder = join(app.home, 'runs', readdirSync(join(app.home, 'runs')).sort().at(-1));
  await until('the end', () => JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8')).end?.outcome === 'done');
  const replayed = await command(app.env, 'replay', folder, '--json');
  expect([replayed.code, replayed.json.find(({ type }) => type === 'step').target.label]).toEqual([
    0,
    'Delete account',
  ]);
  expect(stage.reports).toEqual(['deleted']);
});
