import { expect, test, vi } from 'vitest';
import type { MacAccess, Probe } from './mac-access.ts';
import { PermissionWatch } from './watch.ts';

function onAMac(ticked: boolean | null = true) {
  const found: Probe = { accessibility: 'granted', screen: 'denied', ocrLanguages: [] };
  const probe = async () => found;
  const mac = { probe, ticked: () => ticked, prompt() {}, openPane: vi.fn(), captureOnce: vi.fn(async () => {}) };
  const options = { probe, restartHelper: vi.fn(), busy: vi.fn(() => false), changed: vi.fn() };
  return { found, mac, ...options, watch: new PermissionWatch({ ...options, mac: mac as unknown as MacAccess }) };
}

test('one capture is taken when Screen Recording is first in force, so that a second consent comes before any run', async () => {
  const { found, mac, watch } = onAMac();
  await watch.check();
  expect(mac.captureOnce).not.toHaveBeenCalled();
  found.screen = 'granted';
  await watch.check();
  await watch.check();
  expect(mac.captureOnce).toHaveBeenCalledOnce();
});

test('once the Automation pane has been opened a check asks a new helper, but never during a run', async () => {
  const { watch, restartHelper, busy } = onAMac();
  await watch.check();
  await watch.openAutomation();
  busy.mockReturnValue(true);
  await watch.check();
  expect(restartHelper).not.toHaveBeenCalled();
  busy.mockReturnValue(false);
  await watch.check();
  expect(restartHelper).toHaveBeenCalledOnce();
});

test('where the permission module did not load, the card says how to do without its prompt', async () => {
  const { watch, changed } = onAMac(null);
  await watch.grant('screen');
  expect(changed.mock.lastCall[0][1].remedy).toContain('+ button');
});
