import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Routine } from '../../core/planners/routine/routine.ts';
import { RoutineStore } from './routine-store.ts';

const routine = Routine.parse({
  format: 2,
  goal: 'call it {1}',
  slots: ['Plan'],
  app: 'Notes',
  plan: { steps: [{ do: 'set', on: 'Name', value: { from: '1' } }] },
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
  const text = (await readFile(file, 'utf8')).replace('"goal"', '// mine\n"Goal"').replace('"set"', '"Set"');
  await writeFile(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  expect((await store.find('first')).routine).toEqual(routine);
});

const edit = async (from: string, to: string) => {
  await store.rename('first', 'Retitle');
  const text = (await readFile(file, 'utf8')).replace(from, to);
  await writeFile(file, text);
  return text;
};

test('values whose meaning is plain are taken', async () => {
  const step = { do: 'set', on: 'Name', value: 42 };
  const written = { format: '2', slots: 'Plan', successes: '3', unproved: 'false', plan: { steps: step } };
  await writeFile(file, JSON.stringify({ ...routine, ...written }));
  const plan = { steps: [{ ...step, value: '42' }] };
  expect((await store.find('first')).routine).toEqual({ ...routine, successes: 3, unproved: false, plan });
});

test.each([
  ['a wrong value', '"app": "Notes"', '"app": []', /first\.json, line 8: 'app': give text/],
  ['a misspelt key', '"value"', '"vaule"', /line 15: 'plan\.steps\.0\.vaule' is not a known key \(is it 'value'/],
  ['a key given twice', '"app": "Notes"', '"app": "Notes", "app": "Mail"', /line 8: 'app' is given twice/],
  ['broken text', '"Retitle"', '“Retitle”', /line 3: after 'name', .* straight double quotes/],
])('a file with %s is left where it is, and asking for it gives the fault', async (_name, from, to, words) => {
  const text = await edit(from, to);
  expect(await store.list()).toEqual([]);
  expect(store.problems).toEqual([expect.stringMatching(words)]);
  for (const called of ['first', 'retitle']) {
    await expect(store.find(called)).rejects.toThrow(words);
    await expect(store.remove(called)).rejects.toThrow(words);
  }
  await expect(store.save(routine, 'first')).rejects.toThrow(words);
  expect([await readdir(store.folder), await readFile(file, 'utf8')]).toEqual([['first.json'], text]);
});

test('a faulty file with another name does not hide that there is no such routine', async () => {
  await edit('"app": "Notes"', '"app": []');
  await expect(store.find('other')).rejects.toThrow("There is no routine 'other'");
});

test('a routine with a key that is like no other is used, and is not written over', async () => {
  const text = await edit('"app"', '"why": "for Mondays", "app"');
  expect((await store.find('retitle')).example).toBe('call it Plan');
  expect(store.problems).toEqual([expect.stringContaining("line 8: 'why' is not a known key")]);
  await expect(store.rename('first', 'Other')).rejects.toThrow("'why'");
  expect(await readFile(file, 'utf8')).toBe(text);
});

test('a label that holds the replacement character is stored and read back', async () => {
  await store.save({ ...routine, app: 'N\ufffdtes' }, 'first');
  expect((await store.find('first')).routine.app).toBe('N\ufffdtes');
});

test('a file from a newer release is left as it is', async () => {
  await writeFile(file, '{"format": 3}');
  expect(await store.list()).toEqual([]);
  expect(store.problems).toEqual([expect.stringContaining('newer Farthing')]);
  await expect(store.find('first')).rejects.toThrow('newer Farthing');
  expect(await readdir(store.folder)).toEqual(['first.json']);
});

test('a name is found however its accents and spaces were saved, and times compare across zones', async () => {
  await store.save({ ...routine, name: 'Cafe\u0301\u00a0order', lastUsed: '2025-03-04T15:00:00+05:30' }, 'first');
  await store.save({ ...routine, lastUsed: '2025-03-04T10:00:00Z' }, 'second');
  expect((await store.find('café order')).id).toBe('first');
  expect((await store.list()).map(({ id }) => id)).toEqual(['second', 'first']);
});

test('a file that an editor gave another ending is reported', async () => {
  await writeFile(join(store.folder, 'mine.json.txt'), await readFile(file));
  await expect(store.find('mine')).rejects.toThrow(/mine\.json\.txt is not read/);
});
