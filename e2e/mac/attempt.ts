import type { RunEvent } from '../../src/core/run/events.ts';
import type { Goal } from './goals.ts';
import { onSimulatedMac } from './simulator/host.ts';

/** Runs a goal through the whole loop, unattended, and gives the app's verdict beside the run's own. */
export function attempt({ goal, start }: Goal) {
  const { app, met } = start();
  if (met()) throw new Error(`'${goal}' is met before it starts.`);
  return onSimulatedMac(app, async (host) => {
    const events: RunEvent[] = [];
    const run = await host.run({ goal, mode: 'go', decider: 'embedded', maxSteps: 10 }, (event) => events.push(event));
    const { outcome, reason } = await run.ended;
    const steps = events
      .filter((event) => event.type === 'step')
      .map((step) => `${step.text}: ${step.effect} ${step.reason ?? ''}`.trim());
    return { met: met(), outcome, reason, steps };
  });
}
