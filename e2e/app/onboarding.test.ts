import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packageRoot } from '../../src/host/paths.ts';
import { PrivateDesktop, until } from '../harness/desktop.ts';
import { App } from './launch.ts';

/** Stands in for macOS. `ticked` is what System Settings shows, and `works` what the helper would find. */
const MAC_ACCESS = `
const mac = (globalThis.mac = { ticked: { accessibility: false, screen: false }, works: {}, calls: [] });
const call = (name) => async (...given) => void mac.calls.push([name, ...given].join(' '));
const grant = (name) => (mac.works[name] ? 'granted' : 'denied');
export const macAccess = (probe) => ({
  probe: async () => ({ ...(await probe()), accessibility: grant('accessibility'), screen: grant('screen') }),
  ticked: (name) => mac.ticked && mac.ticked[name],
  prompt: call('prompt'), openPane: call('pane'), reset: call('reset'), relaunch: call('relaunch'),
  captureOnce: async () => {},
});`;

let desktop: PrivateDesktop;
let app: App;
const card = (name: string, status: string) =>
  app.panel.getByRole('listitem', { name }).and(app.panel.locator(`[data-status=${status}]`));

async function closeAll() {
  expect(app.errors).toEqual([]);
  await app.close();
  await desktop.stop();
}

describe('on macOS, with the permission module replaced', () => {
  const set = (facts: object) => app.inMain((_electron, facts) => void Object.assign(mac, facts), facts);
  const called = (...calls: string[]) =>
    expect
      .poll(() => app.inMain(() => mac.calls.slice(-2)), { timeout: 60_000 })
      .toEqual(expect.arrayContaining(calls));
  const helperPid = () =>
    app.inMain(({ app }) => app.getAppMetrics().find(({ name }) => name === 'Farthing Helper')?.pid);

  beforeAll(async () => {
    desktop = await PrivateDesktop.start();
    const root = join(desktop.folder, 'app');
    for (const copied of ['package.json', 'out'])
      cpSync(join(packageRoot, copied), join(root, copied), { recursive: true });
    for (const linked of ['node_modules', 'resources']) symlinkSync(join(packageRoot, linked), join(root, linked));
    writeFileSync(join(root, 'out', 'main', 'mac-access.js'), MAC_ACCESS);
    app = await App.launch(desktop, { root });
    await app.hasKeyboard();
  });
  afterAll(closeAll);

  test('with nothing granted the cards stand before the goal box, and a run is refused', async () => {
    expect(await card('Accessibility', 'missing').innerText()).toContain('no goal can run');
    expect(await card('Screen Recording', 'missing').innerText()).toContain('Optional');
    expect(await app.panel.getByRole('textbox').count()).toBe(0);
    const answer = await app.panel.evaluate(() =>
      farthing.request('run:start', { goal: 'Save', mode: 'go', window: null }),
    );
    expect(answer.error).toMatch(/^Accessibility is missing/);
    expect(await app.audit(app.panel, 'onboarding')).toEqual([]);
  });

  test('the button prompts the first time, and then opens the pane', async () => {
    await card('Accessibility', 'missing').getByRole('button', { name: 'Allow…' }).click();
    await called('prompt accessibility');
    await card('Accessibility', 'missing').getByRole('button', { name: 'Open System Settings' }).click();
    await called('pane accessibility');
    expect(await app.audit(app.panel, 'onboarding-asked')).toEqual([]);
  });

  test('a grant that is ticked but dead is offered a repair', async () => {
    await set({ ticked: { accessibility: true, screen: false } });
    await card('Accessibility', 'dead').getByRole('button', { name: 'Repair' }).click();
    await called('reset accessibility', 'prompt accessibility');
    expect(await app.audit(app.panel, 'onboarding-dead')).toEqual([]);
  });

  test('a grant is noticed unasked, by a new helper', async () => {
    const before = await until('a helper', helperPid);
    await set({ works: { accessibility: true } });
    await card('Accessibility', 'granted').waitFor();
    await until('another helper', async () => ![before, undefined].includes(await helperPid()));
  });

  test('without Screen Recording it goes on, and says that it works from the tree alone', async () => {
    await app.panel.getByRole('button', { name: 'Continue without' }).click();
    await app.panel.getByRole('textbox', { name: 'Goal' }).waitFor();
    expect(await app.panel.locator('main').innerText()).toContain('only the accessibility tree is read');
    expect(await app.audit(app.panel, 'tree-only')).toEqual([]);
  });

  test('Screen Recording that is granted but not yet in force is offered a relaunch', async () => {
    await app.panel.getByRole('button', { name: 'Set it up' }).click();
    await set({ ticked: { accessibility: true, screen: true } });
    await card('Screen Recording', 'relaunch').getByRole('button', { name: 'Relaunch Farthing' }).click();
    await called('relaunch');
    expect(await app.audit(app.panel, 'onboarding-relaunch')).toEqual([]);
  });

  test('where node-mac-permissions cannot load, the helper’s probes serve', async () => {
    await set({ ticked: null, works: { accessibility: true, screen: true } });
    await app.panel.getByRole('textbox', { name: 'Goal' }).waitFor();
    expect(await app.panel.locator('main').innerText()).not.toContain('Screen Recording');
  });

  test('a grant that is revoked in the middle of a run ends it with that reason', async () => {
    await set({ ticked: { accessibility: true, screen: true } });
    await app.panel.evaluate(() => farthing.request('permission:check', {}));
    await app.panel.getByRole('radio', { name: 'Step' }).check();
    await app.panel.getByRole('option', { name: /practice window/ }).click();
    await app.panel.getByRole('alertdialog').waitFor();
    await set({ ticked: { accessibility: false, screen: true }, works: { screen: true } });
    await card('Accessibility', 'missing').waitFor();
    expect(await app.ending()).toContain('Accessibility was turned off');
    expect(await app.audit(app.panel, 'revoked')).toEqual([]);
  });
});

describe('on a Linux desktop with no accessibility bus', () => {
  beforeAll(async () => {
    desktop = await PrivateDesktop.start({ accessibility: false });
    app = await App.launch(desktop, {
      env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(desktop.folder, 'no-bus')}` },
    });
  });
  afterAll(closeAll);

  test('the cards show what is there and what is not, with the remedy', async () => {
    expect(await card('Accessibility bus', 'missing').innerText()).toContain('at-spi2-core');
    await card('X11 display', 'granted').waitFor();
    await card('Text recognition', 'granted').waitFor();
    expect(await app.audit(app.panel, 'onboarding-linux')).toEqual([]);
  });
});
