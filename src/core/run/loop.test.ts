import { describe, expect, test } from 'vitest';
import type { Choice, Situation } from '../planners/decision.ts';
import { progressOf } from '../ports.ts';
import { button, DONE, decided, play, press } from './loop.fixture.ts';
import { situationAt } from './record.ts';
import { replay } from './replay.ts';

const inTurn =
  (...choices: Choice[]) =>
  ({ history }: Situation) =>
    decided(choices[history.length] ?? DONE);
const attended = { attended: true };

describe('a run ends', () => {
  test('on done, after its moves', async () => {
    const { end, made } = await play({ decide: inTurn(press('A'), press('B')) });
    expect([end.outcome, end.steps, made]).toEqual(['done', 2, ['A', 'B']]);
  });

  test('on none, with the reason', async () => {
    const { end } = await play({ decide: () => decided({ kind: 'none' }) });
    expect(end).toMatchObject({ outcome: 'none', reason: 'Because.', steps: 0 });
  });

  test('under the floor, with nothing done', async () => {
    const { end, made } = await play({ decide: () => decided(press('A'), 0.39) });
    expect([end.outcome, made]).toEqual(['low-confidence', []]);
  });

  test('at the step limit', async () => {
    const { end } = await play({ decide: () => decided(press('Next')), request: { maxSteps: 7 } });
    expect([end.outcome, end.steps]).toEqual(['step-limit', 7]);
  });

  test('as done when the last allowed step met the goal', async () => {
    expect((await play({ decide: inTurn(press('A')), request: { maxSteps: 1 } })).end.outcome).toBe('done');
  });

  test('as stalled after two moves that change nothing', async () => {
    const { end, made } = await play({ decide: inTurn(press('A'), press('B'), press('C')), react: () => 'start' });
    expect([end.outcome, made]).toEqual(['stalled', ['A', 'B']]);
  });

  test('as stalled when it goes round two screens', async () => {
    const { end } = await play({
      decide: () => decided(press('Go')),
      react: (_, at) => (at === 'start' ? 'b' : 'start'),
    });
    expect(end).toMatchObject({ outcome: 'stalled', reason: expect.stringContaining('circle'), steps: 4 });
  });

  test('when waiting has used up its own budget, which is not the step limit', async () => {
    const wait: Choice = { kind: 'move', move: { verb: 'wait', item: null, value: null } };
    const { end } = await play({ decide: () => decided(wait), react: () => 'start', request: { maxSteps: 3 } });
    expect(end).toMatchObject({ outcome: 'stalled', reason: expect.stringContaining('30 seconds'), steps: 30 });
  });

  test('as a preview that touches nothing', async () => {
    const { end, made, events } = await play({ decide: inTurn(press('A')), request: { mode: 'preview' } });
    expect([end.outcome, made]).toEqual(['preview', []]);
    expect(events).toContainEqual(
      expect.objectContaining({ type: 'step', text: "press button 'A' (top)", effect: null }),
    );
  });

  test('as an error that names its cause', async () => {
    const { end, record } = await play({ decide: () => Promise.reject(new Error('It broke.')) });
    expect([end.outcome, end.reason, record.header.end.outcome]).toEqual(['error', 'It broke.', 'error']);
  });

  test('on Stop while a decider that ignores its signal is still thinking', async () => {
    let stop: () => void;
    const { end } = await play({
      decide: () => new Promise(() => stop()),
      onEvent: (_, user) => {
        stop = () => user.send({ type: 'stop' });
      },
    });
    expect(end.outcome).toBe('aborted');
  });

  test('before the next input when the pointer is thrown into a corner', async () => {
    const { end, made } = await play({
      decide: inTurn(press('A')),
      onEvent: (event, user) =>
        event.type === 'aim' && user.raise({ event: 'input', kind: 'corner', at: { x: 0, y: 0 } }),
    });
    expect([end.outcome, made]).toEqual(['aborted', []]);
  });
});

test('repetition that the goal asks for is progress, even where the screen comes back to itself', async () => {
  const decide = inTurn(...[0, 1, 2, 3, 4, 5].map((clause) => press('Flip', clause)));
  const { end } = await play({ decide, react: (_, at) => (at === 'start' ? 'b' : 'start') });
  expect([end.outcome, end.steps]).toEqual(['done', 6]);
});

