/** Calls in both directions over a worker's port, with cancellation and with errors that keep their kind. */
import { type ErrorCode, HelperError } from '../../../native/protocol.ts';
import { messageOf } from '../../core/errors.ts';

type Message =
  | { id: number; name: string; args: unknown[] }
  | { id: number; result: unknown }
  | { id: number; error: string; code: ErrorCode | null }
  | { cancel: number };

interface Port {
  postMessage(message: Message, transfer: ArrayBuffer[]): void;
  on(event: 'message', listener: (message: Message) => void): unknown;
}

/** What one side serves. Each function takes the call's signal first. */
type Service = Record<string, (signal: AbortSignal, ...args: never[]) => unknown>;
type Arguments<F> = F extends (signal: AbortSignal, ...args: infer A) => unknown ? A : never;

/** A picture that has its buffer to itself is handed over, not copied. */
function pixelsIn(result: unknown): ArrayBuffer[] {
  const pixels = (result as { pixels?: unknown } | null | undefined)?.pixels;
  if (!(pixels instanceof Uint8Array) || !(pixels.buffer instanceof ArrayBuffer)) return [];
  return pixels.byteLength > 0 && pixels.byteLength === pixels.buffer.byteLength ? [pixels.buffer] : [];
}

export class Link<Remote extends Service> {
  readonly #port: Port;
  readonly #asked = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  readonly #serving = new Map<number, AbortController>();
  #nextId = 1;

  constructor(port: Port, service: Service) {
    this.#port = port;
    port.on('message', (message) => {
      if ('cancel' in message) this.#serving.get(message.cancel)?.abort();
      else if ('name' in message) void this.#serve(service, message);
      else if ('error' in message) {
        const { id, code, error } = message;
        this.#asked.get(id)?.reject(code ? new HelperError(code, error) : new Error(error));
      } else this.#asked.get(message.id)?.resolve(message.result);
    });
  }

  get busy(): boolean {
    return this.#asked.size > 0;
  }

  /** Rejects with the signal's reason as soon as it is aborted. */
  async call<N extends keyof Remote & string>(
    name: N,
    signal: AbortSignal | undefined,
    ...args: Arguments<Remote[N]>
  ): Promise<Awaited<ReturnType<Remote[N]>>> {
    signal?.throwIfAborted();
    const id = this.#nextId++;
    const cancel = () => {
      this.#port.postMessage({ cancel: id }, []);
      this.#asked.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    try {
      return (await new Promise((resolve, reject) => {
        this.#asked.set(id, { resolve, reject });
        this.#port.postMessage({ id, name, args }, []);
      })) as Awaited<ReturnType<Remote[N]>>;
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#asked.delete(id);
    }
  }

  /** The other side is gone: ends every call in either direction. */
  fail(error: Error): void {
    for (const call of this.#asked.values()) call.reject(error);
    for (const controller of this.#serving.values()) controller.abort();
  }

  async #serve(service: Service, { id, name, args }: { id: number; name: string; args: unknown[] }): Promise<void> {
    const controller = new AbortController();
    this.#serving.set(id, controller);
    try {
      const result = await service[name]?.(controller.signal, ...(args as never[]));
      this.#port.postMessage({ id, result }, pixelsIn(result));
    } catch (error) {
      this.#port.postMessage(
        { id, error: messageOf(error), code: error instanceof HelperError ? error.code : null },
        [],
      );
    } finally {
      this.#serving.delete(id);
    }
  }
}
