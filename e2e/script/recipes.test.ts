import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { runProgram } from '../../src/host/script/program.ts';
import { farthing } from '../harness/cli.ts';
import { openProgram, tool, until, windowTitled } from '../harness/desktop.ts';
import { servePages } from '../harness/pages.ts';
import { ScriptStage } from './stage.ts';

let stage: ScriptStage;
const read = (name: string) => readFileSync(stage.path(name), 'utf8');
const holds = (folder: string) => readdirSync(stage.path(folder)).sort();

/** Runs a goal that must be done by script alone, in so many steps. */
async function scripted(goal: string, count = 1) {
  const run = await stage.run(goal);
  const seen = [run.end.outcome, ...run.steps.map(({ layer }) => layer)];
  expect(seen, run.log).toEqual(['done', ...Array(count).fill('script')]);
  return run;
}

beforeAll(async () => {
  stage = await ScriptStage.start();
  for (const folder of ['Documents/Archive', 'Downloads']) mkdirSync(stage.path(folder), { recursive: true });
});
afterAll(() => stage.stop());
afterEach(() => stage.closeWindows());

describe('files', () => {
  test.each([
    `it's "quoted"`,
    '$(touch pwned) `touch pwned`; touch pwned',
    'two\nlines',
    '--help',
    '-rf',
    '報告 Отчёт 🙂',
    '%s {file} #1? *',
  ])('the name %j stays a name through every recipe', async (name) => {
    const at = (...parts: string[]) => stage.path('hostile', ...parts);
    rmSync(at(), { recursive: true, force: true });
    stage.write('hostile/in/plain', 'content');
    const steps: [string, Record<string, string>][] = [
      ['new-folder', { name, folder: at() }],
      ['rename', { file: at('in/plain'), name }],
      ['copy', { file: at('in', name), folder: at(name) }],
      ['trash', { file: at('in', name) }],
      ['copy-folder', { file: at(name), folder: at('in') }],
      ['copy-as', { file: at(name, name), name: 'kept' }],
      ['move', { file: at(name, name), folder: at('out') }],
    ];
    mkdirSync(at('out'));
    for (const [id, args] of steps) expect(await stage.script(`files.${id}`, args)).toMatchObject({ verified: true });
    expect(readdirSync(at(), { recursive: true }).sort()).toEqual(
      [name, `${name}/kept`, 'in', `in/${name}`, `in/${name}/${name}`, 'out', `out/${name}`].sort(),
    );
    expect(read(`hostile/out/${name}`)).toBe('content');
    expect(read(`.local/share/Trash/files/${name}`)).toBe('content');
    expect([existsSync('pwned'), existsSync(stage.path('pwned'))]).toEqual([false, false]);
  });

  test('nothing is overwritten, by the recipe or by gio beneath it', async () => {
    const [file, twin, other] = ['clash/a.txt', 'clash/to/a.txt', 'clash/b.txt'].map((name) => stage.write(name));
    const folder = stage.path('clash/to');
    const refused = { ok: false, reason: expect.stringContaining('already exists') };
    expect(await stage.script('files.move', { file, folder })).toEqual(refused);
    expect(await stage.script('files.copy', { file, folder })).toEqual(refused);
    expect(await stage.script('files.rename', { file, name: 'b.txt' })).toEqual(refused);
    // A file that turns up after the check is gio's to spare.
    const options = { env: stage.env, signal: new AbortController().signal };
    await runProgram(['gio', 'move', '--interactive', '--no-target-directory', '--', file, twin], options).catch(
      () => {},
    );
    expect([file, twin, other].map((path) => readFileSync(path, 'utf8'))).toEqual([
      'clash/a.txt',
      'clash/to/a.txt',
      'clash/b.txt',
    ]);
  });

  test('a goal needs no window, and replays the same once the files have moved', async () => {
    stage.write('Downloads/scan 1.pdf');
    const { end } = await scripted('create a folder called Scans in Documents and move "scan 1.pdf" into it', 2);
    expect([holds('Documents/Scans'), holds('Downloads')]).toEqual([['scan 1.pdf'], []]);
    const replayed = await farthing({ ...stage.env, DISPLAY: undefined }, 'replay', end.run, '--json');
    expect(replayed.json.at(-1), replayed.stderr).toMatchObject({ outcome: 'done', differences: 0, steps: 2 });
  });

  test("a relative name is one in the file manager's present folder", async () => {
    for (const name of ['Projects/Site/notes.txt', 'Documents/notes.txt']) stage.write(name);
    await openProgram(stage.desktop, ['pcmanfm', stage.path('Projects/Site')], /^Site$/);
    await scripted('rename notes.txt to ideas.txt');
    expect([holds('Projects/Site'), read('Documents/notes.txt')]).toEqual([['ideas.txt'], 'Documents/notes.txt']);
  });

  test('revealing a file opens its folder', async () => {
    stage.write('Shown here/x.txt');
    await tool(stage.desktop, 'gio', 'mime', 'inode/directory', 'pcmanfm.desktop');
    const { end, steps, log } = await stage.run('reveal "~/Shown here/x.txt"');
    // Any installed file manager may answer, and one that says it is loading is waited for.
    const moves = steps.filter(({ text }) => text !== 'wait').map(({ layer }) => layer);
    expect([end.outcome, ...moves], log).toEqual(['done', 'script']);
    await windowTitled(stage.desktop, /^Shown here\b/);
  });
});

