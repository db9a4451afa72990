/** Calls in both directions over a worker's port, with cancellation and with errors that keep their kind. */
import { createBirpc } from 'birpc';
import pTimeout from 'p-timeout';
import { type ErrorCode, HelperError } from '../../../native/protocol.ts';
import { messageOf } from '../../core/errors.ts';

/** What one side serves. Each function takes the call's signal first. */
export type Service = Record<string, (signal: AbortSignal, ...args: never[]) => unknown>;
type Arguments<F> = F extends (signal: AbortSignal, ...args: infer A) => unknown ? A : never;

/** Rejects with the signal's reason as soon as it is aborted. */
export type Call<Remote extends Service> = <N extends keyof Remote & string>(
  name: N,
  signal: AbortSignal | undefined,
  ...args: Arguments<Remote[N]>
) => Promise<Awaited<ReturnType<Remote[N]>>>;

export interface Link<Remote extends Service> {
  call: Call<Remote>;
  /** The other side is gone: ends every call in either direction. */
  fail(error: Error): void;
}

interface Port {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  on(event: 'message', listener: (message: unknown) => void): unknown;
}

interface End {
  serve(id: number, name: string, args: unknown[]): Promise<{ result: unknown } | { error: string; code?: ErrorCode }>;
  cancel(id: number): void;
}

type Pictured = { pixels?: unknown } | null;

/** A picture that is a result or a first argument and has its buffer to itself is handed over, not copied. */
function pixelsIn(message: { a?: [number, string, Pictured[]]; r?: { result?: Pictured } }): ArrayBuffer[] {
  const pixels = (message.r?.result ?? message.a?.[2]?.[0])?.pixels;
  if (!(pixels instanceof Uint8Array) || !(pixels.buffer instanceof ArrayBuffer)) return [];
  return pixels.byteLength > 0 && pixels.byteLength === pixels.buffer.byteLength ? [pixels.buffer] : [];
}

export function linkOver<Remote extends Service>(port: Port, service: Service): Link<Remote> {
  const serving = new Map<number, AbortController>();
  const own: End = {
    async serve(id, name, args) {
      const controller = new AbortController();
      serving.set(id, controller);
      try {
        return { result: await service[name]?.(controller.signal, ...(args as never[])) };
      } catch (error) {
        return { error: messageOf(error), ...(error instanceof HelperError && { code: error.code }) };
      } finally {
        serving.delete(id);
      }
    },
    cancel: (id) => serving.get(id)?.abort(),
  };
  const other = createBirpc<End, End>(own, {
    post: (message) => port.postMessage(message, pixelsIn(message)),
    on: (listener) => port.on('message', listener),
    eventNames: ['cancel'],
    timeout: -1,
  });
  let calls = 0;
  return {
    async call(name, signal, ...args) {
      signal?.throwIfAborted();
      const id = ++calls;
      const answer = await pTimeout(other.serve(id, name, args), { milliseconds: Infinity, signal }).catch((error) => {
        if (!other.$closed) void other.cancel(id);
        throw error;
      });
      if ('result' in answer) return answer.result as never;
      throw answer.code ? new HelperError(answer.code, answer.error) : new Error(answer.error);
    },
    fail(error) {
      other.$close(error);
      for (const controller of serving.values()) controller.abort();
    },
  };
}
