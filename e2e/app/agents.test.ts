import { cpSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { socketPath } from '../../src/host/local-socket.ts';
import { packageRoot } from '../../src/host/paths.ts';
import { BIN, farthing, runGoal, startFarthing } from '../harness/cli.ts';
import { PrivateDesktop, until } from '../harness/desktop.ts';
import { App } from './launch.ts';
import { ACCOUNT, COUNTER, checkboxes, openStage } from './stage.ts';

let desktop: PrivateDesktop;
let app: App;
let stage: Awaited<ReturnType<typeof openStage>>;
/** A client with no elicitation, so that it has no way of its own to reach the user. */
const mcp = new Client({ name: 'test', version: '1' });
const call = async (name: string, input: object) =>
  (await mcp.callTool({ name, arguments: { ...input } }, undefined, { timeout: 120_000 })).content[0].text;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  app = await App.launch(desktop);
  await app.hasKeyboard();
  [stage] = await Promise.all([
    openStage(desktop),
    mcp.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env: app.env })),
  ]);
});
afterEach(() => expect(app.errors.splice(0)).toEqual([]));
afterAll(async () => {
  await mcp.close();
  await app?.close();
  stage?.close();
  await desktop?.stop();
});

test('the user is asked once, without losing the keyboard, and then a command’s run shows in the panel', async () => {
  await stage.show(checkboxes('Olives', 'Capers'));
  const first = farthing(app.env, 'observe');
  const question = await app.prompt('Let other programs use Farthing?');
  await until('the panel to show', () => app.showing('Farthing'));
  expect(await app.focusedTitle()).toMatch(/^Stage/);
  expect(await app.audit(app.panel, 'allow-agents')).toEqual([]);
  await question.getByRole('button', { name: /^Allow/ }).click();
  expect((await first).stdout).toContain("checkbox 'Olives'");

  const { end, log } = await runGoal(app.env, 'Tick Capers');
  expect(log).not.toContain('asks in its panel');
  expect([end.outcome, stage.reports]).toEqual(['done', ['Capers']]);
  await app.panel.locator('.step', { hasText: 'Capers' }).waitFor();
  expect(JSON.parse(readFileSync(join(app.home, 'settings.json'), 'utf8')).allowAgents).toBe('yes');
});

test('with no terminal, a command’s destructive run ends as needs-user even though the panel is there', async () => {
  await stage.show(ACCOUNT);
  const { code, end } = await runGoal(app.env, 'Press Delete account');
  expect([code, end.outcome, stage.reports]).toEqual([1, 'needs-user', []]);
});

test('an MCP client’s destructive move and run are put to the user in the panel', async () => {
  const [, id] = (await call('observe', { query: 'Delete account' })).match(/\[(\S+)\] button 'Delete account'/);
  const acting = call('act', { verb: 'press', id });
  const asked = await app.prompt('Allow this move?');
  expect(await asked.innerText()).toMatch(/Delete account.*Another program/s);
  await asked.getByRole('button', { name: /^Don’t/ }).click();
  expect(await acting).toContain('refused');
  expect(stage.reports).toEqual([]);

  const running = call('run', { goal: 'Press Delete account' });
  await app.panel.getByText('for another program').waitFor();
  await app.prompt('Allow this move?');
  expect(await app.audit(app.panel, 'agent-confirm')).toEqual([]);
  await asked.getByRole('button', { name: /^Allow/ }).click();
  expect(await running).toMatch(/done/i);
  expect(stage.reports).toEqual(['deleted']);
});

test('a caller that is killed stops its run', async () => {
  await stage.show(COUNTER);
  const { child } = startFarthing(app.env, ['run', 'Press More 90 times', '--act']);
  await until('the first press', () => stage.reports.length > 0);
  child.kill('SIGKILL');
  expect(await app.ending()).toMatch(/^Stopped.*where it was started/s);
  expect(stage.reports.length).toBeLessThan(90);
  await app.summon();
});

test('a command of another version says so, and works alone without taking the panel for its target', async () => {
  const root = join(desktop.folder, 'older');
  for (const copied of ['bin', 'out/node']) cpSync(join(packageRoot, copied), join(root, copied), { recursive: true });
  for (const linked of ['node_modules', 'resources']) symlinkSync(join(packageRoot, linked), join(root, linked));
  writeFileSync(join(root, 'package.json'), JSON.stringify({ type: 'module', version: '0.0.1' }));
  const { stdout, stderr } = await startFarthing(app.env, ['observe'], join(root, 'bin', 'farthing.js')).finished;
  expect(stderr).toMatch(/this is 0\.0\.1, so this works alone/);
  expect(stdout).toContain("button 'More'");
});

test('only the owner can use the socket, which is another for another home or display', async () => {
  const path = await socketPath('app', app.env);
  expect(statSync(path).isSocket()).toBe(true);
  expect([path, dirname(path)].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(await socketPath('app', { ...app.env, FARTHING_HOME: desktop.home })).not.toBe(path);
  expect(await socketPath('app', { ...app.env, DISPLAY: `${app.env.DISPLAY}0` })).not.toBe(path);
});
