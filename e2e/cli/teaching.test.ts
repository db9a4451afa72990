import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { homeFolder } from '../../src/host/paths.ts';
import { farthing, runGoal, startFarthing } from '../harness/cli.ts';
import { openProgram, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { handsOn } from '../harness/hands.ts';

let desktop: PrivateDesktop;
let hands: ReturnType<typeof handsOn>;
const inHome = (...parts: string[]) => join(desktop.home, ...parts);
const textOf = (name: string) => readFileSync(inHome(name), 'utf8');
const undo = async () => {
  const { code, json, stderr } = await farthing(desktop.env, 'undo', '--json');
  return { code, end: json.at(-1), stderr };
};

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  hands = handsOn(desktop);
});
afterAll(async () => {
  await hands?.close();
  await desktop?.stop();
});

async function teach(goal: string, showing: (output: { stderr: string }) => Promise<unknown>) {
  const { child, output, finished } = startFarthing(desktop.env, ['teach', goal, '--json'], undefined, 'pipe');
  await until('the recording', () => output.json[0]?.type === 'recording');
  try {
    await showing(output);
  } catch (cause) {
    child.stdin.end();
    throw new Error(`It was not shown: ${(await finished).stderr}`, { cause });
  }
  child.stdin.end();
  return finished;
}

test('an edit that is shown once is done again in other words, and then undone as far as the run went', async () => {
  writeFileSync(inHome('list.txt'), 'Shopping');
  const editor = await openProgram(desktop, ['mousepad', inHome('list.txt')], /list\.txt/);
  const taught = await teach('add lentils as the last line and save', async () => {
    await hands.keys('ctrl+End', 'Return');
    await hands.type('lentils');
    await hands.click('File');
    await hands.click('Save');
    await until('the file', () => textOf('list.txt').includes('lentils'));
  });
  expect(taught.json.at(-1), taught.stderr).toMatchObject({ type: 'taught', slots: ['lentils'], gaps: [] });
  expect(taught.json.at(-1).plan.steps).toMatchObject([
    { do: 'type', at: 'end' },
    { do: 'command', value: 'File > Save' },
  ]);

  await tool(desktop, 'xdotool', 'windowmove', String(editor.window), '140', '90');
  const again = await runGoal(desktop.env, 'please put "olive oil" on a new line at the end, then save the file');
  expect([again.plans[0].by, again.end.outcome], again.log).toEqual(['routine', 'done']);
  expect(textOf('list.txt')).toBe('Shopping\nlentils\nolive oil');

  const undone = await undo();
  expect([undone.code, undone.end.undo.left], undone.end?.reason).toEqual([0, []]);
  expect(textOf('list.txt')).toBe('Shopping\nlentils');
  expect(await undo()).toMatchObject({ code: 1, stderr: expect.stringContaining('already been undone') });

  await runGoal(desktop.env, 'add rice as the last line and save');
  await hands.type(' and beans');
  await hands.keys('ctrl+s');
  await until('the file', () => textOf('list.txt').endsWith('beans'));
  expect(await undo()).toMatchObject({
    code: 1,
    end: { undo: { undone: [], left: [{ why: 'it has been changed since' }] } },
  });
  expect(textOf('list.txt')).toBe('Shopping\nlentils\nrice and beans');
  await editor.close();
});

test('nothing is taken from a password field or an ignored app', async () => {
  const data = homeFolder(desktop.env);
  mkdirSync(data, { recursive: true });
  writeFileSync(join(data, 'settings.json'), '{"ignoredApps": ["xterm"]}');
  const terminal = await openProgram(desktop, ['xterm', '-title', 'Private', '-e', 'cat'], /Private/);
  const form = await openProgram(
    desktop,
    ['zenity', '--forms', '--title=Sign in', '--add-entry=User', '--add-password=Password'],
    /Sign in/,
  );
  const focus = (window: number) =>
    tool(desktop, 'xdotool', 'windowactivate', '--sync', String(window), 'sleep', '0.5');
  const taught = await teach('sign in as marit', async (output) => {
    await focus(terminal.window);
    await hands.type('privateword\n');
    await focus(form.window);
    await hands.type('marit\tzebrastripe');
    // Text that is gone before any look has seen it is rightly left out.
    await until('the name to be seen', () => /Seen: .*marit/.test(output.stderr));
    await hands.click('OK');
    await until('the form to close', () => form.child.exitCode !== null);
  });
  await terminal.close();
  expect(taught.json.at(-1).plan.steps, taught.stderr).toMatchObject([
    { do: 'set', value: 'marit' },
    { do: 'set', on: { role: 'password' }, value: '' },
    { do: 'press', on: { name: 'OK' } },
  ]);
  expect(taught.json.at(-1).gaps).toEqual([]);
  const stored = readdirSync(data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const all = [
    taught.stdout,
    taught.stderr,
    ...stored.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')),
  ];
  expect(all.join()).not.toMatch(/zebra|stripe|privateword/);
});

test('a file that was renamed in a file manager with no Undo of its own gets its name back', async () => {
  mkdirSync(inHome('Scans'));
  writeFileSync(inHome('Scans', 'scan.txt'), 'receipt');
  await openProgram(desktop, ['pcmanfm', inHome('Scans')], /Scans/);
  const steps = [
    { do: 'select', on: 'scan.txt' },
    { do: 'key', value: 'F2' },
    { do: 'set', on: { role: 'textfield' }, value: 'receipt.txt' },
    { do: 'press', on: 'OK' },
  ];
  writeFileSync(inHome('plan.json'), JSON.stringify({ steps }));
  const run = await runGoal(desktop.env, 'call the scan a receipt', '--plan', inHome('plan.json'));
  expect(readdirSync(inHome('Scans')), run.log).toEqual(['receipt.txt']);
  const undone = await runGoal(desktop.env, 'oops, undo that');
  expect(undone.end.undo, undone.log).toEqual({ undone: ['rename scan.txt to receipt.txt'], left: [] });
  expect([textOf('Scans/scan.txt'), existsSync(inHome('Scans', 'receipt.txt'))]).toEqual(['receipt', false]);
  const replayed = await farthing(desktop.env, 'replay', undone.end.run, '--json');
  expect(replayed.json.at(-1)).toMatchObject({ differences: 0 });
});
