/** The one `fetch` that the clients are given. It decides where a key goes, whatever their own variables say. */
import { type Endpoint, routeOf } from '../../core/planners/model/endpoint.ts';

/** Far more than any answer that was asked for. */
const LARGEST_RESPONSE = 1024 * 1024;
/** The clients also add headers from the environment, which were meant for another host. */
const OWN_HEADERS = ['accept', 'content-type', 'user-agent', 'anthropic-version'];
/** Shorter than this is a placeholder such as `none`, and hiding it would spoil the answer. */
const SHORTEST_KEY = 8;

export interface Received {
  status: number;
  headers: Headers;
  /** Null when it was past the limit. */
  text: string | null;
}

async function textOf({ body }: Response): Promise<string | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > LARGEST_RESPONSE) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function wireFor(endpoint: Endpoint, key: string | null, received: (response: Received) => void): typeof fetch {
  return async (input, init) => {
    if (new URL(String(input)).href !== new URL(routeOf(endpoint)).href) throw new Error('it is not the set address');
    const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => OWN_HEADERS.includes(name)));
    if (key && endpoint.protocol === 'anthropic') headers.set('x-api-key', key);
    else if (key) headers.set('authorization', `Bearer ${key}`);
    const response = await fetch(input, { ...init, headers, redirect: 'manual' });
    const body = await textOf(response);
    // Some servers quote a key that they turn down, and their words go into the record.
    const text = body && key && key.length >= SHORTEST_KEY ? body.replaceAll(key, '••••') : body;
    const { status } = response;
    received({ status, headers: response.headers, text });
    return new Response(text || null, { status, headers: { 'content-type': 'application/json' } });
  };
}
