import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageRoot } from '../../src/host/paths.ts';
import { startFarthing } from '../harness/cli.ts';
import { openProgram, PrivateDesktop } from '../harness/desktop.ts';
import { observeByConfig } from '../harness/mcp.ts';

/** Installing takes what the registry and the disk allow. */
const INSTALL_MS = 600_000;

let desktop: PrivateDesktop;
let source: string;

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  // The variables of the `npm test` that started this would point npm back at the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(local_)?prefix$/.test(name)),
  );
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

// A copy, since packing builds again, and other tests are running the checkout's build.
beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  source = join(desktop.folder, 'source');
  const files = (await run(packageRoot, 'git', 'ls-files', '-zco', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(packageRoot, name)))) {
    cpSync(join(packageRoot, file), join(source, file));
  }
  await run(source, 'git', 'init', '--quiet');
  await run(source, 'git', 'add', '--all');
  const as = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  await run(source, 'git', ...as, 'commit', '--quiet', '--message=Copy');
});
afterAll(() => desktop?.stop());

async function install(name: string, from: string): Promise<string> {
  const project = join(desktop.folder, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"type":"module"}');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', from);
  return project;
}

async function expectGoalDone(project: string): Promise<void> {
  const command = ['zenity', '--entry', '--title=Question', '--text=City'];
  const { child } = await openProgram(desktop, command, /Question/, { stdio: ['ignore', 'pipe', 'ignore'] });
  const printed = text(child.stdout);
  const farthing = (...args: string[]) =>
    startFarthing(desktop.env, args, join(project, 'node_modules', '.bin', 'farthing')).finished;
  const seen = await farthing('observe', '--ocr', 'always', '--json');
  expect(seen.json[0]?.items, seen.stderr).toContainEqual(expect.objectContaining({ source: 'ax+ocr' }));
  const config = (await farthing('mcp', '--config')).stdout;
  expect(config).toContain(join(project, 'node_modules', 'farthing', 'bin', 'farthing.js'));
  expect((await observeByConfig(config, desktop.home)).text).toContain('City');
  const { code, stdout, stderr } = await farthing('run', 'enter Lisbon as the city and press OK', '--act');
  expect([code, stderr], stdout).toEqual([0, '']);
  expect(await printed).toBe('Lisbon\n');
}

test('from a tarball the command does a goal, the library is typed, and no sources come along', {
  timeout: INSTALL_MS,
}, async () => {
  symlinkSync(join(packageRoot, 'node_modules'), join(source, 'node_modules'));
  const tarball = (await run(source, 'npm', 'pack', '--silent')).trim().split('\n').at(-1);
  const project = await install('from-tarball', join(source, tarball));
  await expectGoalDone(project);
  const bin = join(project, 'node_modules', '.bin', 'farthing');
  const goal = ['run', 'create a folder called Packed in ~', '--act', '--json'];
  const { json, stderr } = await startFarthing(desktop.env, goal, bin).finished;
  expect(json, stderr).toMatchObject([{ type: 'plan' }, { layer: 'script' }, { outcome: 'done' }]);
  expect(existsSync(join(desktop.home, 'Packed'))).toBe(true);

  const files = readdirSync(join(project, 'node_modules', 'farthing'), { recursive: true, encoding: 'utf8' });
  expect(files).toContain('bin/farthing.js');
  expect(files.filter((file) => /(?<!\.d)\.tsx?$|\.(rs|map|node)$|\.(test|fixture)\./.test(file))).toEqual([]);
  expect(existsSync(join(project, 'node_modules', 'electron'))).toBe(false);

  const use = `import { connect } from 'farthing';
    const farthing = await connect();
    export const label: string | undefined = (await farthing.observe()).items[0]?.label;
    // @ts-expect-error: there is no such verb
    await farthing.act({ verb: 'fly' });`;
  writeFileSync(join(project, 'use.ts'), use);
  const tsc = join(packageRoot, 'node_modules', '.bin', 'tsc');
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  expect(await run(project, tsc, ...flags, 'use.ts').catch((error) => error.stdout)).toBe('');
});

// npm installs every development package again to build it, which takes a sixth of the whole suite's time.
test.runIf(process.env.FARTHING_TEST_ALL)(
  'from a git URL the command does a goal',
  { timeout: INSTALL_MS },
  async () => {
    await expectGoalDone(await install('from-git', `git+file://${source}`));
  },
);
