import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHost, type Host } from '../../../src/host/host.ts';
import { controlCentre, dock } from '../apps/small-apps.ts';
import { SimulatedMac } from './mac.ts';
import type { SimulatedApp } from './spec.ts';

/** The whole product over a simulated Mac that has this app in front. It has no keys and no Screen Recording. */
export async function onSimulatedMac<T>(
  app: SimulatedApp,
  work: (host: Host, mac: SimulatedMac) => Promise<T>,
): Promise<T> {
  const mac = await SimulatedMac.start([app, dock({ [app.name]: () => mac.launch(app) }), controlCentre()]);
  const home = mkdtempSync(join(tmpdir(), 'farthing-home-'));
  const env = { FARTHING_HOME: home, FARTHING_MODELS: process.env.FARTHING_MODELS };
  const host = createHost({ env, startHelper: mac.startHelper, platform: 'darwin' });
  try {
    return await work(host, mac);
  } finally {
    await host.close();
    mac.stop();
    rmSync(home, { recursive: true, force: true });
  }
}
