/** Sends a request through its provider's own client, which is loaded on first use. */
import { type Endpoint, ModelFailure, type Transport } from '../../core/planners/model/endpoint.ts';
import type { Protocol } from '../../core/planners/model/providers.ts';
import { failureOf, LateError, rootCause } from './failure.ts';
import { type Received, wireFor } from './wire.ts';

interface ClientOptions {
  baseURL: string;
  apiKey: string;
  fetch: typeof fetch;
  timeout: number;
  logLevel: 'off';
}
type Send = (request: never, signal: AbortSignal) => Promise<unknown>;

/** The meter does the retrying, so that each attempt is recorded and Stop also ends the pause between two. */
const CLIENTS: Record<Protocol, (options: ClientOptions) => Promise<Send>> = {
  async systemone(options) {
    const { TypeSafeClient } = await import('@typesafe-ai/sdk');
    const client = new TypeSafeClient({ ...options, retry: { maxRetries: 0 } });
    return (request, signal) => client.systemOne(request, { signal });
  },
  async openai(options) {
    const { OpenAI } = await import('openai');
    const client = new OpenAI({ ...options, maxRetries: 0 });
    return (request, signal) => client.chat.completions.create(request, { signal });
  },
  async anthropic(options) {
    const { Anthropic } = await import('@anthropic-ai/sdk');
    const client = new Anthropic({ ...options, authToken: null, maxRetries: 0 });
    return (request, signal) => client.messages.create(request, { signal });
  },
};

/** The clients look for a key of their own unless they are given one. The wire replaces it. */
const STAND_IN_KEY = 'none';

/** Node's `fetch` gives up on a server that is silent for this long, whatever the deadline. */
const SILENCE_MS = 300_000;

export function remoteTransport(keyFor: (endpoint: Endpoint) => string | null): Transport {
  return async (endpoint, request, signal) => {
    const { protocol, url, timeoutMs } = endpoint;
    const seen: Received[] = [];
    const fetch = wireFor(endpoint, keyFor(endpoint), (response) => seen.push(response));
    // The clients' own deadlines differ in what they cover, so they are set past ours.
    const timeout = 2 * timeoutMs;
    const send = await CLIENTS[protocol]({ baseURL: url, apiKey: STAND_IN_KEY, fetch, timeout, logLevel: 'off' });
    const deadline = AbortSignal.timeout(timeoutMs);
    const began = performance.now();
    try {
      const response = await send(request as never, AbortSignal.any([signal, deadline]));
      if (typeof response !== 'object' || LateError.safeParse(response).success) throw new Error('it is no answer');
      return response;
    } catch (error) {
      signal.throwIfAborted();
      if (seen[0]) throw failureOf(seen[0]);
      if (deadline.aborted) throw new ModelFailure('passing', `did not answer within ${timeoutMs / 1000} s`);
      if (performance.now() - began >= SILENCE_MS)
        throw new ModelFailure('passing', `sent nothing for ${SILENCE_MS / 1000} s`);
      throw new ModelFailure('passing', `could not be reached (${rootCause(error)})`);
    }
  };
}
