import { expect, test } from 'vitest';
import { AgentAsks } from './agent-asks.ts';
import { SharedState } from './shared-state.ts';

const confirmation = (value) => ({ move: { verb: 'key', item: null, value }, reason: 'This sends it.', covers: [] });

test('questions are shown in turn, and a late answer to a withdrawn one allows nothing', async () => {
  const state = new SharedState({ agentAsk: null });
  const asks = new AgentAsks(state);
  const gone = new AbortController();
  const first = asks.confirm(confirmation('Enter'), gone.signal);
  const second = asks.confirm(confirmation('Delete'), new AbortController().signal);
  const shown = state.now.agentAsk;
  expect(shown.prompt.text).toBe('key Enter');

  gone.abort();
  asks.answer(shown.id, true);
  expect(await first).toBe(false);
  expect(state.now.agentAsk.prompt.text).toBe('key Delete');

  asks.answer(state.now.agentAsk.id, true);
  expect(await second).toBe(true);
  expect(state.now.agentAsk).toBeNull();
});
