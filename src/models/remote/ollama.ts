/** Ollama's own API, for finding and fetching a model. Questions go through its OpenAI-compatible one. */
import { isIPv6 } from 'node:net';
import { z } from 'zod';
import { Fault, messageOf } from '../../core/errors.ts';
import { shorten, tidy } from '../../core/perceive/words.ts';
import { isServerAddress } from '../../core/planners/model/providers.ts';
import { gigabytes, type PullProgress } from '../../core/planners/model/set-up.ts';
import { rootCause } from './failure.ts';

const DEFAULT_PORT = '11434';
/** Listing reads only the manifests on Ollama's disk. */
const LISTED_WITHIN_MS = 5000;
/** Ollama may be told to listen on every interface, which is no address to call. */
const LOOPBACK_OF: Record<string, string> = { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' };

const Tags = z.object({ models: z.array(z.object({ name: z.string() })).nullable() });
/** `completed` is left out until some of the layer has come. */
const Layer = z.object({ digest: z.string(), total: z.number(), completed: z.number().default(0) });

/** Reads `OLLAMA_HOST` as Ollama does: its own port is assumed only where there is no scheme. */
export function ollamaAddress(env: NodeJS.ProcessEnv): string {
  const given = (env.OLLAMA_HOST ?? '').trim().replace(/^["']+|["']+$/g, '');
  const [, host, port = DEFAULT_PORT, path = ''] =
    (isIPv6(given) ? `[${given}]` : given).match(/^([^/]*?)(?::(\d+))?(\/.*)?$/s) ?? [];
  const address = given.includes('://') ? given : `http://${host || '127.0.0.1'}:${port}${path}`;
  if (!isServerAddress(address)) {
    throw new Fault('usage', 'OLLAMA_HOST must be a host and a port, or an http or https address with no password.');
  }
  const url = new URL(address);
  url.hostname = LOOPBACK_OF[url.hostname] ?? url.hostname;
  return url.href.replace(/\/+$/, '');
}

/** The client can cancel only a stream that has begun, so the signal goes to its `fetch`. */
async function clientOf(host: string, signal: AbortSignal) {
  const { Ollama } = await import('ollama');
  return new Ollama({ host, fetch: (input, init) => fetch(input, { ...init, signal, redirect: 'manual' }) });
}

export async function hasModel(address: string, model: string, signal: AbortSignal): Promise<boolean> {
  const { host } = new URL(address);
  const deadline = AbortSignal.timeout(LISTED_WITHIN_MS);
  try {
    const client = await clientOf(address, AbortSignal.any([signal, deadline]));
    return Tags.parse(await client.list()).models?.some(({ name }) => name.toLowerCase() === model) ?? false;
  } catch (error) {
    signal.throwIfAborted();
    if (deadline.aborted) throw new Fault('not-ready', `Ollama did not answer at ${host}. Restart it, and try again.`);
    throw new Fault(
      'not-ready',
      error instanceof TypeError
        ? `Ollama was not found at ${host} (${rootCause(error)}). Install it from ollama.com or start it, and try again.`
        : `What answers at ${host} does not list its models as Ollama does. Check OLLAMA_HOST.`,
    );
  }
}

function describePullFailure(error: unknown, bytes: number): string {
  const said = shorten(tidy(messageOf(error).replace(/\p{Cc}/gu, ' ')), 200).replace(/\.$/, '');
  // `fetch` fails with a TypeError, and the client has its own words for a stream that ends early.
  if (error instanceof TypeError || said.startsWith('Did not receive done or success')) {
    return 'The download broke off. See that Ollama is running and try again: it goes on from where it stopped.';
  }
  if (/no space left|not enough space|quota exceeded/i.test(messageOf(error))) {
    return `The disk that Ollama keeps its models on is full. Make room for ${gigabytes(bytes)}, and try again.`;
  }
  if (/newer version of Ollama/i.test(said)) return 'This Ollama is too old for the model. Update it, and try again.';
  if (/dial tcp|max retries exceeded/.test(said)) {
    return `Ollama could not reach its library (${said}). Check the network, and try again.`;
  }
  return `Ollama could not download the model (${said}).`;
}

/** `report` is given null once all has come and Ollama is checking it. */
export async function pullModel(
  address: string,
  model: { name: string; bytes: number },
  report: (progress: PullProgress | null) => void,
  signal: AbortSignal,
): Promise<void> {
  const layers = new Map<string, z.infer<typeof Layer>>();
  const sum = (field: 'completed' | 'total') => [...layers.values()].reduce((bytes, layer) => bytes + layer[field], 0);
  try {
    const client = await clientOf(address, signal);
    for await (const line of await client.pull({ model: model.name, stream: true })) {
      const layer = Layer.safeParse(line).data;
      if (layer) {
        layers.set(layer.digest, layer);
        report({ done: sum('completed'), total: sum('total') });
      } else if (layers.size > 0) report(null);
    }
  } catch (error) {
    signal.throwIfAborted();
    throw new Fault('refused', describePullFailure(error, model.bytes));
  }
}
