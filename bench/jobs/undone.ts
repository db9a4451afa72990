/** A job that is done by its reference plan and then undone. The method is in docs/benchmarks.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../src/core/errors.ts';
import { UNDO_GOAL } from '../../src/core/run/events.ts';
import { problemOf } from '../eval/live.ts';
import { settledView } from '../eval/settle.ts';
import { type Attempted, notSetUp, type Place, traceOf } from './attempt.ts';
import type { Job, Program } from './job.ts';
import { keepView, onScene, withHost } from './scene.ts';

/** Model-labelled, by a definition and with no sight of the product. */
export const reversibleJobs = (): string[] =>
  JSON.parse(readFileSync(new URL('reversible.json', import.meta.url), 'utf8'));

const LIMIT_MS = 150_000;

export function attemptUndone(id: string, program: Program, job: Job, { folder }: Place): Promise<Attempted> {
  const name = id.replace('/', '.');
  return onScene(program, job, (scene, stage) =>
    withHost(stage, join(folder, name), undefined, async (host): Promise<Attempted> => {
      await settledView(host);
      const trace: string[] = [];
      const run = async (goal: string, plan?: Job['plan']) => {
        const signal = AbortSignal.timeout(LIMIT_MS);
        const end = await (
          await host.run({ goal, plan, mode: 'go', yes: true }, (event) => trace.push(...traceOf(event)), { signal })
        ).ended;
        trace.push(`${end.outcome}: ${end.reason}`);
        return end.outcome;
      };
      if ((await run(job.say, job.plan)) !== 'done') throw new Error(`The job itself was not done. ${trace.at(-1)}`);
      const started = performance.now();
      const outcome = await run(UNDO_GOAL).catch((error) => {
        trace.push(messageOf(error));
        return null;
      });
      const seconds = (performance.now() - started) / 1000;
      await keepView(stage, folder, name);
      const problem = await problemOf({ check: () => (program.restored ?? program.untouched)(scene, stage) });
      if (problem !== null) trace.push(`check: ${problem}`);
      const met = problem === null;
      return {
        id,
        outcome,
        failed: met ? null : 'not restored',
        falseDone: outcome === 'done' && !met,
        met,
        seconds,
        trace,
      };
    }),
  ).catch((error) => notSetUp(id, error));
}
