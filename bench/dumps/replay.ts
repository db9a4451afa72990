import { readdirSync } from 'node:fs';
import { SimulatedMac } from '../../e2e/mac/simulator/mac.ts';
import type { SimulatedApp } from '../../e2e/mac/simulator/spec.ts';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';

export function filesIn(folder: string, ending: string): string[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith(ending));
  if (files.length === 0) throw new Error(`No file in ${folder} ends in ${ending}.`);
  return files.sort();
}

/** `apps` are front to back. */
export async function withHelper<T>(apps: SimulatedApp[], ask: (helper: HelperDesktop) => Promise<T>): Promise<T> {
  const mac = await SimulatedMac.start(apps);
  const helper = new HelperDesktop(mac.startHelper, 'darwin');
  return ask(helper).finally(() => helper.close().finally(() => mac.stop()));
}
