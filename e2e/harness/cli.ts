import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '../../src/host/paths.ts';

export const BIN = join(packageRoot, 'bin', 'farthing.js');

export interface Finished {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Standard output as JSON lines. */
  // biome-ignore lint/suspicious/noExplicitAny: tests read the JSON as an outside script would
  readonly json: any[];
}

/** Starts the built command. `output` grows as it runs. */
export function startFarthing(
  env: NodeJS.ProcessEnv,
  args: string[],
  bin = BIN,
  input: 'ignore' | 'pipe' = 'ignore',
): { child: ChildProcess; output: Finished; finished: Promise<Finished> } {
  const child = spawn(process.execPath, [bin, ...args], { env, stdio: [input, 'pipe', 'pipe'] });
  const output: Finished = {
    code: null,
    stdout: '',
    stderr: '',
    get json() {
      const lines = this.stdout.split('\n').slice(0, -1);
      return lines.map((line: string) => JSON.parse(line));
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output.stdout += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    output.stderr += text;
  });
  return { child, output, finished: once(child, 'close').then(([code]) => Object.assign(output, { code })) };
}

export function farthing(env: NodeJS.ProcessEnv, ...args: string[]): Promise<Finished> {
  return startFarthing(env, args).finished;
}

/** Runs a goal for real, and gives its plans, its steps and its end. */
export async function runGoal(env: NodeJS.ProcessEnv, goal: string, ...flags: string[]) {
  const { code, json, stdout, stderr } = await farthing(env, 'run', goal, '--act', '--json', ...flags);
  const lines = (wanted: string) => json.filter(({ type }) => type === wanted);
  return { code, plans: lines('plan'), steps: lines('step'), end: json.at(-1), log: stdout + stderr };
}
