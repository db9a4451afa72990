import { utilityProcess } from 'electron';
import type { StartHelper } from '../host/helper/channel.ts';
import { builtEntry } from '../host/paths.ts';

/** Enough of standard error to hold the last stack trace. */
const STDERR_TAIL = 2000;

/** The Linux helper as a utility process, because a packaged app cannot be run as plain Node. */
export const utilityHelper: StartHelper = (listener) => {
  const child = utilityProcess.fork(builtEntry('helper-linux'), [], {
    serviceName: 'Farthing Helper',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let tail = '';
  child.stderr?.on('data', (chunk: Buffer) => {
    tail = (tail + chunk.toString()).slice(-STDERR_TAIL);
    if (process.env.FARTHING_DEBUG) process.stderr.write(chunk);
  });
  child.on('message', listener.message);
  child.once('exit', (code) => listener.exit(`exit ${code} ${tail}`.trim()));
  const signal = (name: NodeJS.Signals) => {
    if (child.pid === undefined) return void child.once('spawn', () => signal(name));
    try {
      process.kill(child.pid, name);
    } catch {
      // It has just ended by itself.
    }
  };
  return {
    send: (request) => child.postMessage(request),
    close: () => signal('SIGTERM'),
    kill: () => signal('SIGKILL'),
  };
};
