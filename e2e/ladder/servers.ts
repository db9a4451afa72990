/** Loopback stand-ins that hold a client to each server's documented limits and errors. They prove nothing of a model. */
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';

// biome-ignore lint/suspicious/noExplicitAny: a server reads the JSON as it comes
export type Json = any;
export interface Reply {
  status?: number;
  headers?: Record<string, string>;
  /** A function is handed the response, to stream it. */
  body: Json;
}

export interface StandIn {
  url: string;
  requests: { path: string; headers: IncomingHttpHeaders; body: Json; status?: number; dropped: boolean }[];
  /** Given in turn before the server answers for itself. `hang` never answers. */
  next: (Reply | 'hang')[];
  close(): void;
}

const open: StandIn[] = [];
export function closeServers(): void {
  for (const server of open.splice(0)) server.close();
}

export async function serve(answer: (request: StandIn['requests'][number]) => Reply): Promise<StandIn> {
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(Buffer.concat(await incoming.toArray()).toString() || 'null');
    const request: StandIn['requests'][number] = {
      path: incoming.url,
      headers: incoming.headers,
      body,
      dropped: false,
    };
    standIn.requests.push(request);
    response.on('close', () => Object.assign(request, { dropped: !response.writableEnded }));
    const reply = standIn.next.shift() ?? answer(request);
    if (reply === 'hang') return;
    request.status = reply.status ?? 200;
    response.writeHead(request.status, { 'content-type': 'application/json', ...reply.headers });
    if (typeof reply.body === 'function') reply.body(response);
    else response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const standIn: StandIn = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [],
    next: [],
    close: () => server.close().closeAllConnections(),
  };
  open.push(standIn);
  return standIn;
}

const DIALECTS = {
  typesafe: { options: 255, error: (detail: string) => ({ detail }) },
  openrouter: { options: 255, error: (message: string, code: number) => ({ error: { code, message } }) },
  ollama: { options: 26, error: (error: string) => ({ error }) },
  llamacpp: { options: 52, error: (message: string, code: number) => ({ error: { code, message } }) },
  vllm: { options: 26, error: (msg: string) => ({ detail: [{ loc: ['body'], msg }] }) },
};
export type Dialect = keyof typeof DIALECTS;

/** What the pretended model believes: a kind, and patterns for the lines of an item, a value and an answer. */
export interface Belief {
  kind?: string;
  item?: RegExp;
  value?: RegExp;
  answer?: RegExp;
  met?: number;
  p?: number;
}

function flawIn({ model, state, questions, ...unknown }: Json, dialect: Dialect): string | null {
  if (!model || !state || Object.keys(questions ?? {}).length === 0) return 'model, state and questions are required';
  if (dialect === 'vllm' && Object.keys(unknown).length > 0) return 'extra fields are not permitted';
  for (const { type, instructions, criteria } of Object.values<Json>(questions)) {
    if (dialect === 'ollama' && !instructions) return 'instructions are required';
    if (type === 'noul') continue;
    const descriptions = Object.values(criteria);
    if (descriptions.length < 2 || descriptions.length > DIALECTS[dialect].options) return 'wrong number of options';
    if (dialect === 'ollama' && descriptions.some((text) => typeof text !== 'string'))
      return 'descriptions are strings';
  }
  return null;
}

