import type { HelperEvent, Method, Params, Platform, Result } from '../../native/protocol.ts';

/** `restarted`: the helper was replaced, so every handle and every watch is void. */
export type DesktopEvent = HelperEvent | { event: 'restarted' };

export interface CallOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

/** The native helper as the core sees it. Calls reject with `HelperError`, or with the signal's reason. */
export interface Desktop {
  readonly platform: Platform;
  call<M extends Method>(method: M, params: Params<M>, options?: CallOptions): Promise<Result<M>>;
  subscribe(listener: (event: DesktopEvent) => void): () => void;
}

export interface Clock {
  /** Milliseconds since the epoch, with a fraction; never runs backwards. */
  now(): number;
  /** Rejects with the signal's reason. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

/** Carried through every operation, so that Stop and Pause reach all of them. */
export interface Progress {
  readonly signal: AbortSignal;
  /** Call before each input event: waits while the run is paused, and throws once it is stopped. */
  checkpoint(): Promise<void>;
  /** How often the user has taken the desktop over, by a pause or at a login. */
  readonly takeovers?: number;
  /** Something the user should know that is not a step, such as why a layer was passed over. */
  notice(text: string): void;
}

/** For work that can be stopped but not paused. */
export function progressOf(
  signal: AbortSignal = new AbortController().signal,
  notice: (text: string) => void = () => {},
): Progress {
  return { signal, notice, checkpoint: async () => signal.throwIfAborted() };
}
