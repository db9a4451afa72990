import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { openProgram, PrivateDesktop, until } from '../harness/desktop.ts';
import { DISK_FULL, ollamaServer } from '../ladder/ollama.ts';
import { chatServer, closeServers } from '../ladder/servers.ts';
import { App } from './launch.ts';
import { checkboxes, openStage } from './stage.ts';

let desktop: PrivateDesktop;
let app: App;
let library: Page;
let ollama: Awaited<ReturnType<typeof ollamaServer>>;
let stage: Awaited<ReturnType<typeof openStage>>;

const runFolders = () => readdirSync(join(app.home, 'runs'));
const saved = (name: string, file = 'settings.json') =>
  expect.poll(() => existsSync(join(app.home, file)) && JSON.parse(readFileSync(join(app.home, file), 'utf8'))[name], {
    timeout: 60_000,
  });
const button = (name: string | RegExp) => library.getByRole('button', { name, exact: true });
const goTo = (page: string) => library.getByRole('radio', { name: page }).check();
const runs = () => library.getByRole('listbox', { name: 'Runs' }).getByRole('option');

async function enter(label: string, text: string) {
  const field = library.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press('Enter');
}

async function openPane(name: string) {
  await goTo('Settings');
  await library.getByRole('option', { name }).click();
}

const TOPPINGS = `<h1>Toppings</h1>${checkboxes('Olives', 'Capers', 'Basil')}<p><canvas id="sign" width="400" height="60"></canvas>
  <script>Object.assign(sign.getContext('2d'), { font: '24px sans-serif' }).fillText('Fresh every morning', 10, 35)</script>`;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  ollama = await ollamaServer();
  app = await App.launch(desktop, { env: { OLLAMA_HOST: ollama.host } });
  await app.hasKeyboard();
  stage = await openStage(desktop);
  library = await app.openLibrary('History');
});
afterEach(() => expect(app.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await app?.close();
  stage?.close();
  closeServers();
  await desktop?.stop();
});

test('with no runs and no routines, each page says how to get one', async () => {
  await library.getByRole('heading', { name: 'No runs yet' }).waitFor();
  expect(await app.audit(library, 'history-empty')).toEqual([]);
  await goTo('Routines');
  await library.getByRole('heading', { name: 'No routines yet' }).waitFor();
  expect(await app.audit(library, 'routines-empty')).toEqual([]);
});

test('"What do you see?" boxes the front window’s items by their source', async () => {
  await stage.show(TOPPINGS);
  await app.openLibrary('What do you see?');
  const items = library.getByRole('listbox', { name: 'Items' });
  expect(await items.getByRole('option', { name: /Fresh every morning/ }).innerText()).toMatch(/ocr$/);
  await items.getByRole('option', { name: /Capers/ }).click();
  expect(await library.locator('.sight image').count()).toBe(1);
  expect(await library.locator('.sight .marked').count()).toBe(1);
  expect(await app.audit(library, 'sight')).toEqual([]);
});

test('the inspector shows each step’s picture, distribution and what was sent', async () => {
  await stage.show(TOPPINGS);
  await app.run('Tick Olives and tick Basil');
  expect(await app.ending()).toMatch(/^Done/);
  await app.panel.getByRole('button', { name: 'Show details' }).click();
  const timeline = library.getByRole('listbox', { name: 'Timeline' });
  await timeline.press('ArrowDown');
  await library.getByRole('list', { name: 'Distribution' }).getByRole('listitem').first().getByText('Basil').waitFor();
  expect(await timeline.getByRole('option').count()).toBe(3);
  expect(await library.locator('.sight image').getAttribute('href')).toMatch(/^data:image\/png/);
  expect(await library.locator('.turn').innerText()).toContain('Nothing left this computer');
  await button('Replay').click();
  await library.getByText('It decides the same each time.').waitFor();
  expect(stage.reports).toEqual(['Olives', 'Basil']);
  expect(await app.audit(library, 'inspector')).toEqual([]);
});

