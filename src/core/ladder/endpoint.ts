import { z } from 'zod';
import { Protocol, Rung } from './providers.ts';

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
});
export type Endpoint = z.infer<typeof Endpoint>;

/** The rungs that a run has above the embedded decider. */
export const Plan = z.object({
  systemone: Endpoint.optional(),
  writer: Endpoint.optional(),
  vision: Endpoint.optional(),
  /** `only`: System One was asked for by name, so the run stops if it fails. */
  lead: z.enum(['embedded', 'systemone', 'only']),
});
export type Plan = z.infer<typeof Plan>;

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
