import type { Socket } from 'node:net';
import { z } from 'zod';
import { encodeFrame, FrameDecoder } from '../../../native/frames.ts';
import { Effect, Move } from '../../core/act/move.ts';
import { Snapshot } from '../../core/perceive/snapshot.ts';
import { Command, RunEvent, RunRequest } from '../../core/run/events.ts';
import { ActRequest, ObserveRequest } from '../service.ts';

export const Call = z.discriminatedUnion('method', [
  z.object({ method: z.literal('observe'), request: ObserveRequest }),
  z.object({ method: z.literal('act'), request: ActRequest }),
  z.object({ method: z.literal('run'), request: RunRequest }),
]);
export type Call = z.infer<typeof Call>;

/** One connection carries one call. `hello` and `declined` never change, so that any two versions can tell. */
export const FromCaller = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), version: z.string() }),
  z.object({
    type: z.literal('call'),
    call: Call,
    pids: z.array(z.number()),
    /** Who puts a question to the user. */
    asker: z.enum(['caller', 'panel', 'nobody']),
  }),
  z.object({ type: z.literal('command'), command: Command }),
  z.object({ type: z.literal('confirmed'), yes: z.boolean() }),
]);
export type FromCaller = z.infer<typeof FromCaller>;

export const FromApp = z.discriminatedUnion('type', [
  z.object({ type: z.literal('welcome') }),
  /** The caller works alone, and tells the user the reason if there is one. */
  z.object({ type: z.literal('declined'), reason: z.string().nullable() }),
  z.object({ type: z.literal('notice'), text: z.string() }),
  z.object({
    type: z.literal('confirm'),
    confirmation: z.object({ move: Move, reason: z.string(), covers: z.array(z.string()) }),
  }),
  z.object({ type: z.literal('snapshot'), snapshot: Snapshot }),
  z.object({ type: z.literal('effect'), effect: Effect }),
  z.object({ type: z.literal('started') }),
  z.object({ type: z.literal('event'), event: RunEvent }),
  z.object({ type: z.literal('fault'), kind: z.enum(['usage', 'refused', 'not-ready']), message: z.string() }),
]);
export type FromApp = z.infer<typeof FromApp>;

/** Checked messages over a socket. One that is malformed or too large ends the connection. */
export class Line<In, Out extends object> {
  readonly #socket: Socket;
  readonly #messages: AsyncGenerator<In>;

  constructor(socket: Socket, schema: z.ZodType<In>) {
    this.#socket = socket;
    // Errors show as the end of the messages.
    socket.on('error', () => {});
    this.#messages = (async function* () {
      const decoder = new FrameDecoder();
      for await (const chunk of socket) for (const message of decoder.push(chunk)) yield schema.parse(message);
    })();
  }

  /** Null once the other side has gone. */
  async next(): Promise<In | null> {
    const read = await this.#messages.next().catch(() => null);
    return read && !read.done ? read.value : null;
  }

  send(message: Out): void {
    if (this.#socket.writable) for (const chunk of encodeFrame(message)) this.#socket.write(chunk);
  }

  close(): void {
    this.#socket.destroySoon();
  }
}