export function decisionServer(
  believe: (state: Json) => Belief,
  { dialect = 'typesafe' as Dialect, key = '', tokens = 32_000 } = {},
): Promise<StandIn> {
  const fail = (status: number, text: string) => ({ status, body: DIALECTS[dialect].error(text, status) });
  return serve(({ path, headers, body }) => {
    if (path !== '/v1/systemone') return fail(404, 'Not found');
    if (key && headers.authorization !== `Bearer ${key}`) return fail(401, `Bad key ${headers.authorization}`);
    const flaw = headers['content-encoding'] ? 'compressed body' : flawIn(body, dialect);
    if (flaw) return fail(dialect === 'ollama' ? 400 : 422, flaw);
    const used = Math.ceil(JSON.stringify(body).length / 4);
    if (used > tokens) return { status: 400, body: { detail: { code: 'max_tokens_exceeded' } } };

    const belief = believe(body.state);
    const lines: string[] = body.state.screen?.items ?? body.state.items;
    const answers = Object.entries<Json>(body.questions).map(([name, { type, criteria }]) => {
      if (type === 'noul') return [name, { type, noul: belief.met ?? 0.02 }];
      const options = Object.keys(criteria);
      const textOf = (id: string) => lines.find((line) => line.startsWith(`${id} `)) ?? criteria[id];
      const choice =
        options.find((id) => (name === 'kind' ? id === belief.kind : belief[name]?.test(textOf(id)))) ?? 'none';
      const p = belief.p ?? 0.96;
      const chances = options.map((id) => [
        id,
        id === choice ? p : Number(((1 - p) / (options.length - 1)).toFixed(2)),
      ]);
      // Servers differ over confidence, so a client that trusts this one is caught out.
      return [name, { type, choice, confidence: 1, probabilities: Object.fromEntries(chances) }];
    });
    const usage = { input_tokens: used, output_tokens: 50, ...(dialect === 'openrouter' && { cost: 0.0007 }) };
    return { body: { model: body.model, usage, answers: Object.fromEntries(answers) } };
  });
}

export interface Heard {
  system: string;
  user: string;
  png: Buffer | null;
}

export function heardIn({ system, messages }: Json): Heard {
  const { content } = messages.at(-1);
  const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  const [image, ...more] = parts.filter(({ type }) => type !== 'text');
  if (more.length > 0) throw new Error('More than one picture was sent.');
  const data = image && (image.source?.data ?? image.image_url.url.replace('data:image/png;base64,', ''));
  const user = parts.find(({ type }) => type === 'text').text;
  return { system: system ?? messages[0].content, user, png: data ? Buffer.from(data, 'base64') : null };
}

export const USED = { input: 1000, output: 20 };

/** Speaks OpenAI's format under `/v1`, and Anthropic's under `/anthropic`. */
export function chatServer(
  say: (heard: Heard) => string | object,
  { key = '', schemas = true } = {},
): Promise<StandIn> {
  const fail = (status: number, message: string) => ({ status, body: { type: 'error', error: { message } } });
  return serve(({ path, headers, body }) => {
    const anthropic = path === '/anthropic/v1/messages';
    if (!anthropic && path !== '/v1/chat/completions') return fail(404, 'Not found');
    const given = anthropic ? headers['x-api-key'] : headers.authorization?.replace('Bearer ', '');
    if (key && given !== key) return fail(401, `Incorrect API key provided: ${given}`);
    if (!body.model || body.tools) return fail(400, 'A model is required, and no tool is served');
    if (anthropic && (!headers['anthropic-version'] || !body.max_tokens)) return fail(400, 'Field required');
    if (anthropic && body.messages.some(({ role }) => role === 'system')) return fail(400, 'Unexpected role "system"');
    if (body.response_format && (anthropic || !schemas)) return fail(400, 'response_format is not supported');
    const { strict, schema: sent } = body.response_format?.json_schema ?? {};
    const schema = strict ? sent : body.output_config?.format.schema;
    if (
      schema &&
      (schema.additionalProperties !== false || schema.required.length < Object.keys(schema.properties).length)
    ) {
      return fail(400, 'A strict schema requires every property, and allows no other');
    }
    const said = say(heardIn(body));
    const text = typeof said === 'string' ? said : JSON.stringify(said);
    const { input, output } = USED;
    if (anthropic) {
      const usage = { input_tokens: input, output_tokens: output };
      return { body: { type: 'message', content: [{ type: 'text', text }], stop_reason: 'end_turn', usage } };
    }
    const choices = [{ message: { role: 'assistant', content: text }, finish_reason: 'stop' }];
    return { body: { choices, usage: { prompt_tokens: input, completion_tokens: output } } };
  });
}
