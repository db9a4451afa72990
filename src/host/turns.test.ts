import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Turns } from './turns.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('it rests half a minute after the last turn, and never during one', async () => {
  const rest = vi.fn(async () => {});
  const turns = new Turns(rest);
  turns.putOffRest();
  const end = await turns.take();
  await vi.advanceTimersByTimeAsync(600_000);
  end();
  await vi.advanceTimersByTimeAsync(29_000);
  expect(rest).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(600_000);
  expect(rest).toHaveBeenCalledOnce();
});

test('a caller waits for a rest that has begun, even one that fails', async () => {
  let fail = () => {};
  const turns = new Turns(() => new Promise((_, reject) => (fail = reject)));
  turns.putOffRest();
  await vi.advanceTimersByTimeAsync(30_000);
  const taken = vi.fn();
  turns.take().then(taken);
  await vi.advanceTimersByTimeAsync(1000);
  expect(taken).not.toHaveBeenCalled();
  fail();
  await vi.advanceTimersByTimeAsync(0);
  expect(taken).toHaveBeenCalledOnce();
});
