import { expect, it } from 'vitest';
import { Control } from '../run/control.ts';
import { Memory } from './memory.ts';
import { Interrupted } from './refused.ts';
import { screenOf } from './screen.fixture.ts';
import { type ActorParts, Turn } from './turn.ts';

function start() {
  const sent: string[] = [];
  const control = new Control(() => {});
  const parts = {
    desktop: { call: async (method: string) => sent.push(method) },
    perceiver: { expectChange: () => async () => {} },
    clock: { now: () => 0 },
  } as unknown as ActorParts;
  const turn = new Turn(parts, screenOf([]), { goal: null, confirm: async () => false }, control, new Memory());
  return { sent, control, click: () => turn.send('click', { x: 1, y: 1, button: 'left', count: 1, modifiers: [] }) };
}

it('sends no click that was aimed before a pause', async () => {
  const { sent, control, click } = start();
  await click();
  control.send({ type: 'pause' });
  const second = click();
  control.send({ type: 'resume' });
  await expect(second).rejects.toBeInstanceOf(Interrupted);
  expect(sent).toEqual(['click']);
});

it('sends nothing after a stop, even one that comes during a pause', async () => {
  const { sent, control, click } = start();
  control.send({ type: 'pause' });
  const waiting = click();
  control.send({ type: 'stop' });
  await expect(waiting).rejects.toThrow('You stopped it.');
  expect(sent).toEqual([]);
});
