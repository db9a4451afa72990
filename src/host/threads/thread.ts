import { parentPort, Worker } from 'node:worker_threads';
import { HelperError } from '../../../native/protocol.ts';
import { builtEntry } from '../paths.ts';
import { type Call, type Link, linkOver, type Service } from './link.ts';

/** The worker's side. */
export function serveThread<Host extends Service>(service: Service): Link<Host> {
  if (!parentPort) throw new Error('This has to be started as a worker.');
  return linkOver(parentPort, service);
}

/** A built worker, which starts on first use and again after it has ended. */
export class Thread<Remote extends Service> {
  readonly #entry: string;
  readonly #service: Service;
  #running: { worker: Worker; link: Link<Remote>; calls: Set<Promise<unknown>> } | null = null;

  /** `service` is what the worker may ask in return. */
  constructor(entry: string, service: Service = {}) {
    this.#entry = entry;
    this.#service = service;
  }

  get isRunning(): boolean {
    return this.#running !== null;
  }

  /** Starts it ahead of its first call. */
  wake(): void {
    if (!this.#running) this.#start().worker.unref();
  }

  /** It keeps the process alive only while it is being waited for. */
  readonly call: Call<Remote> = async (name, signal, ...args) => {
    const running = this.#running ?? this.#start();
    const answer = running.link.call(name, signal, ...args);
    running.calls.add(answer);
    running.worker.ref();
    try {
      return (await answer) as never;
    } finally {
      running.calls.delete(answer);
      if (running.calls.size === 0) running.worker.unref();
    }
  };

  /** Gives its memory back, unless it is at work. */
  async rest(): Promise<void> {
    if (this.#running?.calls.size === 0) await this.close();
  }

  /** The same, once it has answered all that it was asked. */
  async finish(): Promise<void> {
    await Promise.allSettled(this.#running?.calls ?? []);
    await this.close();
  }

  async close(): Promise<void> {
    const worker = this.#running?.worker;
    this.#running = null;
    await worker?.terminate();
  }

  #start() {
    const worker = new Worker(builtEntry(this.#entry), { execArgv: [] });
    const link = linkOver<Remote>(worker, this.#service);
    const ended = (cause: string) => {
      if (this.#running?.worker === worker) this.#running = null;
      link.fail(new HelperError('failed', `The ${this.#entry} ended (${cause}).`));
    };
    worker.on('error', (error) => ended(error.message));
    worker.on('exit', (code) => ended(`exit code ${code}`));
    this.#running = { worker, link, calls: new Set() };
    return this.#running;
  }
}
