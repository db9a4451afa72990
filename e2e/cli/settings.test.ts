import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BIN, farthing, runGoal } from '../harness/cli.ts';
import { openProgram, PrivateDesktop } from '../harness/desktop.ts';

let desktop: PrivateDesktop;
beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  await openProgram(desktop, ['galculator'], /galculator/);
});
afterAll(() => desktop?.stop());

const runAged = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString().replace(/[:.]/g, '-');
const OLD_RUNS = [400, 200, 40].map(runAged);

/** A data folder with these settings and three old runs. */
function homeWith(settings: string) {
  const home = mkdtempSync(join(desktop.folder, 'data-'));
  for (const run of OLD_RUNS) mkdirSync(join(home, 'runs', run), { recursive: true });
  writeFileSync(join(home, 'settings.json'), settings);
  return {
    env: { ...desktop.env, FARTHING_HOME: home },
    runs: () => readdirSync(join(home, 'runs')).sort(),
    settings: () => readFileSync(join(home, 'settings.json'), 'utf8'),
  };
}

test('settings in quotes keep runs for a year, keep no picture and leave an app alone', async () => {
  const { env, runs } = homeWith('{"retentionDays":"365","keepPictures":"false"}');
  const { end, log } = await runGoal(env, 'press 7');
  expect(end.outcome, log).toBe('done');
  expect(runs().slice(0, -1)).toEqual(OLD_RUNS.slice(1));
  expect(readdirSync(end.run).sort()).toEqual(['left.json', 'run.json', 'steps.jsonl']);

  const ignored = await farthing(homeWith('{"ignoredApps":"galculator"}').env, 'observe', '--app', 'galculator');
  expect([ignored.stdout, ignored.stderr]).toEqual(['', expect.stringMatching(/ignored/)]);
});

test('under a fault that weakens no protection, a run is made and none is deleted', async () => {
  const text = '{"retentionDays": "a year"}';
  const { env, runs, settings } = homeWith(text);
  const { end, log } = await runGoal(env, 'press 8');
  expect([end.outcome, log]).toEqual(['done', expect.stringContaining("line 1: 'retentionDays'")]);
  expect([runs().slice(0, -1), settings()]).toEqual([OLD_RUNS, text]);
});

test('under a fault that could weaken one, nothing is run, read, deleted or rewritten', async () => {
  const text = '{"floor":0,65}';
  const { env, runs, settings } = homeWith(text);
  for (const args of [['run', 'press 9', '--act'], ['act', 'key', '9'], ['observe']]) {
    const { code, stdout, stderr } = await farthing(env, ...args);
    expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining("line 1: after 'floor'")]);
  }
  const { checks } = (await farthing(env, 'doctor', '--json', '--no-input')).json[0];
  expect(checks).toContainEqual(expect.objectContaining({ name: 'settings', status: 'failed' }));
  expect(checks.map(({ name }) => name)).not.toContain('capture and OCR');
  expect([runs(), settings()]).toEqual([OLD_RUNS, text]);
});

test('a data folder on a read-only disk is named as that', async () => {
  const disk = mkdtempSync(join(desktop.folder, 'disk-'));
  const mounted = ['-rm', 'sh', '-c', 'mount -t tmpfs -o ro none "$0" && exec "$@"', disk];
  const env = { ...desktop.env, FARTHING_HOME: join(disk, 'data') };
  const run = promisify(execFile)('unshare', [...mounted, process.execPath, BIN, 'run', 'press 9', '--act'], { env });
  await expect(run).rejects.toMatchObject({ code: 3, stderr: expect.stringContaining('read-only file system') });
});
