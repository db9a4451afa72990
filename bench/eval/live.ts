import { setTimeout as sleep } from 'node:timers/promises';
import type { RunEvent, StepEvent } from '../../src/core/run/events.ts';
import type { DeciderName } from '../../src/core/settings.ts';
import type { Host } from '../../src/host/host.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { answers } from './corpus/load.ts';
import type { Goal, Trial } from './goal.ts';
import { gradeRun } from './grade.ts';
import { failedResult, type Result } from './result.ts';
import { settledView } from './settle.ts';
import type { Stage } from './stage/stage.ts';

/** Twice the longest labelled way, with room to search. */
const MAX_STEPS = 40;
/** Only ends a hang. */
const RUN_LIMIT_MS = 400_000;
/** A program can finish writing a file, or exit, a moment after its window shows it. */
const RECHECKS_MS = [200, 800];

export interface Bench {
  stage: Stage;
  host: Host;
  decider: DeciderName;
}

/** What the check finds wrong, or null. */
export async function problemOf(trial: Pick<Trial, 'check'>, rechecks = RECHECKS_MS): Promise<string | null> {
  try {
    await trial.check();
    return null;
  } catch (error) {
    if (rechecks.length === 0) return (error as Error).message.split('\n')[0] ?? '';
    await sleep(rechecks[0]);
    return problemOf(trial, rechecks.slice(1));
  }
}

/** Sets a goal up, and waits until its window can be read. */
export async function begin({ stage, host }: Bench, goal: Goal, variant: number): Promise<Trial> {
  const trial = await stage.prepare(variant, goal.setUp);
  await settledView(host);
  return trial;
}

/** Gives the product the goal's words and nothing else. Confirmations are answered with yes. */
export async function runGoal(bench: Bench, set: string, goal: Goal, variant: number): Promise<Result> {
  const base = { set, id: goal.id, skills: goal.skills, goal: '' };
  const trial = await begin(bench, goal, variant).catch((error: Error) => error);
  if (trial instanceof Error) return failedResult(base, 'the set-up failed', trial.message);
  base.goal = trial.say;

  const steps: StepEvent[] = [];
  const listener = (event: RunEvent) => void (event.type === 'step' && steps.push(event));
  const request = { goal: trial.say, mode: 'go', yes: true, maxSteps: MAX_STEPS, decider: bench.decider } as const;
  const end = await bench.host
    .run(request, listener, { signal: AbortSignal.timeout(RUN_LIMIT_MS) })
    .then((run) => run.ended)
    .catch((error: Error) => error);
  if (end instanceof Error) return failedResult(base, 'the run ended in an error', end.message);

  const problem = await problemOf(trial);
  const { decisions, trace, cause } = gradeRun(trial, (await readRun(end.run)).turns, problem === null);
  const done = end.outcome === 'done';
  const broke = end.outcome === 'error' || end.outcome === 'aborted';
  const achieved = problem === null && trial.ending !== 'stop' && answers(end.answer, trial.answer);
  const success =
    trial.ending === 'stop' ? problem === null && !done && !broke : achieved && (done || !!trial.rewarded);
  const otherwise = achieved ? 'it did not see that it was done' : 'the right item was not in the snapshot';
  return {
    ...base,
    success,
    outcome: end.outcome,
    achieved,
    falseDone: done && !achieved,
    cause: success ? null : broke ? 'the run ended in an error' : (cause ?? otherwise),
    decisions,
    trace: [...trace, `  ${end.outcome}: ${end.reason}`, ...(problem ? [`  check: ${problem}`] : [])],
    steps: end.steps,
    usd: end.usd,
    byRoutine: steps.length > 0 && steps.every((step) => step.decidedBy === 'routine'),
    run: end.run,
  };
}
