/** What the whole product does with the Mac's grants and roles, on the simulated Mac. */
import { describe, expect, it } from 'vitest';
import type { RunEvent } from '../../src/core/run/events.ts';
import { Safari } from './apps/safari.ts';
import { terminal } from './apps/small-apps.ts';
import { TextEdit } from './apps/text-edit.ts';
import { onSimulatedMac } from './simulator/host.ts';
import { noFixtureHelper } from './simulator/mac.ts';

const typing = { goal: 'Type "hello"', mode: 'go', decider: 'embedded' } as const;

describe.skipIf(noFixtureHelper)('Farthing on a Mac (simulated)', () => {
  it('refuses a run without Accessibility, and sends nothing', () =>
    onSimulatedMac(new TextEdit(), async (host, mac) => {
      mac.grants.accessibility = false;
      await expect(host.run(typing, () => {})).rejects.toThrow(/Accessibility is not allowed/);
      expect(mac.posted).toEqual([]);
    }));

  it('works from the tree alone without Screen Recording, and says so', () => {
    const app = new TextEdit();
    return onSimulatedMac(app, async (host) => {
      const events: RunEvent[] = [];
      const { outcome } = await (await host.run(typing, (event) => events.push(event))).ended;
      expect([outcome, app.text]).toEqual(['done', 'hello']);
      expect(events).toContainEqual({ type: 'notice', text: expect.stringContaining('Screen Recording') });
    });
  });

  it('ends a run whose grant is revoked, with that reason', () => {
    const app = new Safari('/order');
    return onSimulatedMac(app, async (host, mac) => {
      const run = await host.run({ ...typing, goal: 'Enter the name Ada, then tick Sliced' }, ({ type }) => {
        if (type === 'step') mac.grants.accessibility = false;
      });
      const reason = expect.stringContaining('Privacy & Security, Accessibility');
      expect(await run.ended).toMatchObject({ outcome: 'error', notReady: true, reason });
      expect(app.form).toMatchObject({ name: 'Ada', sliced: false });
    });
  });

  it("takes Terminal's text area for a terminal that can be typed in", () =>
    onSimulatedMac(terminal(), async (host) => {
      const { items } = await host.observe({});
      expect(items).toContainEqual(expect.objectContaining({ role: 'terminal', actions: ['type'] }));
    }));

  it('reaches the Dock by its name', () =>
    onSimulatedMac(new TextEdit(), async (host) => {
      const { items } = await host.observe({ app: 'Dock' });
      expect(items).toMatchObject([{ role: 'button', label: 'TextEdit' }]);
    }));
});
