import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runGoal } from '../harness/cli.ts';
import { openProgram, PrivateDesktop } from '../harness/desktop.ts';

const HALF = 'The quick brown fox jumps over the lazy dog again\n'.repeat(50_000);
const OLD = `${HALF}Total: 42\n${HALF}`;

let desktop: PrivateDesktop;
let file: string;

function follow(plan: object) {
  const path = join(desktop.home, 'plan.json');
  writeFileSync(path, JSON.stringify(plan));
  return runGoal(desktop.env, 'follow the plan', '--plan', path);
}

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  file = join(desktop.home, 'long.txt');
  writeFileSync(file, OLD);
  await openProgram(desktop, ['mousepad', '--disable-server', file], /long\.txt/);
});
afterAll(() => desktop?.stop());

test('words are added to a document of 5 MB and saved, and the run tells just that', async () => {
  const { end, steps, log } = await runGoal(desktop.env, 'type "hello there" and save');
  expect(end.outcome, log).toBe('done');
  expect(readFileSync(file, 'utf8') === `${OLD}hello there`).toBe(true);
  expect(steps.flatMap(({ changes }) => changes).filter((change) => !change.includes('titled'))).toEqual([
    "typed 'hello there' into textarea (centre)",
    expect.stringContaining('from 5000010 to 5000021 characters'),
  ]);
});

test('a plan finds words far down in it, and does not take them to be absent', async () => {
  const { end, log } = await follow({
    steps: [{ do: 'read', on: { text: 'Total' }, as: 'line' }],
    expect: [
      { on: { role: 'textarea' }, contains: 'hello there' },
      { on: { text: 'goodbye' }, is: 'absent' },
    ],
    answer: { from: 'line' },
  });
  expect(end, log).toMatchObject({ outcome: 'done', answer: 'Total: 42' });
  const absent = await follow({ expect: [{ on: { text: 'hello there' }, is: 'absent' }], steps: [] });
  expect(absent.end.reason, absent.log).toMatch(/is still there/);
});
