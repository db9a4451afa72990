/** Servers that run beside a desktop, and end with it. */
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { until } from '../../../e2e/harness/desktop.ts';
import { isRoot } from '../../../scripts/setup/shell.mjs';
import type { Stage } from '../../eval/stage/stage.ts';

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function listening(port: number): Promise<boolean> {
  return until(`a server on port ${port}`, async () => {
    const socket = connect(port, '127.0.0.1');
    const answered = await once(socket, 'connect').catch(() => null);
    socket.destroy();
    return answered !== null;
  });
}

/** A folder of the desktop's that is outside the home, so that no file picker shows it. */
export function serverFolder(stage: Stage, name: string): string {
  const folder = join(stage.desktop.folder, name);
  mkdirSync(folder);
  // A server that runs as `nobody` has to pass through.
  chmodSync(stage.desktop.folder, 0o711);
  return folder;
}

/** Serves `root` with PHP, which runs the file `first` before each page and keeps its sessions in `folder`. */
export async function servePhp(stage: Stage, root: string, folder: string, first?: string): Promise<string> {
  const port = await freePort();
  const settings = [`session.save_path=${folder}`, ...(first ? [`auto_prepend_file=${first}`] : [])];
  stage.desktop.launch('php', [...settings.flatMap((one) => ['-d', one]), '-S', `127.0.0.1:${port}`, '-t', root], {
    env: { PHP_CLI_SERVER_WORKERS: '3' },
  });
  await listening(port);
  return `http://127.0.0.1:${port}`;
}

/** The command of a server that refuses root. */
export function unprivileged(...command: string[]): [string, string[]] {
  const all = [...(isRoot ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : []), ...command];
  return [all[0] as string, all.slice(1)];
}

/** Gives a folder to the user that `unprivileged` commands run as. */
export function handOver(folder: string): void {
  if (isRoot) execFileSync('chown', ['-R', '65534:65534', folder]);
}

/** Puts a copy of an install where `nobody` can run it, which root's cache is not. Hard links make that quick. */
export async function reachable(installed: string, copy: string): Promise<string> {
  if (!isRoot) return installed;
  const cp = (flags: string) => promisify(execFile)('cp', [flags, installed, copy]);
  await cp('-alT').catch(() => cp('-aT'));
  return copy;
}
