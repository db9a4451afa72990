import { Fault } from '../core/errors.ts';
import { claim, socketPath } from './local-socket.ts';

export const BUSY = 'Another run is in progress on this desktop: wait for it to end, or stop it.';

/** One run at a time, across processes. The lock is a socket, so it ends with its holder however that ends. */
export async function takeRunLock(env: NodeJS.ProcessEnv): Promise<() => Promise<void>> {
  const server = await claim(await socketPath('lock', env), (socket) => socket.destroy());
  if (!server) throw new Fault('refused', BUSY);
  return () => new Promise((resolve) => server.close(() => resolve()));
}
