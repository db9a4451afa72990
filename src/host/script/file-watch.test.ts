import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { screenOf } from '../../core/act/screen.fixture.ts';
import { LocalDisk } from './disk.ts';
import { watchFiles } from './file-watch.ts';
import { putBack } from './put-back.ts';

async function watched() {
  const home = mkdtempSync(join(tmpdir(), 'farthing-files-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const at = (path: string) => join(home, path);
  for (const folder of ['Work/Done', 'Trash/files', 'Trash/info']) mkdirSync(at(folder), { recursive: true });
  for (const name of ['a', 'b', 'c']) writeFileSync(at(`Work/${name}`), name);
  const trash = at('Trash/files');
  const watch = watchFiles({ disk: new LocalDisk({ HOME: home }), trash, foldersShown: async () => [at('Work')] });
  await watch.before({ verb: 'key', item: null, value: 'F2' }, screenOf([]));
  const back = ({ from, to, inode }) => putBack({ file: to, inode, ...(from && { to: from }) }, trash);
  return { at, watch, back, named: (path) => path && relative(home, path) };
}

test('what was moved, trashed and made is found, and goes back', async () => {
  const { at, watch, back, named } = await watched();
  mkdirSync(at('Work/New'));
  renameSync(at('Work/a'), at('Work/New/a'));
  renameSync(at('Work/b'), at('Trash/files/b'));
  writeFileSync(at('Trash/info/b.trashinfo'), '');
  const changes = await watch.changes();
  expect(changes.map(({ from, to }) => [from, to].map(named))).toEqual([
    ['Work/a', 'Work/New/a'],
    ['Work/b', 'Trash/files/b'],
    [null, 'Work/New'],
  ]);
  for (const change of changes) expect(await back(change)).toMatchObject({ ok: true });
  expect([readdirSync(at('Work')), readdirSync(at('Trash/info'))]).toEqual([['Done', 'a', 'b', 'c'], []]);
});

test('nothing is written over, and a namesake is not taken for the file', async () => {
  const { at, watch, back } = await watched();
  renameSync(at('Work/a'), at('Work/Done/a'));
  renameSync(at('Work/b'), at('Work/d'));
  const [moved, renamed] = await watch.changes();
  writeFileSync(at('Work/a'), 'new');
  renameSync(at('Work/c'), at('Work/d'));
  expect(await back(moved)).toEqual({ ok: false, reason: "Another 'a' is in its old place." });
  expect(await back(renamed)).toEqual({ ok: false, reason: 'It has been moved, replaced or deleted since.' });
});

test('a file that another was moved over is told as gone', async () => {
  const { at, watch, named } = await watched();
  renameSync(at('Work/a'), at('Work/b'));
  expect((await watch.changes()).map(({ from, to }) => [from, to].map(named))).toEqual([
    ['Work/a', 'Work/b'],
    ['Work/b', null],
  ]);
});