test('a media player is worked through MPRIS', async () => {
  const player = await stage.player(['Prelude', 'Nocturne']);
  await scripted('skip to the next song and pause it', 2);
  expect(await stage.playerSays('Metadata')).toContain('Nocturne.wav');
  expect(await stage.playerSays('PlaybackStatus')).toContain('Paused');
  expect(await stage.script('player.pause')).toMatchObject({ changes: [], verified: true });
  expect((await scripted('what is playing?')).end.answer).toContain('Nocturne');
  for (const [id, property, shown] of [
    ['play', 'PlaybackStatus', 'Playing'],
    ['previous', 'Metadata', 'Prelude.wav'],
    ['volume', 'Volume', '0.4'],
    ['stop', 'PlaybackStatus', 'Stopped'],
  ]) {
    expect(await stage.script(`player.${id}`, id === 'volume' ? { level: '40' } : {}), id).toMatchObject({
      verified: true,
    });
    expect(await stage.playerSays(property)).toContain(shown);
  }
  await player.close();
  await until('VLC to leave the bus', () =>
    stage.playerSays('Volume').then(
      () => false,
      () => true,
    ),
  );
  expect(await stage.script('player.play')).toEqual({ ok: false, reason: 'No media player is running.' });
});

test('desktop settings are changed, and one that is already so is left alone', async () => {
  const setting = (key: string) => tool(stage.desktop, 'gsettings', 'get', 'org.gnome.desktop.interface', key);
  await scripted('turn on dark mode');
  expect(await setting('color-scheme')).toBe("'prefer-dark'");
  expect((await scripted('switch to dark mode')).steps[0].effect).toBe('unchanged');
  for (const id of ['do-not-disturb', 'animations', 'large-text', 'clock-24-hour', 'natural-scrolling', 'dark-mode']) {
    for (const state of ['on', 'off'])
      expect(await stage.script(`desktop.${id}`, { state }), id).toMatchObject({ verified: true });
  }
  expect([await setting('color-scheme'), await setting('clock-format')]).toEqual(["'default'", "'12h'"]);
});

test('an installed app is opened by name', async () => {
  await scripted('launch Mousepad');
  await windowTitled(stage.desktop, /Mousepad$/);
});

test("a site in the user's catalogue opens in the default browser, and its address is in the snapshot", async () => {
  const site = await servePages({
    '/wiki': '<title>Team wiki</title><h1>Wiki</h1><script>report(location.search)</script>',
  });
  const url = site.url('/wiki?q=$(id)&x=%22');
  await stage.defaultBrowser();
  stage.write('.farthing/sites.json', JSON.stringify({ 'Team Wiki, handbook': url }));
  await scripted('take me to the handbook');
  await until('the page to load', () => site.reports.length > 0);
  expect(site.reports).toEqual(['?q=$(id)&x=%22']);
  expect((await stage.host.observe({})).url).toBe(url);
  site.close();
});

test("the command lists and runs the user's own recipe, and asks before one that cannot be undone", async () => {
  const recipe = { id: 'empty', does: 'empty a file', params: { file: { type: 'file' } }, undoable: false };
  const linux = { run: { command: ['truncate', '--size=0', '--', '{file}'] } };
  const apps = [{ id: 'mine', name: 'My tools', platform: 'linux' }];
  stage.write('.farthing/recipes/mine.json', JSON.stringify({ apps, recipes: [{ ...recipe, linux }] }));
  stage.write('log.txt');
  const act = (...words: string[]) => farthing(stage.env, 'act', 'script', 'mine.empty', ...words);
  const [listed, wrong] = await Promise.all([farthing(stage.env, 'recipes'), act('file=log.txt')]);
  expect(listed.stdout).toMatch(/^mine \(My tools\): ready\n {2}mine.empty file=<file>\n.*asks first/);
  expect([wrong.code, wrong.stderr]).toEqual([2, expect.stringContaining("'file' must be a full path")]);
  expect([(await act('file=~/log.txt')).code, read('log.txt')]).toEqual([1, 'log.txt']);
  expect([(await act('file=~/log.txt', '--yes')).code, read('log.txt')]).toEqual([0, '']);

  // It has no check, so as a plan's step it is judged by its command's exit code.
  const plan = { steps: [{ do: 'script' as const, value: 'mine.empty', args: { file: stage.write('log.txt') } }] };
  const { end, log } = await stage.run('empty the log', { plan, yes: true });
  expect([end.outcome, read('log.txt')], log).toEqual(['done', '']);
});

test('a script that fails leaves the goal to the window, and the step says why', async () => {
  const apps = [{ id: 'calc', name: 'galculator', platform: 'linux' }];
  const linux = { run: { command: ['ls', '--', '/no/such/thing'] } };
  const recipes = [{ id: 'seven', does: 'press 7', phrasesInApp: ['press 7'], undoable: true, linux }];
  stage.write('.farthing/recipes/calc.json', JSON.stringify({ apps, recipes }));
  await openProgram(stage.desktop, ['galculator'], /^galculator/);
  const { end, steps, log } = await stage.run('press 7');
  expect([end.outcome, ...steps.map(({ layer, effect }) => `${layer} ${effect}`)], log).toEqual([
    'done',
    'script refused',
    'ax changed',
  ]);
  expect(steps[0].reason).toContain('/no/such/thing');
});
