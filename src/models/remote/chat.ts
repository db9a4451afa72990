/** One prompt and one reply, in OpenAI's or Anthropic's format. No tool is ever offered, so a model can only speak. */

import { z } from 'zod';
import type { Bill, ChatPrompt } from '../../core/planners/model/endpoint.ts';
import { type Endpoint, ModelFailure, malformed } from '../../core/planners/model/endpoint.ts';

/** Room for a long message or plan. A model that reasons first, and is cut off, is asked once more with the larger. */
const LONGEST_REPLY = { first: 1500, again: 6000 };
const CUT_OFF = 'it was cut off';

/** `strict`: it does not recur, and needs all of its keys. */
interface Format {
  schema: object;
  strict: boolean;
}

function requestOf(endpoint: Endpoint, { system, user, png }: ChatPrompt, longest: number, format?: Format): object {
  const { protocol, model, url, thinksUnlessTold } = endpoint;
  const text = { type: 'text', text: user };
  if (protocol === 'anthropic') {
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: png } };
    return {
      model,
      max_tokens: longest,
      system,
      messages: [{ role: 'user', content: png ? [image, text] : user }],
      ...(format && { output_config: { format: { type: 'json_schema', schema: format.schema } } }),
    };
  }
  const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${png}` } };
  return {
    model,
    // OpenAI's newer models refuse the old name, and other servers ignore the new one.
    [new URL(url).hostname === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: longest,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: png ? [image, text] : user },
    ],
    ...(format && { response_format: { type: 'json_schema', json_schema: { name: 'reply', ...format } } }),
    ...(thinksUnlessTold && { reasoning_effort: 'none' }),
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
  if (/^(?:length|max_tokens|model_context_window_exceeded)$/.test(reply.stop ?? '')) throw malformed(CUT_OFF);
  const text = reply.text.replace(/^\s*<think>.*?<\/think>/s, '').trim();
  if (!text) throw malformed('it is empty');
  return text;
}

async function ask<T>(
  bill: Bill,
  endpoint: Endpoint,
  prompt: ChatPrompt,
  read: (text: string) => T,
  format?: Format,
  longest = LONGEST_REPLY.first,
): Promise<T> {
  const request = requestOf(endpoint, prompt, longest, format);
  try {
    return await bill.ask({ endpoint, request, longest, read: (response) => read(textOf(response)) });
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    // Not every compatible server knows schemas, and the prompt spells the shape out too.
    if (error.kind === 'rejected' && format) return ask(bill, endpoint, prompt, read, undefined, longest);
    if (!error.message.endsWith(CUT_OFF) || longest === LONGEST_REPLY.again) throw error;
    return ask(bill, endpoint, prompt, read, format, LONGEST_REPLY.again);
  }
}

export function askForText<T>(
  bill: Bill,
  endpoint: Endpoint,
  prompt: ChatPrompt,
  read: (text: string) => T,
): Promise<T> {
  // Anthropic takes no schema that recurs or has over 24 optional keys.
  const schema = endpoint.protocol === 'openai' ? prompt.grammar : undefined;
  return ask(bill, endpoint, prompt, read, schema && { schema, strict: false });
}

/** Models that cannot be held to a schema wrap their JSON in a fence or a sentence. */
function jsonIn<T>(text: string, shape: z.ZodType<T>): T {
  try {
    return shape.parse(JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
  } catch {
    throw malformed('it is not the JSON that was asked for');
  }
}

export function askForJson<T>(bill: Bill, endpoint: Endpoint, prompt: ChatPrompt, shape: z.ZodType<T>): Promise<T> {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(shape);
  return ask(bill, endpoint, prompt, (text) => jsonIn(text, shape), { schema, strict: true });
}
