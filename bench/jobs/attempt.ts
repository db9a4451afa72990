import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RawNode } from '../../native/protocol.ts';
import { describeSnapshot } from '../../src/core/perceive/describe.ts';
import type { PlannedBy } from '../../src/core/plan/schema.ts';
import type { ModelCall } from '../../src/core/planners/decision.ts';
import type { Signs } from '../../src/core/planners/learned/confidence.ts';
import type { Outcome, RunEvent } from '../../src/core/run/events.ts';
import type { Host } from '../../src/host/host.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { answers } from '../eval/corpus/load.ts';
import { problemOf } from '../eval/live.ts';
import { settledView } from '../eval/settle.ts';
import type { Stage } from '../eval/stage/stage.ts';
import { blame, blamePlanned, type FailedStage } from './blame.ts';
import type { Job, Program } from './job.ts';
import { keepView, onScene, withHost } from './scene.ts';

/** Twice the longest plan, with room to search. */
const MAX_STEPS = 80;
/** Only ends a hang. */
const RUN_LIMIT_MS = { given: 150_000, planned: 1_500_000 };

const MOST_KEPT = 3000;

export interface Attempted {
  /** `<program>/<job>` */
  id: string;
  outcome: Outcome | null;
  /** Null when it succeeded. */
  failed: FailedStage | null;
  falseDone: boolean;
  /** Its check from outside passed. */
  met: boolean;
  seconds: number;
  trace: string[];
  /** Of the first plan that did more than look, where the embedded planner made a move. */
  confidence?: number;
  /** What the learned planner's confidence came from as it set out, and once its steps had passed. */
  signs?: Signs[];
  /** False when its plan was under the floor, or the job has no outcome to meet. */
  wasFollowed?: boolean;
  /** Whose the first plan was. */
  by?: PlannedBy;
  /** Each call of the model that planned it. */
  calls?: Pick<ModelCall, 'tokens' | 'usd' | 'error'>[];
}

export interface Place {
  /** The product's home, which also gets a picture and a snapshot of each failure. */
  folder: string;
  /** Keeps those for a success too. */
  keepAll?: boolean;
  /** The product gets no reference plan, and `writer` is the model that it may ask. */
  plans?: boolean;
  /** In place of the default floor. */
  floor?: number;
  writer?: { url: string; model?: string };
  /** Called just before the run. */
  prepare?(host: Host, stage: Stage): unknown;
}

function outlined(nodes: RawNode[]): string {
  const depths = new Map<string | null, number>();
  const lines = nodes.map(({ handle, parent, role, name, states, bounds, children: _listed, ...rest }) => {
    const depth = (depths.get(parent) ?? -1) + 1;
    depths.set(handle, depth);
    const place = bounds ? Object.values(bounds).join() : 'nowhere';
    return `${' '.repeat(depth)}${role} ${JSON.stringify(name)} [${states}] ${place} ${JSON.stringify(rest)}`;
  });
  return lines.join('\n');
}

/** Keeps a picture of the desktop, what the product sees there, and the tree that it made that from. */
async function keepSight(stage: Stage, host: Host, folder: string, name: string): Promise<void> {
  const snapshot = await host.observe({ reach: 'all', limit: MOST_KEPT }).catch(() => null);
  await keepView(stage, folder, name, snapshot ? describeSnapshot(snapshot) : undefined);
  if (!snapshot?.target) return;
  const budget = { scope: 'visible', maxNodes: MOST_KEPT, budgetMs: 5000 } as const;
  const tree = await host.desktop.call('tree', { window: snapshot.target.id, ...budget }).catch(() => null);
  if (tree) writeFileSync(join(folder, `${name}.tree`), outlined(tree.nodes));
}

export function traceOf(event: RunEvent): string[] {
  if (event.type === 'plan' && event.by !== 'given')
    return [`plan at ${event.confidence}: ${JSON.stringify(event.plan)}`];
  if (event.type === 'notice') return [event.text];
  if (event.type !== 'step') return [];
  const more = event.note ?? event.reason ?? event.changes.slice(0, 2).join('; ').slice(0, 160);
  return [`${event.step}. ${event.text}: ${event.effect} (${more})`];
}