describe('the user', () => {
  const deleting = { decide: inTurn(press('Delete')), dangerous: 'Delete' };

  test.each([
    [{}, 'needs-user', []],
    [{ yes: true }, 'done', ['Delete']],
  ])('is needed for a confirmation, unless they said yes: %o', async (request, outcome, moves) => {
    const { end, made } = await play({ ...deleting, request });
    expect([end.outcome, made]).toEqual([outcome, moves]);
  });

  test('can decline, and an answer to another prompt counts for nothing', async () => {
    const { end, made } = await play({
      ...deleting,
      request: attended,
      onEvent(event, user) {
        if (event.type !== 'prompt') return;
        user.send({ type: 'confirm', id: event.id + 1, yes: true });
        user.send({ type: 'confirm', id: event.id, yes: false });
      },
    });
    expect([end.outcome, made]).toEqual(['aborted', []]);
  });

  test('picks among the best moves when it is unsure', async () => {
    const { made, events } = await play({
      decide: ({ history }) => (history.length > 0 ? decided(DONE) : decided(press('A'), 0.3, press('B'))),
      request: attended,
      onEvent: (event, user) => event.type === 'prompt' && user.send({ type: 'pick', id: event.id, index: 1 }),
    });
    expect(made).toEqual(['B']);
    expect(events).toContainEqual(expect.objectContaining({ type: 'step', decidedBy: 'user' }));
  });

  test('answers a question, with secrets masked before the decider or the record sees them', async () => {
    const { end, record } = await play({
      decide: ({ guidance }) => decided(guidance.length > 0 ? DONE : { kind: 'ask', question: 'What?' }),
      request: { ...attended, goal: 'log in with password hunter2' },
      onEvent: (event, user) =>
        event.type === 'prompt' && user.send({ type: 'reply', id: event.id, text: 'my PIN is 4821' }),
    });
    expect(end.outcome).toBe('done');
    expect(record.turns[1].guidance).toMatchObject([{ question: 'What?' }]);
    expect(JSON.stringify(record)).not.toMatch(/hunter2|4821/);
  });

  test('takes over at a login, and the run goes on once it is gone', async () => {
    let looks = 0;
    const { end, made } = await play({
      items: () => (looks++ < 3 ? [button('Password', ['secret'])] : []),
      decide: (situation) =>
        situation.snapshot.items[0] ? decided({ kind: 'hand-over' }) : inTurn(press('A'))(situation),
      request: attended,
    });
    expect([end.outcome, made]).toEqual(['done', ['A']]);
  });

  test('pauses the run by clicking elsewhere, and nothing is done until they resume', async () => {
    const order: string[] = [];
    await play({
      decide: inTurn(press('A')),
      request: attended,
      onEvent(event, user) {
        order.push(event.type);
        if (event.type === 'aim') user.raise({ event: 'input', kind: 'button', at: { x: 5, y: 5 } });
        if (event.type === 'paused') setTimeout(() => user.send({ type: 'resume' }), 20);
      },
    });
    expect(order).toEqual(['start', 'aim', 'paused', 'resumed', 'step', 'end']);
  });
});

describe('the record', () => {
  const looking = (situation: Situation) =>
    situation.history.length === 1 && situation.snapshot.reach === 'view'
      ? decided({ kind: 'look' })
      : inTurn(press('A'), press('B'))(situation);

  test('gives back exactly what the decider saw, a wider look included', async () => {
    const seen: Situation[] = [];
    const { record } = await play({ decide: (situation) => seen.push(situation) && looking(situation) });
    expect(record.turns.map((turn) => situationAt(record, turn))).toEqual([seen[0], seen[2], seen[3]]);
  });

  test('is replayed with another decider, which shows where that one differs', async () => {
    const { record, parts } = await play({ decide: looking });
    const decider = { fingerprint: 'other', decide: async (situation) => inTurn(press('A'), press('C'))(situation) };
    const end = await replay(record, { decider, clock: parts.clock }, () => {}, progressOf());
    expect(end).toMatchObject({ differences: 1, reason: expect.stringContaining('at step 2') });
  });
});
