import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmod, lstat, mkdir, rm } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { Fault } from '../core/errors.ts';
import { homeFolder } from './paths.ts';
import { errorCode, FILE_MODE, FOLDER_MODE } from './storage/private-files.ts';

/**
 * A socket that belongs to one user, one display and one `FARTHING_HOME`. It is not in that folder because a socket's
 * path may have only about 100 bytes, nor under `TMPDIR` or `XDG_RUNTIME_DIR`, which MCP clients do not pass on.
 */
export async function socketPath(purpose: 'lock' | 'app', env: NodeJS.ProcessEnv): Promise<string> {
  const uid = process.getuid?.();
  const folder = join('/tmp', `farthing-${uid}`);
  await mkdir(folder, { recursive: true, mode: FOLDER_MODE });
  const found = await lstat(folder);
  if (!found.isDirectory() || found.uid !== uid || (found.mode & 0o077) !== 0) {
    throw new Fault('not-ready', `${folder} is not a folder that only you can use: remove it and try again.`);
  }
  const display = process.platform === 'darwin' ? '' : (env.DISPLAY ?? '').replace(/\.\d+$/, '');
  const owner = createHash('sha256')
    .update(`${display}\n${homeFolder(env)}`)
    .digest('hex');
  return join(folder, `${owner.slice(0, 20)}.${purpose}`);
}

/** Null when nothing listens there. */
export async function reach(path: string): Promise<Socket | null> {
  const socket = connect(path);
  return once(socket, 'connect').then(
    () => socket,
    () => null,
  );
}

/** Null when a live process has the socket. One that a dead process left is taken over. */
export async function claim(path: string, onConnection: (socket: Socket) => void): Promise<Server | null> {
  const server = createServer(onConnection);
  const listen = () =>
    once(server.listen(path), 'listening').then(
      () => true,
      (error) => {
        if (errorCode(error) === 'EADDRINUSE') return false;
        throw error;
      },
    );
  if (!(await listen())) {
    const holder = await reach(path);
    holder?.destroy();
    if (holder) return null;
    await rm(path, { force: true });
    if (!(await listen())) return null;
  }
  await chmod(path, FILE_MODE);
  return server;
}
