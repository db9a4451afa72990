import { expect, test } from 'vitest';
import { foldRun, MOST_ROWS, newRun, statusOf } from './live-run.ts';

const after = (...events) => events.reduce(foldRun, newRun({ goal: '', mode: 'go', remote: false, floor: 0.4 }));
const step = (number) => ({ type: 'step', step: number, usd: 0.5, ms: { total: 10 } });
const prompt = (id) => ({ type: 'prompt', id, prompt: { kind: 'question', text: 'Which?' } });
const end = (outcome) => ({ type: 'end', outcome, usd: 2 });

const listed = (steps, at) => ({ type: 'checklist', steps, at });

test('a long run keeps its newest steps, and totals all of them', () => {
  const steps = Array.from({ length: 500 }, (_, index) => index);
  const run = after(...steps.flatMap((at) => [listed(steps, at), step(at + 1)]));
  expect(run.rows).toHaveLength(MOST_ROWS);
  expect(run.rows.at(-1).moves[0].step).toBe(500);
  expect(run.totals).toEqual({ steps: 500, ms: 5000, usd: 250 });
});

test('each move stands under its step, whether that passed, needed none or was given up', () => {
  const [first, repaired] = [
    ['a', 'b', 'c', 'd'],
    ['a', 'b', 'e'],
  ];
  const run = after(listed(first, 0), step(1), step(2), listed(first, 2), step(3), listed(repaired, 2));
  expect(run.rows.map(({ step, state, moves }) => `${step} ${state} ${moves.length}`)).toEqual([
    'a passed 2',
    'b passed 0',
    'c missed 1',
  ]);
  expect(run.ahead).toEqual(['e']);
});

test('the end has the last word on cost, since deciding to stop can cost too', () => {
  expect(after(step(1), end('done')).totals.usd).toBe(2);
});

test('an answer takes down only its own prompt, and the end takes down everything', () => {
  expect(after(prompt(2), { type: 'answered', id: 1 }).prompt.id).toBe(2);
  expect(after(prompt(2), { type: 'answered', id: 2 }).prompt).toBeNull();
  expect(after(prompt(2), { type: 'paused', reason: '' }, end('aborted'))).toMatchObject({
    prompt: null,
    paused: null,
  });
});

test.each([
  ['working', [step(1)]],
  ['needs-you', [prompt(1)]],
  ['needs-you', [{ type: 'paused', reason: '' }]],
  ['working', [{ type: 'paused', reason: '' }, { type: 'resumed' }]],
  ['needs-you', [end('needs-user')]],
  ['idle', [end('done')]],
  ['idle', [end('aborted')]],
  ['failed', [end('stalled')]],
])('the tray shows %s after %j', (status, events) => {
  expect(statusOf(after(...events))).toBe(status);
});
