import { describe, expect, it } from 'vitest';
import { attempt } from './attempt.ts';
import { GOALS } from './goals.ts';
import { noFixtureHelper } from './simulator/mac.ts';

describe.skipIf(noFixtureHelper)('goals through the whole loop (simulated Mac)', () => {
  it.each(GOALS.map((goal) => [goal.goal, goal] as const))('%s', async (_, goal) => {
    const { met, outcome, reason, steps } = await attempt(goal);
    expect({ met, outcome }, [...steps, reason].join('\n')).toEqual({ met: true, outcome: 'done' });
  });
});
