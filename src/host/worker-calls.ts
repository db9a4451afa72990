import { parentPort, type Transferable, Worker } from 'node:worker_threads';
import { messageOf } from '../core/errors.ts';
import { builtEntry } from './paths.ts';

type Answer<Output> = { id: number; output: Output } | { id: number; error: string };

/** The worker's side: answers each call with `work`, one after another. */
export function serveCalls<Input, Output>(work: (input: Input) => Output | Promise<Output>): void {
  let queue = Promise.resolve();
  parentPort?.on('message', ({ id, input }: { id: number; input: Input }) => {
    queue = queue.then(async () => {
      try {
        parentPort?.postMessage({ id, output: await work(input) });
      } catch (error) {
        parentPort?.postMessage({ id, error: messageOf(error) });
      }
    });
  });
}

/** Calls into a built worker, which starts on first use and again after it dies. */
export class WorkerCalls<Input, Output> {
  readonly #entry: string;
  readonly #pending = new Map<number, { resolve(output: Output): void; reject(error: Error): void }>();
  #worker: Worker | null = null;
  #nextId = 1;

  constructor(entry: string) {
    this.#entry = entry;
  }

  call(input: Input, transfer: Transferable[] = []): Promise<Output> {
    const worker = this.#worker ?? this.#start();
    const id = this.#nextId++;
    worker.ref();
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      worker.postMessage({ id, input }, transfer);
    });
  }

  async close(): Promise<void> {
    await this.#worker?.terminate();
  }

  #start(): Worker {
    const worker = new Worker(builtEntry(this.#entry), { execArgv: [] });
    let cause = new Error(`The ${this.#entry} ended.`);
    worker.on('message', (answer: Answer<Output>) => {
      const call = this.#pending.get(answer.id);
      this.#pending.delete(answer.id);
      // An idle worker does not keep a command from ending.
      if (this.#pending.size === 0) worker.unref();
      if ('error' in answer) call?.reject(new Error(answer.error));
      else call?.resolve(answer.output);
    });
    worker.on('error', (error) => {
      cause = error;
    });
    worker.on('exit', () => {
      this.#worker = null;
      for (const call of this.#pending.values()) call.reject(cause);
      this.#pending.clear();
    });
    this.#worker = worker;
    return worker;
  }
}
