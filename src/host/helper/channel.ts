import { spawn } from 'node:child_process';
import { encodeFrame, FrameDecoder } from '../../../native/frames.ts';
import type { Request } from '../../../native/protocol.ts';
import { messageOf } from '../../core/errors.ts';

/** A running helper process. */
export interface HelperChannel {
  send(request: Request): void;
  /** Asks it to let go of what it holds and end. */
  close(): void;
  kill(): void;
}

export interface ChannelListener {
  message(message: unknown): void;
  exit(cause: string): void;
}

/** The host is handed its way of starting the helper: a child process here, `utilityProcess` in the app. */
export type StartHelper = (listener: ChannelListener) => HelperChannel;

/** Enough of standard error to hold the last stack trace. */
const STDERR_TAIL = 2000;

/** A helper that speaks frames on its standard streams and ends when its input closes. */
export function childHelper(command: string, args: string[], env: NodeJS.ProcessEnv = process.env): StartHelper {
  return (listener) => {
    // Its own process group keeps Ctrl-C from killing it while a key is down.
    const child = spawn(command, args, { env, stdio: 'pipe', detached: true });
    const decoder = new FrameDecoder();
    let tail = '';
    child.stdout.on('data', (chunk: Buffer) => {
      try {
        for (const message of decoder.push(chunk)) listener.message(message);
      } catch (error) {
        tail = messageOf(error);
        child.kill('SIGKILL');
      }
    });
    child.stderr.on('data', (chunk: Buffer) => {
      tail = (tail + chunk.toString()).slice(-STDERR_TAIL);
      if (env.FARTHING_DEBUG) process.stderr.write(chunk);
    });
    // A write to a helper that has just died is reported by its exit.
    child.stdin.on('error', () => {});
    child.once('error', (error) => listener.exit(error.message));
    child.once('exit', (code, signal) => listener.exit(`${signal ?? `exit ${code}`} ${tail}`.trim()));
    return {
      send(request) {
        for (const chunk of encodeFrame(request)) child.stdin.write(chunk);
      },
      close: () => child.stdin.end(),
      kill: () => child.kill('SIGKILL'),
    };
  };
}