test('a run can be run again, searched for, exported and deleted', async () => {
  await stage.show(TOPPINGS);
  await button('Run again').click();
  await runs().nth(1).waitFor();
  await runs().first().getByText(/^Done/).waitFor();
  expect(stage.reports).toEqual(['Olives', 'Basil']);

  await library.getByRole('searchbox').fill('anchovies');
  await library.getByRole('heading', { name: 'No run matches' }).waitFor();
  await library.getByRole('searchbox').fill('basil DONE');
  await runs().nth(1).click();

  const into = join(desktop.home, 'exported');
  mkdirSync(into);
  await app.inMain(({ dialog }, into) => {
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [into] });
  }, into);
  await button('Export…').click();
  await library.getByText(/^Exported to/).waitFor();
  const [older, newer] = runFolders();
  expect(existsSync(join(into, `farthing-run-${older}`, 'run.json'))).toBe(true);

  await button('Delete…').click();
  expect(await app.audit(library, 'delete')).toEqual([]);
  await button('Delete').click();
  await runs().nth(1).waitFor({ state: 'detached' });
  expect(runFolders()).toEqual([newer]);
  await library.getByRole('searchbox').fill('');
});

test('a finished goal is a routine, which can be named, run from either window, and deleted', async () => {
  await app.openLibrary('Routines');
  const routine = library.getByRole('list', { name: 'Routines' }).locator('> li');
  await routine.getByText(/^2 steps in Chromium/).waitFor();
  expect(await routine.innerText()).toMatch(/Tick Olives and tick Basil.*turn on Olives.*turn on Basil/is);
  await enter('Name', 'The usual');
  const [file] = readdirSync(join(app.home, 'routines'));
  await saved('name', join('routines', file)).toBe('The usual');
  expect(await app.audit(library, 'routines')).toEqual([]);

  await stage.show(TOPPINGS);
  await app.summon();
  await app.panel.getByRole('textbox', { name: 'Goal' }).fill('usual');
  await app.panel.getByRole('option', { name: /The usual/ }).waitFor();
  await app.press('Down', 'Return');
  await until('both ticks', () => stage.reports.length === 2);
  expect(await app.ending()).toMatch(/^Done/);
  expect(await app.panel.locator('.step .facts').allInnerTexts()).toEqual([
    expect.stringContaining('routine'),
    expect.stringContaining('routine'),
  ]);

  await stage.show(TOPPINGS);
  await button('Run').click();
  await routine.getByText('met its goal 4 times').waitFor();
  expect(stage.reports).toEqual(['Olives', 'Basil']);

  await button('Delete…').click();
  await button('Delete').click();
  await library.getByRole('heading', { name: 'No routines yet' }).waitFor();
  expect(readdirSync(join(app.home, 'routines'))).toEqual([]);
});

test('a damaged run is listed, and says what is wrong with it', async () => {
  const folder = join(app.home, 'runs', new Date(Date.now() - 3_600_000).toISOString().replace(/[:.]/g, '-'));
  mkdirSync(folder);
  writeFileSync(join(folder, 'run.json'), '{"format": 1, "goal"');
  await goTo('Settings');
  await goTo('History');
  await runs().filter({ hasText: 'Damaged' }).click();
  expect(await library.getByRole('alert').innerText()).toContain('run.json cannot be read');
  expect(await app.audit(library, 'damaged')).toEqual([]);
});

test('settings are saved as they are made, and a value out of range is refused in place', async () => {
  await openPane('General');
  await enter('Step limit', '25');
  await saved('maxSteps').toBe(25);
  await enter('OCR languages', 'en, de');
  await saved('ocrLanguages').toEqual(['en', 'de']);
  await enter('Confidence floor', '40');
  await library.getByRole('alert').waitFor();
  expect(await app.audit(library, 'settings')).toEqual([]);
  await enter('Confidence floor', '0.5');
  await saved('floor').toBe(0.5);
  await library.getByLabel('Launch at login').click();
  await saved('launchAtLogin').toBe(true);
  expect(readFileSync(join(desktop.home, '.config/autostart/farthing.desktop'), 'utf8')).toContain('--at-login');
});

const smarter = () => library.getByRole('region', { name: 'Make Farthing smarter' });
const says = (words: string | RegExp) => smarter().getByText(words).waitFor();

