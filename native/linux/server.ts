import { z } from 'zod';
import { HelperError, type Method, methods, type Params, type Reply, Request, type Result } from '../protocol.ts';

export interface Call {
  /** Aborts, with a `HelperError` as its reason, once the request is cancelled or out of time. */
  signal: AbortSignal;
  /** On the clock of `performance.now()`. */
  deadline: number;
}

export type Handlers = { [M in Method]: (params: Params<M>, call: Call) => Promise<Result<M>> };

/** A longer delay overflows a timer, which then fires at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const Addressed = z.object({ id: z.number() });

function isMethod(name: string): name is Method {
  return Object.hasOwn(methods, name);
}

/** Serves requests concurrently and answers each exactly once, whatever its handler does. */
export class Server {
  readonly #handlers: Handlers;
  readonly #send: (reply: Reply) => void;
  readonly #running = new Map<number, AbortController>();

  constructor(handlers: Handlers, send: (reply: Reply) => void) {
    this.#handlers = handlers;
    this.#send = send;
  }

  receive(message: unknown): void {
    const request = Request.safeParse(message).data;
    if (!request) {
      const id = Addressed.safeParse(message).data?.id;
      if (id !== undefined)
        this.#fail(id, new HelperError('bad-request', 'A request needs a method, params and timeoutMs.'));
    } else if ('cancel' in request) {
      this.#running.get(request.cancel)?.abort(new HelperError('cancelled', 'The request was cancelled.'));
    } else if (this.#running.has(request.id)) {
      this.#fail(request.id, new HelperError('bad-request', `Request ${request.id} is already running.`));
    } else if (isMethod(request.method)) {
      void this.#serve(request.id, request.method, request.params, request.timeoutMs);
    } else {
      this.#fail(request.id, new HelperError('bad-request', `There is no method '${request.method}'.`));
    }
  }

  cancelAll(): void {
    for (const request of this.#running.values()) request.abort(new HelperError('cancelled', 'The helper is ending.'));
  }

  async #serve<M extends Method>(id: number, method: M, raw: unknown, timeoutMs: number): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    const late = () => controller.abort(new HelperError('timeout', `'${method}' got no answer in ${timeoutMs} ms.`));
    const timer = setTimeout(late, Math.max(0, Math.min(timeoutMs, MAX_TIMEOUT_MS)));
    this.#running.set(id, controller);
    try {
      const params = methods[method].params.safeParse(raw);
      if (!params.success) {
        const [issue] = params.error.issues;
        throw new HelperError('bad-request', `'${method}' has a bad '${issue?.path.join('.')}': ${issue?.message}.`);
      }
      const call = { signal, deadline: performance.now() + timeoutMs };
      const result = await new Promise<Result<M>>((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        this.#handlers[method](params.data as Params<M>, call).then(resolve, reject);
      });
      this.#send({ id, result });
    } catch (error) {
      this.#fail(id, error);
    } finally {
      clearTimeout(timer);
      this.#running.delete(id);
    }
  }

  #fail(id: number, error: unknown): void {
    const code = error instanceof HelperError ? error.code : 'failed';
    this.#send({ id, error: { code, message: error instanceof Error ? error.message : String(error) } });
  }
}
