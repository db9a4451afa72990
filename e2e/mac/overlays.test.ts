/** What lies over a Mac's windows. The subroles, levels and sizes are those of real ones in AeroSpace's dumps. */
import { describe, expect, it } from 'vitest';
import { calculator } from './apps/small-apps.ts';
import { TextEdit } from './apps/text-edit.ts';
import { onSimulatedMac } from './simulator/host.ts';
import { noFixtureHelper } from './simulator/mac.ts';
import { ax, type Box, button, type SimulatedApp, type Spec, window } from './simulator/spec.ts';

const overlay = (AXSubrole: string, layer: number, box: Box, rest: Partial<Spec> = {}) =>
  ax('AXWindow', { AXSubrole, AXTitle: 'Overlay' }, { key: 'overlay', layer, box, ...rest });
const withWindow = (app: SimulatedApp, extra: () => Spec[]) => ({
  name: app.name,
  appId: app.appId,
  render: () => [...app.render(), ...extra()],
});
const accessory = (name: string, spec: Spec): SimulatedApp => ({
  name,
  appId: `org.example.${name}`,
  regular: false,
  attributes: { AXFocusedWindow: null, AXMainWindow: null },
  render: () => [spec],
});
const SCREEN: Box = [0, 0, 1440, 900];

describe.skipIf(noFixtureHelper)('overlays on a Mac (simulated)', () => {
  it.each([
    ['the Caps Lock bubble', overlay('AXDialog', 3, [1010, 240, 84, 77])],
    ['a layer to draw on', overlay('AXStandardWindow', 1000, SCREEN)],
    ['a notice that a build succeeded', overlay('AXSystemDialog', 101, [600, 500, 200, 200])],
  ])('neither starts on %s nor reads it', (_, spec) =>
    onSimulatedMac(
      withWindow(calculator(), () => [{ ...spec, children: [button('Stray', [0, 0, 50, 20])] }]),
      async (host) => {
        const { window, items } = await host.observe({});
        expect([window, items.some(({ label }) => label === 'Stray')]).toEqual(['Calculator', false]);
      },
    ),
  );

  it('goes on typing in a document when the Caps Lock bubble comes up in it', () => {
    const editor = new TextEdit();
    const app = withWindow(editor, () => (editor.text ? [overlay('AXDialog', 3, [300, 200, 84, 77])] : []));
    return onSimulatedMac(app, async (host) => {
      const run = await host.run(
        { goal: 'Type "hello", then type "again"', mode: 'go', decider: 'embedded' },
        () => {},
      );
      expect([(await run.ended).outcome, editor.text]).toEqual(['done', expect.stringMatching(/^hello\s?again$/)]);
    });
  });

  it("reads a browser's find bar as a part of its window", () => {
    const bar = overlay('AXUnknown', 0, [1000, 200, 403, 84], { children: [button('Next', [10, 10, 50, 20])] });
    return onSimulatedMac(
      withWindow(calculator(), () => [bar]),
      async (host) => {
        const { window, items } = await host.observe({});
        expect([window, items.some(({ label }) => label === 'Next')]).toEqual(['Calculator', true]);
      },
    );
  });

  it("takes another app's picture in picture for the target only when that app is named", () =>
    onSimulatedMac(calculator(), async (host, mac) => {
      const [front] = mac.processes.filter(({ app }) => app.name === 'Calculator');
      const video = { ...window('Picture in Picture', [20, 500, 400, 225], []), layer: 3 };
      mac.launch({ name: 'Player', appId: 'org.example.player', render: () => [video] });
      mac.launch(front.app);
      expect((await host.observe({})).window).toBe('Calculator');
      expect((await host.observe({ app: 'Player' })).window).toBe('Picture in Picture');
    }));

  it.each([
    [true, 'clicked'],
    [false, 'That place is under a window of Dictation: move that away.'],
  ])('clicks under an overlay exactly when it lets clicks through: %s', (clickThrough, outcome) =>
    onSimulatedMac(calculator(), async (host, mac) => {
      mac.launch(accessory('Dictation', overlay('AXDialog', 1000, SCREEN, { clickThrough })));
      const { windows } = await host.desktop.call('windows', {});
      expect(windows[0]).toMatchObject({ app: 'Dictation', kind: 'tooltip' });
      const click = host.desktop.call('click', { x: 1030, y: 320, button: 'left', count: 1, modifiers: [] });
      expect(
        await click.then(
          () => 'clicked',
          ({ message }) => message,
        ),
      ).toBe(outcome);
      expect(mac.posted.some(({ type }) => type === 'button')).toBe(clickThrough);
    }),
  );
});
