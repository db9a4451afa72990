import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { type Finished, farthing, startFarthing } from '../harness/cli.ts';
import { PrivateDesktop, until } from '../harness/desktop.ts';

const home = mkdtempSync(join(tmpdir(), 'farthing-usage-'));
const headless = { PATH: process.env.PATH, HOME: home, FARTHING_HOME: home };
afterAll(() => rmSync(home, { recursive: true }));

function expectSentence({ code, stdout, stderr }: Finished, exit: number, words: RegExp) {
  expect(stderr).toMatch(words);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  expect([code, stdout]).toEqual([exit, '']);
}

describe('wrong usage gets one sentence and exit code 2', () => {
  test.each([
    ['an empty goal', ['run', '  '], /goal is empty/],
    ['a goal past the limit', ['run', 'a'.repeat(4001)], /4001 characters and the limit is 4000/],
    ['an unknown flag', ['run', 'save', '--akt'], /unknown option '--akt'.*--help/],
    ['a floor out of range', ['run', 'save', '--min-confidence', '7'], /from 0 to 1/],
    ['a step limit that is no number', ['run', 'save', '--max-steps', 'ten'], /whole number/],
    ['jobs that only a Mac has', ['doctor', '--jobs'], /--jobs needs a Mac/],
    ['an unknown verb', ['act', 'smash', 'b7k2'], /Allowed choices are press/],
    ['a verb without its item', ['act', 'press'], /press <item id>/],
    ['a folder that is no run', ['replay', home], /not a run folder/],
  ])('%s', async (_name, args, words) => expectSentence(await farthing(headless, ...args), 2, words));

  test('a malformed plan', async () => {
    const file = join(home, 'plan.json');
    writeFileSync(file, '{"steps": [{"do": "key", "value": "Tab"}, {"do": "type", "value": "x", "at": "middle"}]}');
    expectSentence(await farthing(headless, 'run', 'save', '--plan', file), 2, /step 2.*'at'.*middle/i);
  });

  test('a damaged run folder', async () => {
    mkdirSync(join(home, 'broken'));
    writeFileSync(join(home, 'broken', 'run.json'), '{"format": 1, "goal');
    expectSentence(await farthing(headless, 'replay', join(home, 'broken')), 2, /damaged \(run\.json/);
  });
});

describe('a machine that is not ready gets the remedy and exit code 3', () => {
  test('no display', async () => {
    expectSentence(await farthing(headless, 'run', 'save', '--json'), 3, /no display.*farthing desktop/);
    const doctor = await farthing(headless, 'doctor', '--json');
    expect([doctor.code, doctor.json[0].ok]).toEqual([3, false]);
  });

  test('no accessibility bus', async () => {
    const desktop = await PrivateDesktop.start({ accessibility: false });
    const env = {
      ...desktop.env,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, 'no-bus')}`,
      XDG_RUNTIME_DIR: home,
    };
    const observed = await farthing(env, 'observe').finally(() => desktop.stop());
    expectSentence(observed, 3, /no accessibility bus.*at-spi2-core/);
  });
});

test('`desktop` prints what points commands at it, and ends with Ctrl-C', async () => {
  const { child, output, finished } = startFarthing(headless, ['desktop', '--', 'galculator']);
  try {
    await until('the variables', () => output.stdout.includes('unset'));
    const exported = [...output.stdout.matchAll(/^export (\w+)=(.*)$/gm)].map(([, name, value]) => [name, value]);
    const env = { ...headless, ...Object.fromEntries(exported) };
    await until('the calculator', async () => (await farthing(env, 'observe')).stdout.includes("button '7'"));

    expectSentence(await farthing(env, 'observe', '--app', 'Nonesuch'), 2, /Nonesuch.*galculator/i);
    const doctor = await farthing(env, 'doctor', '--json');
    expect(doctor.code, doctor.stdout).toBe(0);
    for (const name of ['capture and OCR', 'values', 'keys', 'drag and wheel', 'clicks', 'recorded keys', 'actions'])
      expect(doctor.json[0].checks).toContainEqual(expect.objectContaining({ name, status: 'ok' }));

    child.kill('SIGINT');
    expect((await finished).code).toBe(0);
  } finally {
    child.kill('SIGTERM');
  }
});
