import { expect, test, vi } from 'vitest';
import { HelperError } from '../protocol.ts';
import { Server } from './server.ts';

function serve(handlers) {
  const replies = [];
  const server = new Server(handlers, (reply) => replies.push(reply));
  const ask = (id, method, params = {}, timeoutMs = 60_000) => server.receive({ id, method, params, timeoutMs });
  const answered = (count) => vi.waitFor(() => expect(replies).toHaveLength(count), 20_000);
  return { server, replies, ask, answered };
}
const never = () => new Promise(() => {});

test('a request that hangs holds up no other, and is answered once when cancelled', async () => {
  let signal: AbortSignal;
  const windows = (_, call) => {
    signal = call.signal;
    return never();
  };
  const { server, replies, ask, answered } = serve({ windows, hello: async () => ({ pid: 7 }) });
  ask(1, 'windows');
  ask(2, 'hello');
  await answered(1);
  server.receive({ cancel: 1 });
  server.receive({ cancel: 1 });
  await answered(2);
  expect(replies).toMatchObject([
    { id: 2, result: { pid: 7 } },
    { id: 1, error: { code: 'cancelled' } },
  ]);
  expect(signal.aborted).toBe(true);
});

test('the deadline is kept even by a handler that ignores it', async () => {
  const { replies, ask, answered } = serve({ windows: never });
  ask(1, 'windows', {}, 1);
  await answered(1);
  expect(replies[0].error.code).toBe('timeout');
});

test('bad requests are named, and never reach a handler', async () => {
  const typeText = vi.fn();
  const { server, replies, ask, answered } = serve({ typeText });
  ask(1, 'toString');
  ask(2, 'typeText', { text: 5 });
  server.receive({ id: 3 });
  server.receive('nonsense');
  await answered(3);
  expect(replies.map(({ error }) => error.code)).toEqual(['bad-request', 'bad-request', 'bad-request']);
  expect(replies[1].error.message).toContain("'text'");
  expect(typeText).not.toHaveBeenCalled();
});

test('an error keeps its code, and any other is a failure', async () => {
  const { replies, ask, answered } = serve({
    windows: () => Promise.reject(new HelperError('gone', 'Gone.')),
    hello: () => Promise.reject(new TypeError('Oops.')),
  });
  ask(1, 'windows');
  ask(2, 'hello');
  await answered(2);
  expect(replies.map(({ error }) => error)).toEqual([
    { code: 'gone', message: 'Gone.' },
    { code: 'failed', message: 'Oops.' },
  ]);
});
