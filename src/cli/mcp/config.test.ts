import { mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { mcpConfig, nodeLaunch } from './config.ts';

test('Node is named by a link that outlasts an update, but only by one that leads to this Node', () => {
  const folder = mkdtempSync(join(tmpdir(), 'farthing-node-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [absent, other, link] = ['absent', 'other', 'link'].map((name) => join(folder, name));
  writeFileSync(other, '');
  symlinkSync(process.execPath, link);
  expect(nodeLaunch([absent, other, link]).command).toBe(link);
  expect(nodeLaunch([absent, other]).command).toBe(realpathSync(process.execPath));
});

test('the entry says where the desktop and the files are, and holds no key', () => {
  const launch = { command: '/opt/My Apps/node', args: ['mcp'] };
  const entry = (env: NodeJS.ProcessEnv, platform: NodeJS.Platform) =>
    JSON.parse(mcpConfig(launch, { DISPLAY: ':7', FARTHING_WRITER_KEY: 'k', ...env }, platform)).mcpServers.farthing;
  expect(entry({ FARTHING_HOME: 'here' }, 'linux').env).toEqual({ DISPLAY: ':7', FARTHING_HOME: resolve('here') });
  expect(entry({}, 'darwin')).toEqual(launch);
});
