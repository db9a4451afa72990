/** A chat server on the loopback address whose replies were written elsewhere: earlier, or by whoever watches a folder. */
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, watch, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getEncoding, type Tiktoken } from 'js-tiktoken';

/** The model whose tokenizer and list price the replies are counted by. */
export const PRICED_AS = 'gpt-4.1-mini';

/** Gives the reply to a job's request, by its place among them. Undefined when there is none. */
export type Replies = (request: string, index: number) => string | undefined | Promise<string>;

interface ChatRequest {
  messages: { role: string; content: string }[];
  response_format?: object;
}

export const replaying =
  (replies: string[]): Replies =>
  (_, index) =>
    replies[index];

/** Writes each request to `<name>.<n>.request`, and waits for `<name>.<n>.reply` to be moved there. */
export const askingIn =
  (folder: string, name: string): Replies =>
  async (request, index) => {
    const stem = join(folder, `${name}.${index + 1}`);
    mkdirSync(folder, { recursive: true });
    const watcher = watch(folder);
    writeFileSync(`${stem}.part`, request);
    renameSync(`${stem}.part`, `${stem}.request`);
    while (!existsSync(`${stem}.reply`)) await once(watcher, 'change');
    watcher.close();
    return readFileSync(`${stem}.reply`, 'utf8').trim();
  };

let tokenizer: Tiktoken | undefined;

function tokensIn(text: string): number {
  tokenizer ??= getEncoding('o200k_base');
  return tokenizer.encode(text, [], []).length;
}

export async function serveReplies(replies: Replies) {
  const given: string[] = [];
  const server = createServer(async (incoming, response) => {
    const { messages, response_format }: ChatRequest = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
    const format = response_format ? [`# response_format\n${JSON.stringify(response_format)}`] : [];
    const request = [...messages.map(({ role, content }) => `# ${role}\n${content}`), ...format].join('\n\n');
    const content = await replies(request, given.length);
    response.writeHead(content === undefined ? 404 : 200, { 'content-type': 'application/json' });
    if (content === undefined) return response.end('{"error":{"message":"No further reply was recorded."}}');
    given.push(content);
    const usage = { prompt_tokens: tokensIn(request), completion_tokens: tokensIn(content) };
    return response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }], usage }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    given,
    close: () => server.close().closeAllConnections(),
  };
}
