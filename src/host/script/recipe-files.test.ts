import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { progressOf } from '../../core/ports.ts';
import { isAllowed, recipeNamed } from '../../core/script/catalogue.ts';
import { loadCatalogue } from './recipe-files.ts';
import { ScriptLayer } from './script-layer.ts';

const app = { id: 'mine', name: 'My tools', platform: 'linux' };
const recipe = { id: 'sync', does: 'flush the disks', undoable: false, linux: { run: { command: ['sync'] } } };

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'farthing-recipes-'));
  mkdirSync(join(home, 'recipes'));
});
afterEach(() => rmSync(home, { recursive: true }));

const write = (name: string, content: unknown) =>
  writeFileSync(join(home, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
const load = () => loadCatalogue(home, 'linux');
const layer = () => new ScriptLayer({ platform: 'linux' }, home, {});
const move = (value: string) => ({ verb: 'script', item: null, value });

test('values whose meaning is plain are taken, in recipes and in the priority list', async () => {
  write('recipes/mine.json', {
    apps: app,
    recipes: { ...recipe, undoable: 'false', timeoutSeconds: '5', phrases: 'sync' },
  });
  write('recipes/priority.json', { never: 'Files' });
  const catalogue = await load();
  expect(recipeNamed(catalogue, 'mine.sync').recipe).toMatchObject({
    undoable: false,
    timeoutSeconds: 5,
    phrases: ['sync'],
  });
  expect([catalogue.never, catalogue.problems]).toEqual([['files'], []]);
});

test.each([
  ['broken text', '{"apps": [', /mine\.json, line 1/],
  [
    'two faults',
    { apps: [{ ...app, platform: 'dos' }], recipes: [{ ...recipe, warnng: 'x' }] },
    /line 6: 'apps.0.platform'.*line 21: 'recipes.0.warnng'/,
  ],
  [
    'a command in one line',
    { apps: [app], recipes: [{ ...recipe, linux: { run: { command: 'sync -f' } } }] },
    /command': give a list/,
  ],
])('asking for an app or a recipe in a file with %s gives the fault', async (_name, content, words) => {
  write('recipes/mine.json', content);
  write('recipes/priority.json', { order: ['mine'] });
  await expect(layer().list(progressOf(), 'mine')).rejects.toThrow(words);
  await expect(layer().plan(move('mine.sync'), progressOf())).rejects.toThrow(words);
  expect((await load()).problems).toEqual([expect.stringMatching(words)]);
});

test('with no faulty file, an app that is not there is said not to be', async () => {
  await expect(layer().list(progressOf(), 'mine')).rejects.toThrow("There is no app 'mine'");
});

test('a built-in recipe does not stand in for a faulty one that replaces it', async () => {
  write('recipes/mine.json', {
    apps: [{ ...app, id: 'files' }],
    recipes: [{ ...recipe, id: 'move', undoable: 'ask' }],
  });
  const catalogue = await load();
  expect(recipeNamed(catalogue, 'files.move')).toBeNull();
  expect(recipeNamed(catalogue, 'files.copy')).not.toBeNull();
});

test('a faulty priority list forbids every script, and is given as the reason', async () => {
  write('recipes/mine.json', { apps: [app], recipes: [recipe] });
  write('recipes/priority.json', '{"never": ["mine"],\n"never": []}');
  expect(await layer().run(move('mine.sync'), progressOf())).toEqual({
    ok: false,
    reason: expect.stringMatching(/line 2: 'never' is given twice.*nothing is scripted/),
  });
});

test.each(['palyer', 'Media player', 'player, nonesuch'])(
  '%j in `never` still holds back the app that it is like',
  async (id) => {
    write('recipes/priority.json', { never: [id] });
    const catalogue = await load();
    expect([isAllowed(catalogue, 'player'), isAllowed(catalogue, 'files')]).toEqual([false, true]);
    expect(catalogue.problems).toEqual([expect.stringMatching(/no app's id.*not scripted: .*player/)]);
  },
);

test('a site that is given twice is reported, and neither address is used', async () => {
  write('sites.json', '{"handbook": "https://a.example/",\n"handbook": "https://b.example/"}');
  const { sites, problems } = await load();
  expect([sites.handbook, problems]).toEqual([
    undefined,
    [expect.stringContaining("line 2: 'handbook' is given twice")],
  ]);
});
