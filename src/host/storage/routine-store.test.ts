import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Routine } from '../../core/planners/routine/routine.ts';
import { RoutineStore } from './routine-store.ts';

const routine = Routine.parse({
  format: 1,
  goal: 'call it {1}',
  slots: ['Plan'],
  app: 'Notes',
  steps: [{ verb: 'type', target: { role: 'textfield', label: 'Name' }, value: '{1}', effect: 'changed' }],
});

let home: string;
let store: RoutineStore;
let file: string;
beforeEach(async () => {
  home = await mkdtemp(join(tmpdir(), 'farthing-routines-'));
  store = new RoutineStore(home);
  file = join(store.folder, 'first.json');
  await store.save(routine, 'first');
});
afterEach(() => rm(home, { recursive: true }));

test('a routine is an owner-only file that can be listed, named and deleted', async () => {
  expect((await stat(file)).mode & 0o077).toBe(0);
  expect(await store.list()).toEqual([{ id: 'first', example: 'call it Plan', routine }]);
  await store.rename('first', 'Retitle');
  await store.save(routine, 'second');
  await expect(store.rename('second', 'retitle')).rejects.toThrow('Another routine is called');
  await store.remove('RETITLE');
  expect(await readdir(store.folder)).toEqual(['second.json']);
  await expect(store.remove('../settings')).rejects.toThrow('There is no routine');
});

test('a file edited with a BOM, CRLF, a comment and another letter case still loads', async () => {
  const text = (await readFile(file, 'utf8')).replace('"goal"', '// mine\n"Goal"').replace('"type"', '"Type"');
  await writeFile(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  expect((await store.find('first')).routine).toEqual(routine);
});

test('a damaged file is kept aside and reported with its line', async () => {
  const damaged = (await readFile(file, 'utf8')).replace('"app": "Notes"', '"app": 7');
  await writeFile(file, damaged);
  expect(await store.list()).toEqual([]);
  expect(store.problems).toEqual([expect.stringMatching(/first\.json, line 7: 'app'.*kept as/)]);
  const [kept] = await readdir(store.folder);
  expect(await readFile(join(store.folder, kept), 'utf8')).toBe(damaged);
});

test('a file from a newer release is left as it is', async () => {
  await writeFile(file, '{"format": 2}');
  expect(await store.list()).toEqual([]);
  expect(store.problems).toEqual([expect.stringContaining('newer Farthing')]);
  expect(await readdir(store.folder)).toEqual(['first.json']);
});
