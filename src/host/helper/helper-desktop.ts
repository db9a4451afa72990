import {
  HelperError,
  type Method,
  methods,
  type Params,
  type Platform,
  Reply,
  type Result,
} from '../../../native/protocol.ts';
import type { CallOptions, Desktop, DesktopEvent } from '../../core/ports.ts';
import type { HelperChannel, StartHelper } from './channel.ts';

const DEFAULT_TIMEOUT_MS = 10_000;
/** A helper enforces each deadline itself. One that is this late with the news is stuck, and is replaced. */
const STUCK_AFTER_MS = 4000;
const CLOSE_GRACE_MS = 2000;

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Connection {
  channel: HelperChannel;
  pending: Map<number, Pending>;
  exited: Promise<void>;
  rests?: boolean;
}

/** The helper process behind the core's `Desktop`. It starts on first use and again after it dies; nothing is retried. */
export class HelperDesktop implements Desktop {
  readonly platform: Platform;
  readonly #start: StartHelper;
  readonly #used: () => void;
  readonly #listeners = new Set<(event: DesktopEvent) => void>();
  #connection: Connection | null = null;
  #nextId = 1;
  #diedUnasked = false;
  #closed = false;

  /** `used` is told of each call. */
  constructor(start: StartHelper, platform: Platform, used = () => {}) {
    this.#used = used;
    this.#start = start;
    this.platform = platform;
  }

  async call<M extends Method>(method: M, params: Params<M>, options: CallOptions = {}): Promise<Result<M>> {
    const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    signal?.throwIfAborted();
    if (this.#closed) throw new HelperError('helper-died', 'The helper has been shut down.');
    const { channel, pending } = this.#connection ?? this.#connect();
    this.#used();
    const id = this.#nextId++;
    let cleanUp = () => {};
    const result = await new Promise((resolve, reject) => {
      // Its exit rejects every call, as any other death would.
      const stuck = setTimeout(() => channel.kill(), timeoutMs + STUCK_AFTER_MS);
      const cancel = () => {
        channel.send({ cancel: id });
        reject(signal?.reason);
      };
      cleanUp = () => {
        clearTimeout(stuck);
        signal?.removeEventListener('abort', cancel);
        pending.delete(id);
      };
      signal?.addEventListener('abort', cancel);
      pending.set(id, { resolve, reject });
      channel.send({ id, method, params, timeoutMs });
    }).finally(() => cleanUp());
    const parsed = methods[method].result.safeParse(result);
    if (!parsed.success) throw new HelperError('failed', `The helper's answer to '${method}' is malformed.`);
    return parsed.data as Result<M>;
  }

  subscribe(listener: (event: DesktopEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Ends the helper; the next call starts a new one. macOS caches permission answers per process. */
  async restart(): Promise<void> {
    const connection = this.#connection;
    if (!connection) return;
    this.#connection = null;
    connection.channel.close();
    const overdue = setTimeout(() => connection.channel.kill(), CLOSE_GRACE_MS);
    await connection.exited;
    clearTimeout(overdue);
  }

  /** The same to give its memory back, unless it is at work. The caller has let go of all that it held, so nobody is told. */
  async rest(): Promise<void> {
    if (this.#connection?.pending.size !== 0) return;
    this.#connection.rests = true;
    await this.restart();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.restart();
  }

  #connect(): Connection {
    const pending = new Map<number, Pending>();
    let markExited = () => {};
    const exited = new Promise<void>((resolve) => {
      markExited = resolve;
    });
    const channel = this.#start({
      message: (message) => this.#receive(message, pending),
      exit: (cause) => {
        if (this.#connection?.pending === pending) {
          this.#connection = null;
          this.#diedUnasked = true;
        }
        for (const call of pending.values())
          call.reject(new HelperError('helper-died', `The helper ended (${cause}).`));
        markExited();
        if (!this.#closed && !connection.rests) this.#emit({ event: 'restarted' });
      },
    });
    const connection: Connection = { channel, pending, exited };
    this.#connection = connection;
    if (this.#diedUnasked) {
      this.#diedUnasked = false;
      channel.send({ id: this.#nextId++, method: 'releaseInput', params: {}, timeoutMs: DEFAULT_TIMEOUT_MS });
    }
    return connection;
  }

  #receive(message: unknown, pending: Map<number, Pending>): void {
    const reply = Reply.safeParse(message).data;
    if (!reply) return;
    if ('event' in reply) this.#emit(reply);
    else if ('error' in reply) pending.get(reply.id)?.reject(new HelperError(reply.error.code, reply.error.message));
    else pending.get(reply.id)?.resolve(reply.result);
  }

  #emit(event: DesktopEvent): void {
    for (const listener of [...this.#listeners]) listener(event);
  }
}
