/** MCP for those who have the packaged app and no `farthing` command. Its fuses keep it from being run as Node. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { app } from 'electron';
import { mcpConfig } from '../cli/mcp/config.ts';
import { serveMcp } from '../cli/mcp/server.ts';
import { interruption } from '../cli/terminal.ts';
import { Fault } from '../core/errors.ts';
import { Client } from '../host/agents/client.ts';
import { ancestorPids } from '../host/ancestors.ts';
import { ownCommand } from './own-command.ts';

const NO_APP =
  'The Farthing app is not running, has not allowed other programs, or is another version: start it, allow this in its panel or under Settings, and call again.';

export function printMcpConfig(): Promise<unknown> {
  const [command, ...args] = ownCommand('--mcp');
  return new Promise((written) => process.stdout.write(`${mcpConfig({ command, args })}\n`, written));
}

/** It never works alone: that would lend the app's grants to a program that the user has not allowed. */
export async function relayMcp(): Promise<void> {
  app.dock?.hide();
  // macOS takes this process for the app, and would wake it when the user opens Farthing.
  app.on('activate', () => execFile('/usr/bin/open', ['-n', join(process.execPath, '..', '..', '..')]));
  const client = new Client(process.env, () => Promise.reject(new Fault('not-ready', NO_APP)));
  await serveMcp(client, ancestorPids(), interruption()).finally(() => client.close());
}
