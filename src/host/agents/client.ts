import type { Effect } from '../../core/act/move.ts';
import { Fault } from '../../core/errors.ts';
import type { Snapshot } from '../../core/perceive/snapshot.ts';
import type { EndEvent, Run, RunEvent, RunRequest } from '../../core/run/events.ts';
import { reach, socketPath } from '../local-socket.ts';
import { packageVersion } from '../paths.ts';
import type { ActRequest, Caller, ObserveRequest, Service } from '../service.ts';
import { type Call, FromApp, type FromCaller, Line } from './messages.ts';

const APP_GONE = 'The Farthing app ended in the middle of this: start it again, and look before repeating the move.';

/** One call that the running app has taken on. */
class AppCall {
  readonly #line: Line<FromApp, FromCaller>;
  readonly #caller: Caller;
  readonly #hangUp = () => this.close();

  constructor(line: Line<FromApp, FromCaller>, caller: Caller) {
    this.#line = line;
    this.#caller = caller;
    caller.signal?.addEventListener('abort', this.#hangUp);
  }

  send(message: FromCaller): void {
    this.#line.send(message);
  }

  /** The next message of one of these types. Notices and confirmations are dealt with on the way. */
  async expect<T extends FromApp['type']>(...types: T[]): Promise<Extract<FromApp, { type: T }>> {
    for (;;) {
      const message = await this.#line.next();
      if (!message) throw this.#caller.signal?.reason ?? new Fault('not-ready', APP_GONE);
      if (types.some((type) => type === message.type)) return message as Extract<FromApp, { type: T }>;
      if (message.type === 'fault') throw new Fault(message.kind, message.message);
      if (message.type === 'notice') this.#caller.notice?.(message.text);
      if (message.type === 'confirm') {
        this.send({ type: 'confirmed', yes: (await this.#caller.confirm?.(message.confirmation)) ?? false });
      }
    }
  }

  /** From here on, an abort stops the run and its end is still heard. */
  stopOnAbort(): void {
    this.#caller.signal?.removeEventListener('abort', this.#hangUp);
    this.#caller.signal?.addEventListener('abort', this.#stop);
  }

  close(): void {
    this.#caller.signal?.removeEventListener('abort', this.#hangUp);
    this.#caller.signal?.removeEventListener('abort', this.#stop);
    this.#line.close();
  }

  readonly #stop = () =>
    this.send({ type: 'command', command: { type: 'stop', reason: 'It was stopped from where it was started.' } });
}

async function followRun(call: AppCall, listener: (event: RunEvent) => void): Promise<EndEvent> {
  const seen = { steps: 0, usd: 0, run: '' };
  for (;;) {
    const event = await call.expect('event').then(
      (message) => message.event,
      (): EndEvent => ({ type: 'end', outcome: 'error', reason: APP_GONE, answer: null, notReady: true, ...seen }),
    );
    if (event.type === 'start') seen.run = event.run;
    if (event.type === 'step') Object.assign(seen, { steps: event.step, usd: seen.usd + event.usd });
    listener(event);
    if (event.type === 'end') return event;
  }
}

/** Goes through the running app where there is one and the user allows it, and otherwise works alone. */
export class Client implements Service {
  readonly #env: NodeJS.ProcessEnv;
  readonly #calls = new Set<AppCall>();
  readonly #startAlone: () => Promise<Service>;
  #alone: Promise<Service> | undefined;

  constructor(
    env: NodeJS.ProcessEnv = process.env,
    startAlone = (): Promise<Service> => import('../host.ts').then(({ createHost }) => createHost({ env })),
  ) {
    this.#env = env;
    this.#startAlone = startAlone;
  }

  async observe(request: ObserveRequest, caller: Caller = {}): Promise<Snapshot> {
    const call = await this.#offer({ method: 'observe', request }, caller, false);
    if (!call) return (await this.#host()).observe(request, caller);
    return (await call.expect('snapshot').finally(() => this.#end(call))).snapshot;
  }

  async act(request: ActRequest, caller: Caller = {}): Promise<Effect> {
    const call = await this.#offer({ method: 'act', request }, caller, caller.confirm !== undefined);
    if (!call) return (await this.#host()).act(request, caller);
    return (await call.expect('effect').finally(() => this.#end(call))).effect;
  }

  async run(request: RunRequest, listener: (event: RunEvent) => void, caller: Caller = {}): Promise<Run> {
    const call = await this.#offer({ method: 'run', request }, caller, request.attended === true);
    if (!call) return (await this.#host()).run(request, listener, caller);
    try {
      // Only notices come before the start.
      for (let message = await call.expect('started', 'event'); message.type === 'event'; ) {
        listener(message.event);
        message = await call.expect('started', 'event');
      }
    } catch (error) {
      this.#end(call);
      throw error;
    }
    call.stopOnAbort();
    // The caller takes hold of the run before its first event.
    const ended = new Promise((resolve) => setTimeout(resolve)).then(() => followRun(call, listener));
    return { send: (command) => call.send({ type: 'command', command }), ended: ended.finally(() => this.#end(call)) };
  }

  async close(): Promise<void> {
    for (const call of this.#calls) this.#end(call);
    // A failure to start has gone to the call that met it.
    await (await this.#alone?.catch(() => undefined))?.close();
  }

  async #offer(call: Call, caller: Caller, callerAsks: boolean): Promise<AppCall | null> {
    caller.signal?.throwIfAborted();
    const socket = await reach(await socketPath('app', this.#env));
    if (!socket) return null;
    const offered = new AppCall(new Line(socket, FromApp), caller);
    offered.send({ type: 'hello', version: packageVersion() });
    const answer = await offered.expect('welcome', 'declined').catch(() => null);
    if (answer?.type !== 'welcome') {
      offered.close();
      caller.signal?.throwIfAborted();
      if (answer?.reason) caller.notice?.(answer.reason);
      return null;
    }
    this.#calls.add(offered);
    const asker = callerAsks ? 'caller' : caller.panelMayAsk ? 'panel' : 'nobody';
    offered.send({ type: 'call', call, pids: caller.pids ?? [], asker });
    return offered;
  }

  #end(call: AppCall): void {
    call.close();
    this.#calls.delete(call);
  }

  #host(): Promise<Service> {
    this.#alone ??= this.#startAlone();
    return this.#alone;
  }
}
