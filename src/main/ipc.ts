import { z } from 'zod';
import { messageOf } from '../core/errors.ts';
import { type Answer, type Payload, type Reply, type RequestName, requests } from '../preload/channels.ts';

/** One for every request, so that a channel cannot be listed and left unserved. */
export type Handlers<Sender> = {
  [N in RequestName]: (payload: Payload<N>, sender: Sender) => Reply<N> | Promise<Reply<N>>;
};

export const PAGE_ORIGIN = 'farthing://app';

/** Only the top frame of the panel or of the library window may ask for anything. */
export function isOwnPage(frame: { url: string; parent: unknown } | null): boolean {
  return frame?.parent === null && ['panel', 'library'].some((page) => frame.url === `${PAGE_ORIGIN}/${page}.html`);
}

export async function dispatch<Sender>(
  handlers: Handlers<Sender>,
  name: unknown,
  payload: unknown,
  sender: Sender,
): Promise<Answer> {
  if (typeof name !== 'string' || !Object.hasOwn(requests, name)) return { error: 'There is no such request.' };
  const parsed = requests[name as RequestName].safeParse(payload);
  if (!parsed.success) return { error: `The request '${name}' is malformed: ${z.prettifyError(parsed.error)}` };
  const handler = handlers[name as RequestName] as (payload: unknown, sender: Sender) => unknown;
  try {
    return { value: await handler(parsed.data, sender) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}
