/** A loopback stand-in for Ollama, by its docs on `/api/tags`, `/api/pull` and errors in a stream. */
import type { ServerResponse } from 'node:http';
import { until } from '../harness/desktop.ts';
import { serve } from './servers.ts';

export const DISK_FULL = 'write /models/blobs/sha256-81fb60c7daa8-partial: no space left on device';

/** One download, which goes as far as the test sends it. */
export interface Pull {
  send(...lines: object[]): void;
  /** Reports this share of a layer of 3.4 GB. */
  reach(share: number): void;
  fail(error: string): void;
  succeed(): void;
  response: ServerResponse;
}

export async function ollamaServer(models: string[] = []) {
  const pulls: Pull[] = [];
  function pullOf(model: string, response: ServerResponse): Pull {
    const send = (...lines: object[]) => response.write(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    const layer = { status: 'pulling 81fb60c7daa8', digest: 'sha256:81fb60c7daa8', total: 3.4e9 };
    send({ status: 'pulling manifest' }, layer);
    return {
      response,
      send,
      reach: (share) => send({ ...layer, completed: share * layer.total }),
      fail: (error) => response.end(`${JSON.stringify({ error })}\n`),
      succeed() {
        models.push(model);
        send({ status: 'verifying sha256 digest' }, { status: 'writing manifest' }, { status: 'success' });
        response.end();
      },
    };
  }
  const server = await serve(({ path, body }) => {
    if (path === '/api/tags') return { body: { models: models.map((name) => ({ name, model: name })) } };
    if (path === '/api/pull') {
      const stream = (response: ServerResponse) => pulls.push(pullOf(body.model ?? body.name, response));
      return { headers: { 'content-type': 'application/x-ndjson' }, body: stream };
    }
    if (path !== '/v1/chat/completions') return { status: 404, body: '404 page not found' };
    if (!models.includes(body.model)) return { status: 404, body: { error: { message: 'model not found' } } };
    return { body: { choices: [{ message: { content: 'Hello' }, finish_reason: 'stop' }] } };
  });
  return { ...server, host: new URL(server.url).host, nextPull: () => until('a pull', () => pulls.shift()) };
}