test('a pasted key sets the writer up, and goes nowhere until its provider is known', async () => {
  const key = ['sk', 'ant', 'api03', '0123456789abcdef'].join('-');
  const provider = await chatServer(() => 'Hello', { key });
  // Whatever is meant for a provider goes to the stand-in, with the host that it was meant for.
  await app.inMain((_electron, standIn) => {
    globalThis.plainFetch ??= fetch;
    globalThis.fetch = (input, init) => {
      const { protocol, host, pathname } = new URL(String(input));
      if (protocol === 'http:') return globalThis.plainFetch(input, init);
      const headers = [...new Headers(init?.headers), ['meant-for', host]];
      return globalThis.plainFetch(`${standIn}/anthropic${pathname}`, { ...init, headers });
    };
  }, provider.url);
  await openPane('Models');
  await enter('Paste a key', 'sk-0123456789abcdef');
  await library.getByLabel('Whose key is it?').selectOption('OpenRouter');
  await says('It is sent to openrouter.ai alone.');
  expect(await library.getByRole('region', { name: 'Writer' }).isVisible()).toBe(false);
  expect(await app.audit(library, 'smarter-key')).toEqual([]);

  await enter('Paste a key', `${key}0`);
  await says(/did not accept the key/);
  await enter('Paste a key', ` ${key} `);
  await says(/claude-haiku-4-5 answered in/);
  expect(provider.requests.map(({ headers }) => headers['meant-for'])).toEqual(Array(2).fill('api.anthropic.com'));
  expect(await smarter().innerText()).toMatch(/Using claude-haiku-4-5.*What it is sent.*no picture/s);
  expect(await app.audit(library, 'smarter-in-use')).toEqual([]);
  await button('Turn off').click();
  await saved('writer').toMatchObject({ provider: 'off' });
});

test('Ollama is looked for only when asked, and its model comes under a bar that can be cancelled', async () => {
  async function download(from: string) {
    await button(from).click();
    await says(/qwen3\.5:4b, a download of about 3\.4 GB/);
    await button('Download').click();
    return ollama.nextPull();
  }
  expect(ollama.requests).toEqual([]);
  (await download('Use Ollama')).reach(0.5);
  await openPane('General');
  await openPane('Models');
  await says('1.7 GB of 3.4 GB');
  expect(await library.getByRole('progressbar').getAttribute('value')).toBe('0.5');
  expect(await app.audit(library, 'smarter-download')).toEqual([]);
  await button('Cancel').click();
  await until('the download to be dropped', () => ollama.requests[1].dropped);

  (await download('Use Ollama')).fail(DISK_FULL);
  await says(/disk .* is full/);
  (await download('Try again')).succeed();
  await says(/qwen3\.5:4b answered in/);
  await saved('writer').toMatchObject({ provider: 'ollama', url: `${ollama.url}/v1` });

  await button('Turn off').click();
  ollama.close();
  await button('Use Ollama').click();
  await says(`Ollama was not found at ${ollama.host}`);
});

test('keys that another program has are refused as the hotkey, and free ones are taken', async () => {
  const record = async (keys: string) => {
    await button(/^Hotkey/).click();
    await library.keyboard.press(keys);
  };
  await openPane('General');
  // The window manager holds these.
  await record('Control+Alt+ArrowLeft');
  expect(await library.getByRole('alert').innerText()).toContain('Another program has Control+Alt+Left');
  await record('Control+Alt+K');
  await saved('hotkey').toBe('Control+Alt+K');
  await stage.show('');
  await app.press('ctrl+alt+k');
  await app.hasKeyboard();
  await record('Alt+Shift+Space');
  await saved('hotkey').toBe('Alt+Shift+Space');
});

test('the panel offers every window but those of an ignored app, and works on the one that is picked', async () => {
  await stage.show(checkboxes('Capers'));
  const calculator = await openProgram(desktop, ['galculator'], /galculator/);
  await until('the calculator to be in front', async () => (await app.focusedTitle()) === 'galculator');
  await app.summon();
  const picker = app.panel.getByRole('combobox', { name: 'Window to work on' });
  await picker.getByRole('option', { name: /galculator/i }).waitFor({ state: 'attached' });
  await picker.selectOption(String(stage.window));
  await app.panel.getByRole('textbox').fill('Tick Capers');
  await app.panel.getByRole('textbox').press('Enter');
  await until('the tick', () => stage.reports.includes('Capers'));
  await app.ending();

  await openPane('Privacy');
  await enter('Ignored apps', 'galculator');
  await picker.getByRole('option', { name: /galculator/i }).waitFor({ state: 'detached' });
  expect(await app.audit(library, 'privacy')).toEqual([]);
  await calculator.close();
});

test('"Delete history" removes every run, and the recent goals with them', async () => {
  await button('Delete history…').click();
  await button('Delete').click();
  await until('an empty history', () => runFolders().length === 0);
  await app.panel
    .getByRole('option', { name: /Recent/ })
    .first()
    .waitFor({ state: 'detached' });
});
