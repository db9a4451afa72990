import type { Confirmation } from '../core/act/actor.ts';
import type { Effect } from '../core/act/move.ts';
import type { Verb } from '../core/act/verb.ts';
import { Fault, faultOf } from '../core/errors.ts';
import { type EndEvent, RunRequest, type StepEvent } from '../core/run/events.ts';
import { checkPlan } from '../core/run/request.ts';
import { Client } from '../host/agents/client.ts';
import { ancestorPids } from '../host/ancestors.ts';
import { ActRequest, checked, ObserveRequest } from '../host/service.ts';
import { type Attendant, attend } from './attend.ts';
import { type Observation, observationOf } from './shapes.ts';

export type { Item } from '../core/perceive/snapshot.ts';
export type { Check, Plan, Reference, Step, Value } from '../core/plan/schema.ts';
export type { Command, Outcome, PlanEvent, Prompt, RunEvent } from '../core/run/events.ts';
export type { Confirmation, Effect, EndEvent, Observation, StepEvent, Verb };
export { Fault };

interface Cancellable {
  signal?: AbortSignal;
}

export type ObserveOptions = Omit<ObserveRequest, 'window'> & Cancellable;

export interface ActOptions extends ActRequest, Cancellable {
  /** Asks the user about a move that cannot be undone. Without it, or `yes`, such a move is refused. */
  confirm?(confirmation: Confirmation): Promise<boolean>;
}

export interface RunOptions extends Omit<RunRequest, 'goal' | 'mode' | 'window' | 'attended'>, Cancellable {
  /** Shows the plan and its first move, and touches nothing. */
  preview?: boolean;
  onStep?(step: StepEvent): void;
  onEvent?: Attendant['listener'];
  /** Puts a prompt or a pause to the user. Without it, a run that needs them ends as `needs-user`. */
  answer?: Attendant['answer'];
}

/** Every method rejects with a `Fault` for wrong input or a machine that is not ready. */
export interface Farthing {
  observe(options?: ObserveOptions): Promise<Observation>;
  act(options: ActOptions): Promise<Effect>;
  /** Resolves with the run's end, whatever its outcome. */
  run(goal: string, options?: RunOptions): Promise<EndEvent>;
  /** Stops a run in progress and ends the helper. Until then the process may stay alive. */
  close(): Promise<void>;
}

async function asFault<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw faultOf(error);
  }
}

/** Goes through the running app where the user allows that, and otherwise works alone. */
export async function connect({ env }: { env?: Record<string, string | undefined> } = {}): Promise<Farthing> {
  const service = new Client(env);
  const pids = ancestorPids();
  return {
    observe: ({ signal, ...request } = {}) =>
      asFault(async () => observationOf(await service.observe(checked(ObserveRequest, request), { pids, signal }))),
    act: ({ signal, confirm, ...request }) =>
      asFault(() => service.act(checked(ActRequest, request), { pids, signal, confirm })),
    run: (goal, { signal, preview, onStep, onEvent, answer, plan, ...options } = {}) =>
      asFault(async () => {
        const flags = checked(RunRequest, { ...options, goal, mode: preview ? 'preview' : 'go' });
        const request = plan === undefined ? flags : { ...flags, plan: checkPlan(plan) };
        const listener: Attendant['listener'] = (event) => {
          onEvent?.(event);
          if (event.type === 'step') onStep?.(event);
        };
        return (await attend(service, request, { pids, signal }, { listener, answer })).ended;
      }),
    close: () => service.close(),
  };
}
