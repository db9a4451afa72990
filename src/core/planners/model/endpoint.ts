import { z } from 'zod';
import type { Progress } from '../../ports.ts';
import type { ModelCall } from '../decision.ts';
import { Protocol, RUNG_NAMES, Rung } from './providers.ts';

/** Dollars for a million tokens. */
export const Price = z.object({ input: z.number(), output: z.number() });
export type Price = z.infer<typeof Price>;

/** A server and its habits. It is kept in the run's record, and never holds a key. */
export const Endpoint = z.object({
  rung: Rung,
  protocol: Protocol,
  /** The base, without the route. */
  url: z.string(),
  model: z.string(),
  price: Price,
  timeoutMs: z.number(),
  maxOptions: z.number(),
  bareOptions: z.boolean(),
  thinksUnlessTold: z.boolean().optional(),
});
export type Endpoint = z.infer<typeof Endpoint>;

/** The rungs that a run has above the embedded planner. */
export const Rungs = z.object({
  systemone: Endpoint.optional(),
  writer: Endpoint.optional(),
  vision: Endpoint.optional(),
  /** `only`: System One was asked for by name, so the run stops if it fails. */
  lead: z.enum(['embedded', 'systemone', 'only']),
});
export type Rungs = z.infer<typeof Rungs>;

const ROUTES: Record<Protocol, string> = {
  systemone: '/v1/systemone',
  openai: '/chat/completions',
  anthropic: '/v1/messages',
};

export function routeOf({ url, protocol }: Pick<Endpoint, 'url' | 'protocol'>): string {
  return url + ROUTES[protocol];
}

export type FailureKind =
  /** Throttled, overloaded, timed out or out of reach: it may work if tried again. */
  | 'passing'
  /** A bad key, no credit, the wrong address or model, or the spending cap: it will not work in this run. */
  | 'lasting'
  /** The request was too large, or had something in it that the server does not take. */
  | 'rejected'
  /** An answer came, and it is a refusal or is malformed. */
  | 'useless';

/** Its message goes on from the rung's name: `did not answer within 10 s`. */
export class ModelFailure extends Error {
  override readonly name = 'ModelFailure';
  readonly kind: FailureKind;
  readonly response: unknown;
  readonly retryAfterMs: number | undefined;

  constructor(kind: FailureKind, message: string, more: { response?: unknown; retryAfterMs?: number } = {}) {
    super(message);
    this.kind = kind;
    this.response = more.response ?? null;
    this.retryAfterMs = more.retryAfterMs;
  }
}

/** Sends one request, once. Rejects with a `ModelFailure`, or with the signal's reason. */
export type Transport = (endpoint: Endpoint, request: object, signal: AbortSignal) => Promise<unknown>;

export function malformed(what: string): ModelFailure {
  return new ModelFailure('useless', `gave an answer that cannot be used: ${what}`);
}

/** On this machine, or on a private network. */
export function isNearby(url: string): boolean {
  const { hostname } = new URL(url);
  if (/^[\d.]+$/.test(hostname)) return /^(?:127\.|10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.)/.test(hostname);
  return /^(?:localhost|\[::1\]|\[f[cd][\da-f]{2}:.*|[\w-]+|.*\.(?:local|localhost))$/.test(hostname);
}

export interface ChatPrompt {
  system: string;
  user: string;
  /** Base64. */
  png?: string;
  /** A JSON Schema that may recur and have optional keys, for the servers that take such a one. */
  grammar?: object;
}

export interface Question<T> {
  endpoint: Endpoint;
  request: object;
  /** The most tokens that the answer may take. */
  longest: number;
  /** Throws a `ModelFailure` for an answer that is of no use. */
  read(response: unknown): T;
}

/** The calls of one decision. */
export interface Bill {
  readonly calls: ModelCall[];
  readonly progress: Progress;
  ask<T>(question: Question<T>): Promise<T>;
  text<T>(endpoint: Endpoint, prompt: ChatPrompt, read: (text: string) => T): Promise<T>;
  json<T>(endpoint: Endpoint, prompt: ChatPrompt, shape: z.ZodType<T>): Promise<T>;
}

export function describeFailure({ rung, url }: Endpoint, failure: ModelFailure): string {
  return `${RUNG_NAMES[rung]} (${new URL(url).host}) ${failure.message.replace(/[.\s]+$/, '')}.`;
}
