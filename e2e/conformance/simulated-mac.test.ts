import { describe } from 'vitest';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { Safari } from '../mac/apps/safari.ts';
import { calculator, inChromium } from '../mac/apps/small-apps.ts';
import { TextEdit } from '../mac/apps/text-edit.ts';
import { noFixtureHelper, SimulatedMac } from '../mac/simulator/mac.ts';
import type { SimulatedApp } from '../mac/simulator/spec.ts';
import { conformance, PASSWORD } from './suite.ts';

const FILE = 'Documents/conformance.txt';
const toolkits: Record<string, (app: SimulatedApp) => SimulatedApp> = {
  AppKit: (app) => app,
  Electron: (app) => Object.assign(inChromium(app), { built: true }),
};

describe.skipIf(noFixtureHelper).each(Object.keys(toolkits))('the macOS helper, on simulated %s apps', (toolkit) => {
  conformance(async () => {
    const textEdit = new TextEdit('', FILE);
    const apps = [calculator(), textEdit].map(toolkits[toolkit]);
    const mac = await SimulatedMac.start(apps);
    mac.grants.screen = true;
    const helper = new HelperDesktop(mac.startHelper, 'darwin');
    return {
      helper,
      calculator: /Calculator/,
      editor: /conformance\.txt/,
      saved: () => textEdit.saved[FILE],
      freeze() {
        const { patience } = mac;
        const thaw = mac.hang(apps[0]);
        mac.patience = 250;
        return () => {
          mac.patience = patience;
          thaw();
        };
      },
      async showLogin() {
        const safari = new Safari('/account');
        safari.form.password = PASSWORD;
        mac.launch(safari);
        return /Sign in/;
      },
      close: () => helper.close().finally(() => mac.stop()),
    };
  });
});
