import { expect, test, vi } from 'vitest';
import { Fault } from '../core/errors.ts';
import { dispatch, isOwnPage } from './ipc.ts';

test('a handler gets only the fields that its channel lists', async () => {
  const start = vi.fn(() => 'started');
  const payload = { goal: 'Save', mode: 'go', window: null };
  expect(await dispatch({ 'run:start': start }, 'run:start', { ...payload, yes: true }, 'panel')).toEqual({
    value: 'started',
  });
  expect(start).toHaveBeenCalledWith(payload, 'panel');
});

test.each([
  ['run:start', { goal: 7, mode: 'go', window: null }],
  ['run:command', { type: 'explode' }],
  ['history:delete', { id: '../..' }],
  ['history:delete', { id: '..' }],
  ['panel:resize', { height: Number.NaN }],
])('a malformed %s never reaches its handler', async (name, payload) => {
  const handler = vi.fn();
  expect(await dispatch({ [name]: handler }, name, payload, null)).toEqual({
    error: expect.stringContaining('malformed'),
  });
  expect(handler).not.toHaveBeenCalled();
});

test.each(['nothing', 'constructor', '__proto__', 7])('the unlisted channel %s is refused', async (name) => {
  expect(await dispatch({}, name, {}, null)).toEqual({ error: 'There is no such request.' });
});

test('a failure comes back as its own sentence', async () => {
  const handlers = { 'panel:hide': () => Promise.reject(new Fault('refused', 'Not now.')) };
  expect(await dispatch(handlers, 'panel:hide', {}, null)).toEqual({ error: 'Not now.' });
});

test('only the top frames of the panel and the library may ask', () => {
  const asks = (url, parent = null) => isOwnPage({ url, parent });
  expect([asks('farthing://app/panel.html'), asks('farthing://app/library.html')]).toEqual([true, true]);
  expect(asks('farthing://app/practice.html')).toBe(false);
  expect(asks('file:///panel.html')).toBe(false);
  expect(asks('farthing://app/panel.html', {})).toBe(false);
  expect(isOwnPage(null)).toBe(false);
});
