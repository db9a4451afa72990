import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { access, constants } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';
import { ScriptFailure } from './failure.ts';

export interface ProgramOptions {
  env: NodeJS.ProcessEnv;
  /** Ends the program, and rejects with the signal's reason. */
  signal: AbortSignal;
  input?: string;
  /** It starts an app, which must not be left holding our pipes. */
  launches?: boolean;
}

/** An answer is a line or a short list. */
const MOST_OUTPUT = 64 * 1024;

/** Runs a program with no shell between, and gives what it printed. */
export async function runProgram([program = '', ...args]: string[], options: ProgramOptions): Promise<string> {
  const { signal, input = '', launches = false } = options;
  signal.throwIfAborted();
  // With this variable, an Electron app would start as plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = options.env;
  const child = spawn(program, args, { env, stdio: launches ? 'ignore' : 'pipe', detached: true });
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (text: string) => {
      printed[name] = (printed[name] + text).slice(0, MOST_OUTPUT);
    });
  }
  child.stdin?.on('error', () => {}).end(input);
  let code: unknown;
  try {
    [code] = await once(child, 'close', { signal });
  } catch {
    if (child.pid === undefined) throw new ScriptFailure('absent', `${program} is not installed`);
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It ended by itself in the meantime.
    }
    throw signal.reason;
  }
  if (code === 0) return printed.stdout.replace(/\n$/, '');
  const said = printed.stderr.trim().replace(/\s+/g, ' ').slice(0, 400);
  throw new ScriptFailure('failed', said || `${program} failed with exit code ${code}`);
}

export async function isOnPath(program: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const tries = (env.PATH ?? '').split(delimiter).map((folder) => access(resolve(folder, program), constants.X_OK));
  return (await Promise.allSettled(tries)).some(({ status }) => status === 'fulfilled');
}
