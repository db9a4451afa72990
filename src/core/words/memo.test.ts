import { afterEach, expect, test, vi } from 'vitest';
import { memoByText } from './memo.ts';

afterEach(() => vi.useRealTimers());

test('a text in use is worked out once, and one that has gone unused is let go', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const worked: string[] = [];
  const memo = memoByText(100, (text) => void worked.push(text));
  memo('gone');
  for (const minute of ['first', 'second', 'third']) {
    memo('kept');
    vi.advanceTimersByTime(60_000);
    memo(minute);
  }
  memo('gone');
  expect(worked).toEqual(['gone', 'kept', 'first', 'second', 'third', 'gone']);
});

test('no more than twice the limit is remembered', () => {
  const compute = vi.fn((text: string) => text.length);
  const memo = memoByText(2, compute);
  for (const text of 'abcdea') memo(text);
  expect(compute).toHaveBeenCalledTimes(6);
});
