import { expect, test } from 'vitest';
import { SharedState } from '../main/shared-state.ts';
import { newRun } from '../preload/live-run.ts';
import { applyPush } from './store.ts';

test('a window that joins in the middle of a run ends up with the same state as one that saw it all', () => {
  const shared = new SharedState({ run: null, notices: [] });
  const join = () => {
    const window = { state: {} };
    shared.subscribe((push) => Object.assign(window.state, applyPush(window.state, structuredClone(push))));
    return window;
  };
  const early = join();
  shared.set({ run: newRun({ goal: '', mode: 'go', remote: false, floor: 0.4 }) });
  shared.fold({ type: 'step', step: 1, usd: 0, ms: { total: 5 } });
  const late = join();
  shared.fold({ type: 'step', step: 2, usd: 0, ms: { total: 5 } });
  shared.notify({ id: 'hotkey', text: 'Taken.' });
  expect(shared.now.run.totals.steps).toBe(2);
  expect(early.state).toEqual(shared.now);
  expect(late.state).toEqual(shared.now);
});
