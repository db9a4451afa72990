import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { type Desktop, progressOf } from '../../src/core/ports.ts';
import { ScriptLayer } from '../../src/host/script/script-layer.ts';
import { until } from '../harness/desktop.ts';

const root = mkdtempSync(join(tmpdir(), 'farthing-timeouts-'));
afterAll(() => rmSync(root, { recursive: true }));

/** A recipe whose program notes that it was started, does `work` in a folder, and then never ends. */
function hanging(work: string, { check = true, expected = undefined as string | undefined, seconds = 2 } = {}) {
  const home = mkdtempSync(join(root, 'home-'));
  const [state, starts] = [join(home, 'state'), join(home, 'starts')];
  writeFileSync(state, 'off');
  const linux = {
    run: { command: ['sh', '-c', `cd "$0"; ${work}; echo $$ >> starts; exec sleep 600`, home] },
    ...(check && { check: { command: ['cat', state] }, expect: expected }),
  };
  const recipes = [{ id: 'go', does: 'turn it on', undoable: true, timeoutSeconds: seconds, linux }];
  mkdirSync(join(home, 'recipes'));
  const apps = [{ id: 'slow', name: 'Slow', platform: 'linux' }];
  writeFileSync(join(home, 'recipes', 'slow.json'), JSON.stringify({ apps, recipes }));
  const stop = new AbortController();
  const layer = new ScriptLayer({ platform: 'linux' } as Desktop, home, process.env);
  const result = layer.run({ verb: 'script', item: null, value: 'slow.go' }, progressOf(stop.signal));
  return { result, stop, pids: () => (existsSync(starts) ? readFileSync(starts, 'utf8').match(/\d+/g) : null) };
}

test.concurrent('a script that timed out but took effect is done, and is not run again', async () => {
  const { result, pids } = hanging('echo on > state');
  expect(await result).toMatchObject({ ok: true, verified: true });
  expect(pids()).toHaveLength(1);
});

test.concurrent('one that asks for a state, and did not reach it, leaves the goal to the window', async () => {
  expect(await hanging('true', { expected: 'on' }).result).toEqual({
    ok: false,
    reason: 'Slow did not answer in time.',
  });
});

test.concurrent.each([true, false])('one that could be done twice ends the run (has a check: %s)', async (check) => {
  await expect(hanging('true', { check }).result).rejects.toThrow('It may still be done');
});

test.concurrent('Stop ends its program', async () => {
  const { result, stop, pids } = hanging('true', { seconds: 600 });
  const [pid] = await until('the program to start', pids);
  stop.abort(new Error('Stopped'));
  await expect(result).rejects.toThrow('Stopped');
  await until('the program to end', () => !existsSync(`/proc/${pid}`));
});
