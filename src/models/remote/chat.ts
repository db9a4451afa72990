/** One prompt and one reply, in OpenAI's or Anthropic's format. No tool is ever offered, so a model can only speak. */

import { z } from 'zod';
import type { Bill, ChatPrompt } from '../../core/planners/model/endpoint.ts';
import { type Endpoint, ModelFailure, malformed } from '../../core/planners/model/endpoint.ts';

/** Room for a long message, or for a model that reasons before a short one. */
const LONGEST_REPLY = 1500;

function requestOf({ protocol, model, url }: Endpoint, { system, user, png }: ChatPrompt, schema?: object): object {
  const text = { type: 'text', text: user };
  if (protocol === 'anthropic') {
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: png } };
    return {
      model,
      max_tokens: LONGEST_REPLY,
      system,
      messages: [{ role: 'user', content: png ? [image, text] : user }],
    };
  }
  const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${png}` } };
  return {
    model,
    // OpenAI's newer models refuse the old name, and other servers ignore the new one.
    [new URL(url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: LONGEST_REPLY,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: png ? [image, text] : user },
    ],
    ...(schema && { response_format: { type: 'json_schema', json_schema: { name: 'reply', strict: true, schema } } }),
  };
}

const Text = z.string().nullish();
const Reply = z.union([
  z
    .object({
      choices: z.array(z.object({ message: z.object({ content: Text, refusal: Text }), finish_reason: Text })),
    })
    .transform(({ choices: [first] }) => ({
      text: first?.message.content ?? '',
      stop: first?.message.refusal ? 'refusal' : first?.finish_reason,
    })),
  z
    .object({ content: z.array(z.object({ type: z.string(), text: Text })), stop_reason: Text })
    .transform(({ content, stop_reason }) => ({
      text: content.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
      stop: stop_reason,
    })),
]);

function textOf(response: unknown): string {
  const reply = Reply.safeParse(response).data;
  if (!reply) throw malformed('it is not a chat reply');
  if (reply.stop === 'refusal' || reply.stop === 'content_filter')
    throw new ModelFailure('useless', 'refused to answer');
  if (/^(?:length|max_tokens|model_context_window_exceeded)$/.test(reply.stop ?? '')) throw malformed('it was cut off');
  const text = reply.text.replace(/^\s*<think>.*?<\/think>/s, '').trim();
  if (!text) throw malformed('it is empty');
  return text;
}

export function askForText<T>(
  bill: Bill,
  endpoint: Endpoint,
  prompt: ChatPrompt,
  read: (text: string) => T,
): Promise<T> {
  const request = requestOf(endpoint, prompt);
  return bill.ask({ endpoint, request, longest: LONGEST_REPLY, read: (response) => read(textOf(response)) });
}

/** Models that cannot be held to a schema wrap their JSON in a fence or a sentence. */
function jsonIn<T>(text: string, shape: z.ZodType<T>): T {
  try {
    return shape.parse(JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
  } catch {
    throw malformed('it is not the JSON that was asked for');
  }
}

export async function askForJson<T>(
  bill: Bill,
  endpoint: Endpoint,
  prompt: ChatPrompt,
  shape: z.ZodType<T>,
): Promise<T> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(shape);
  const read = (response: unknown) => jsonIn(textOf(response), shape);
  const ask = (request: object) => bill.ask({ endpoint, request, longest: LONGEST_REPLY, read });
  try {
    return await ask(requestOf(endpoint, prompt, schema));
  } catch (error) {
    // Not every compatible server knows schemas, and the prompt spells the shape out too.
    if (!(error instanceof ModelFailure && error.kind === 'rejected' && endpoint.protocol === 'openai')) throw error;
    return ask(requestOf(endpoint, prompt));
  }
}
