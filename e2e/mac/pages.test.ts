/** Web pages and Catalyst apps as macOS gives them. The roles are those of Chromium's own expected trees. */
import { describe, expect, it } from 'vitest';
import type { Item } from '../../src/core/perceive/snapshot.ts';
import type { Host } from '../../src/host/host.ts';
import { Safari } from './apps/safari.ts';
import { chromium } from './apps/web.ts';
import { onSimulatedMac } from './simulator/host.ts';
import { noFixtureHelper } from './simulator/mac.ts';
import { ax, button, field, group, ref, type Spec, text, window } from './simulator/spec.ts';

const brief = (items: Item[]) => items.filter(({ chrome }) => !chrome).map(({ role, label }) => `${role} ${label}`);
const outcomeOf = async (host: Host, goal: string) =>
  (await (await host.run({ goal, mode: 'go', decider: 'embedded' }, () => {})).ended).outcome;

describe.skipIf(noFixtureHelper)('pages on a Mac (simulated)', () => {
  it('fills a field by keys, since a value written to it would only be echoed', () => {
    const safari = new Safari('/order');
    return onSimulatedMac(safari, async (host) => {
      expect([await outcomeOf(host, 'Enter the name Ada'), safari.form.name]).toEqual(['done', 'Ada']);
    });
  });

  it('takes a field for a secret when Safari offers to fill it with a card, whatever its label', () => {
    const input = (AXTitle: string, AXValueAutofillType: string, y: number) =>
      field({ AXTitle, AXValue: 'kept-back', AXValueAutofillType }, [20, y, 200, 24], () => {});
    const content = () => [
      input('First', 'credit card', 20),
      input('Second', 'strong password', 60),
      input('Third', 'credentials', 100),
    ];
    return onSimulatedMac(chromium('Bakery', content), async (host) => {
      const { items } = await host.observe({});
      expect(items.filter(({ states }) => states.includes('secret')).map(({ label }) => label)).toEqual([
        'First',
        'Second',
      ]);
    });
  });

  it('knows what is scrolled away and on which side, and keeps its text', () => {
    const content = () => [
      text('Since 1920', [20, -300, 200, 20]),
      button('Order', [20, 100, 90, 24]),
      group([20, 900, 400, 20], [text('Closed on Sundays')]),
      button('Subscribe', [20, 1000, 90, 24]),
    ];
    return onSimulatedMac(chromium('Bakery', content), async (host) => {
      expect(brief((await host.observe({})).items)).toEqual(['scrollarea page', 'button Order']);
      const { items } = await host.observe({ reach: 'all' });
      expect(items.filter(({ states }) => states.includes('offscreen'))).toMatchObject([
        { label: 'Since 1920', where: 'above' },
        { label: 'Closed on Sundays', where: 'below' },
        { label: 'Subscribe', where: 'below' },
      ]);
    });
  });

  it.each(['AXStaticText', 'AXMenuItem'])('chooses from a list box whose options are %s', (role) => {
    let chosen = 'White';
    const option = (AXValue: string, index: number): Spec => {
      const AXPress = () => {
        chosen = AXValue;
      };
      return ax(
        role,
        { AXValue, AXSelected: chosen === AXValue },
        { box: [0, index * 20, 200, 20], actions: { AXPress } },
      );
    };
    const list = () => [
      ax('AXList', { AXTitle: 'Loaf' }, { box: [20, 20, 200, 40], children: ['White', 'Rye'].map(option) }),
    ];
    return onSimulatedMac(chromium('Order', list), async (host) => {
      expect(brief((await host.observe({})).items)).toEqual(['listbox Loaf', 'option White', 'option Rye']);
      expect([await outcomeOf(host, 'Choose Rye as the loaf'), chosen]).toEqual(['done', 'Rye']);
    });
  });

  it("names a cell's column by the header that its table points to", () => {
    const row = (words: string, y: number) =>
      group([0, y, 200, 20], [{ ...group(undefined, [text(words)], 'AXCell'), name: words }], 'AXRow');
    const rows = [row('Price', 0), row('4.50', 20), row('3.20', 40)];
    const table = ax(
      'AXTable',
      { AXColumnHeaderUIElements: [ref('Price')] },
      { box: [20, 20, 200, 60], children: rows },
    );
    return onSimulatedMac(
      chromium('Prices', () => [table]),
      async (host) => {
        const { items } = await host.observe({});
        expect(items).toContainEqual(expect.objectContaining({ role: 'cell', label: '4.50', column: 'Price' }));
      },
    );
  });

  it("reads a Catalyst app's generic elements as text and as buttons", () => {
    const parts = [
      ax('AXGenericElement', { AXDescription: 'Dow Jones' }, { box: [0, 40, 200, 40], actions: { AXPress() {} } }),
      ax('AXGenericElement', { AXDescription: 'Open', AXValue: '41,200' }, { box: [0, 90, 200, 20] }),
    ];
    const stocks = {
      name: 'Stocks',
      appId: 'com.apple.stocks',
      render: () => [window('Stocks', [0, 30, 600, 400], parts)],
    };
    return onSimulatedMac(stocks, async (host) => {
      expect(brief((await host.observe({})).items)).toEqual(
        expect.arrayContaining(['button Dow Jones', 'text Open 41,200']),
      );
    });
  });
});
