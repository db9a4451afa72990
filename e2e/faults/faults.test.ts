import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { farthing, startFarthing } from '../harness/cli.ts';
import { openProgram, until } from '../harness/desktop.ts';
import { helpersOf } from './processes.ts';
import { DIGITS, FAULTS, type Injected, Rig } from './rig.ts';

let shared: Rig | undefined;
afterAll(async () => expect((await shared?.stop()) ?? []).toEqual([]));

async function rig(): Promise<Rig> {
  shared ??= await Rig.start();
  return shared;
}

async function attempt(name: keyof typeof FAULTS) {
  const fault: Injected = FAULTS[name];
  const used = await rig();
  try {
    const result = await used.attempt(fault, 3);
    expect(result.struck).toBe(true);
    expect(result.recorded).toMatch(/^12/);
    expect(DIGITS.startsWith(result.recorded), result.recorded).toBe(true);
    expect(DIGITS.startsWith(result.shown ?? ''), result.shown).toBe(true);
    if (!fault.fatal) expect(used.bystander.child.exitCode).toBeNull();
    return result;
  } finally {
    if (fault.fatal) {
      shared = undefined;
      expect(await used.stop()).toEqual([]);
    }
  }
}

test('when the command is killed mid-step, its helper ends, its record opens, and the next run can start', async () => {
  const { desktop } = await rig();
  const home = join(desktop.home, 'killed');
  const env = { ...desktop.env, FARTHING_HOME: home };
  const calculator = await openProgram(desktop, ['galculator'], /galculator/);
  onTestFinished(calculator.close);
  const { child, output, finished } = startFarthing(env, ['run', 'press 7, '.repeat(90), '--act', '--json']);
  await until('two steps', () => output.json.filter(({ type }) => type === 'step').length >= 2);
  child.kill('SIGSTOP');
  const second = await farthing(env, 'run', 'press 1', '--act');
  expect([second.code, second.stderr]).toEqual([1, expect.stringContaining('Another run is in progress')]);
  child.kill('SIGKILL');
  await finished;
  await until('the helper to end', () => helpersOf(home).length === 0);

  const [folder] = readdirSync(join(home, 'runs'));
  const replayed = await farthing(env, 'replay', join(home, 'runs', folder), '--step', '2', '--json');
  expect(replayed.json[0]).toMatchObject({ step: 2, target: { label: '7' } });
  expect((await farthing(env, 'run', 'press AC', '--act')).code).toBe(0);
});

test.each(['the target moves', 'the helper is killed', 'the helper hangs'] as const)(
  'when %s, the run recovers, and repeats no move',
  async (name) => {
    const { end, shown } = await attempt(name);
    expect([end.outcome, shown], end.reason).toEqual(['done', DIGITS]);
  },
);

test.each([
  ['the target freezes', /Galculator is not responding/],
  ['the target crashes', /Galculator closed or crashed/],
  ['the target closes', /Galculator closed or crashed/],
  ['the disk fills', /disk is full/],
  ['the accessibility bus goes away', /Accessibility went away/],
  ['the display goes away', /display/],
] as const)('when %s, the run names that cause, and its record opens', async (name, cause) => {
  const { end } = await attempt(name);
  expect([end.outcome, end.reason]).toEqual(['error', expect.stringMatching(cause)]);
});