export const notSetUp = (id: string, { message }: Error): Attempted => ({
  id,
  outcome: null,
  failed: 'not set up',
  falseDone: false,
  met: false,
  seconds: 0,
  trace: [message],
});

/** Gives the product the job's words, and its reference plan unless it is to plan. Confirmations are answered with yes. */
export function attempt(id: string, program: Program, job: Job, place: Place): Promise<Attempted> {
  const { folder, keepAll, plans, writer } = place;
  const run = async (scene: unknown, stage: Stage, host: Host): Promise<Attempted> => {
    await settledView(host);
    await place.prepare?.(host, stage);
    const trace: string[] = [];
    const request = {
      goal: job.say,
      plan: plans ? undefined : job.plan,
      mode: 'go',
      yes: true,
      maxSteps: MAX_STEPS,
      minConfidence: place.floor,
    } as const;
    const started = performance.now();
    const signal = AbortSignal.timeout(RUN_LIMIT_MS[writer ? 'planned' : 'given']);
    const end = await (await host.run(request, (event) => trace.push(...traceOf(event)), { signal })).ended;
    const seconds = (performance.now() - started) / 1000;
    const done = end.outcome === 'done';
    // Before the check, which may close the program.
    if (!done || keepAll) await keepSight(stage, host, folder, id.replace('/', '.'));

    const problem = await problemOf({ check: () => (job.check ?? program.untouched)(scene, stage) });
    const met = problem === null && !job.impossible && answers(end.answer, job.answer);
    const declined = problem === null && !done && end.outcome !== 'error' && end.outcome !== 'aborted';
    const succeeded = job.restraint ? met : job.impossible ? declined : done && met;
    const turns = succeeded && !plans ? [] : (await readRun(end.run)).turns;
    const seen = turns.map(({ snapshot }) => snapshot);
    const plan = turns.at(-1)?.decision.course?.planned.plan ?? job.plan;
    const calls = turns.flatMap(({ decision }) =>
      decision.calls.map(({ tokens, usd, error }) => ({ tokens, usd, error })),
    );
    trace.push(`${end.outcome}: ${end.reason}${end.answer ? ` Answer: ${end.answer}` : ''}`);
    if (problem !== null) trace.push(`check: ${problem}`);
    const failed = succeeded ? null : (plans ? blamePlanned : blame)(plan, end, met, seen);
    const plansMade = turns.flatMap(({ decision }) => decision.course?.planned ?? []);
    // The learned planner may look around first, and only then has a plan of the whole.
    const first = plansMade.find(({ agenda, tentative }) => !tentative && (!agenda || agenda.weighed));
    const confidence = plans && !writer && end.steps > 0 && !first?.plan.cannot ? first?.confidence : undefined;
    const last = /^(?:done|unverified)$/.test(end.outcome) ? plansMade.at(-1)?.agenda?.weighed : undefined;
    const signs = [first?.agenda?.weighed, last?.over ? last : undefined].filter((one) => one !== undefined);
    const outcome = { outcome: end.outcome, failed, falseDone: done && !met, met };
    return {
      id,
      ...outcome,
      seconds,
      trace,
      confidence,
      signs,
      wasFollowed:
        !job.restraint &&
        (end.outcome !== 'low-confidence' ||
          turns.filter(({ decision }) => decision.course?.planned.agenda?.weighed).length > 1),
      by: turns[0]?.decision.plans?.[0]?.by,
      ...(writer && { calls }),
    };
  };
  const settings = writer && { writer: { provider: 'custom', ...writer, timeoutSeconds: 600 } };
  return onScene(program, job, (scene, stage) =>
    withHost(stage, folder, settings, (host) => run(scene, stage, host)),
  ).catch((error) => notSetUp(id, error));
}
