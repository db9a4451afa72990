/** What the whole product does with the Mac's grants and roles, on the simulated Mac. */
import { describe, expect, it } from 'vitest';
import { LONG_LIST } from '../../native/protocol.ts';
import type { Plan } from '../../src/core/plan/schema.ts';
import type { RunEvent } from '../../src/core/run/events.ts';
import { Safari } from './apps/safari.ts';
import { longList, terminal } from './apps/small-apps.ts';
import { TextEdit } from './apps/text-edit.ts';
import { onSimulatedMac } from './simulator/host.ts';
import { noFixtureHelper } from './simulator/mac.ts';
import { ax } from './simulator/spec.ts';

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

  it.each([
    ['once', 1, []],
    ['every time', Infinity, [expect.stringMatching(/could not be captured.*-3811/)]],
  ])('finishes a run in which the capture fails %s', (_, times, notices) => {
    const app = new TextEdit();
    return onSimulatedMac(app, async (host, mac) => {
      let captures = 0;
      mac.grants.screen = true;
      mac.spy = (call) => {
        if (call === 'capture' && ++captures <= times) throw -3811;
      };
      const told: string[] = [];
      const run = await host.run(typing, (event) => event.type === 'notice' && told.push(event.text));
      expect([(await run.ended).outcome, app.text]).toEqual(['done', 'hello']);
      expect(told.filter((text) => text.includes('captured'))).toEqual(notices);
      expect(captures).toBeGreaterThan(1);
    });
  });

  it.each([
    ['a consent dialog', 'com.apple.UserNotificationCenter', 'done'],
    ["another app's dialog", 'org.example.other', 'needs-user'],
  ])('takes a click on %s, %s, and ends %s', (_, appId, outcome) =>
    onSimulatedMac(new Safari('/order'), async (host, mac) => {
      const alert = ax(
        'AXWindow',
        { AXSubrole: 'AXSystemDialog', AXModal: true },
        { layer: 8, box: [1200, 600, 230, 200] },
      );
      mac.launch({ name: 'Asker', appId, regular: false, render: () => [alert] });
      const run = await host.run({ ...typing, goal: 'Enter the name Ada, then tick Sliced' }, ({ type }) => {
        if (type === 'step') mac.userDoes('button', { x: 1300, y: 700 });
      });
      expect(await run.ended).toMatchObject({ outcome });
    }),
  );

  it('says that an app with no window here may be on another Space', () =>
    onSimulatedMac(new TextEdit(), async (host, mac) => {
      const [editor] = mac.processes;
      mac.launch({ name: 'Notes', appId: 'com.apple.Notes', render: () => [] });
      mac.launch(editor.app);
      await expect(host.observe({ app: 'Notes' })).rejects.toThrow(/^Notes has no window on this Space/);
      await expect(host.observe({ app: 'Mail' })).rejects.toThrow(/start it/);
    }));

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

  it.each([300, LONG_LIST + 100])('counts the rows that hold a word in a table of %i, without scrolling', (length) => {
    const rows = Array.from({ length }, (_, at) => `${at % (length / 4) === 60 ? 'Spelt' : 'Loaf'} ${at}`);
    return onSimulatedMac(longList('Loaves', rows), async (host, mac) => {
      const plan: Plan = { answer: { count: { role: 'row', where: [{ contains: 'Spelt' }] } } };
      const run = await host.run({ ...typing, goal: 'How many are spelt?', plan }, () => {});
      expect([await run.ended, mac.posted]).toMatchObject([{ outcome: 'done', answer: '4' }, []]);
    });
  });

  it('reaches the Dock by its name', () =>
    onSimulatedMac(new TextEdit(), async (host) => {
      const { items } = await host.observe({ app: 'Dock' });
      expect(items).toMatchObject([{ role: 'button', label: 'TextEdit' }]);
    }));
});
