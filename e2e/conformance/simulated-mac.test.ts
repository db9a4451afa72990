import { describe } from 'vitest';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { Safari } from '../mac/apps/safari.ts';
import { calculator, inChromium, longList } from '../mac/apps/small-apps.ts';
import { TextEdit } from '../mac/apps/text-edit.ts';
import { chromium } from '../mac/apps/web.ts';
import { noFixtureHelper, SimulatedMac } from '../mac/simulator/mac.ts';
import { ax, group, type SimulatedApp, text, window } from '../mac/simulator/spec.ts';
import { ON_THE_PAGE, SENTENCE } from './page.ts';
import { conformance, PASSWORD } from './suite.ts';

const FILE = 'Documents/conformance.txt';
const toolkits: Record<string, (app: SimulatedApp) => SimulatedApp> = {
  AppKit: (app) => app,
  Electron: (app) => Object.assign(inChromium(app), { built: true }),
};

const span = (location: number) => ({ location, length: 1 });
const cost = ax('AXCell', { AXDescription: 'Cost', AXRowIndexRange: span(1), AXColumnIndexRange: span(2) });
const prices = window('Prices', [0, 30, 400, 300], [group(undefined, [group(undefined, [cost], 'AXRow')], 'AXTable')]);

/** `PAGE`, in the attributes that Chromium's source gives its elements on a Mac. */
const page = () => [
  ax('AXHeading', { AXTitle: 'Loaves', AXValue: 2 }),
  ax('AXLink', { AXDescription: 'Hours', AXURL: ON_THE_PAGE.url[1] }),
  ax('AXImage', { AXDescription: 'Crust', AXURL: ON_THE_PAGE.src[1] }),
  ax('AXTextField', {
    AXDescription: 'Town',
    AXDOMIdentifier: 'town',
    AXDOMClassList: ['wide'],
    AXPlaceholderValue: 'Leeds',
    AXAutocompleteValue: 'list',
  }),
  ax('AXButton', { AXTitle: 'Order', AXKeyShortcutsValue: 'Alt+O' }),
  ax('AXSlider', { AXDescription: 'Size', AXValue: 50, AXValueDescription: 'Medium' }),
  ax('AXList', { AXDescription: 'Flour' }, { children: [ax('AXStaticText', { AXValue: 'Rye' })] }),
  text(SENTENCE, [20, 300, 200, 20]),
];

/** `NSTextAlignment` has centre at 1 and right at 2, and on Intel the other way round. */
function aligned(intel: boolean): SimulatedApp {
  const styles = [
    { from: 0, to: 7, style: { AXATextAlignmentValue: intel ? 2 : 1 } },
    { from: 7, to: 11, style: { AXATextAlignmentValue: intel ? 1 : 2 } },
  ];
  const area = ax('AXTextArea', { AXValue: 'Middle\nEdge' }, { edit() {}, set: { AXValue() {} }, styles });
  return {
    name: 'Writer',
    appId: 'org.example.writer',
    intel,
    render: () => [window('Aligned', [0, 30, 400, 300], [area])],
  };
}

describe.skipIf(noFixtureHelper).each(Object.keys(toolkits))('the macOS helper, on simulated %s apps', (toolkit) => {
  conformance(async () => {
    const textEdit = new TextEdit('', FILE);
    const apps = [calculator(), textEdit].map(toolkits[toolkit]);
    // One of the two rounds has each kind of processor.
    const writer = aligned(toolkit === 'Electron');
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
      async showTable() {
        mac.launch({ name: 'Prices', appId: 'org.example.prices', render: () => [prices] });
        return /Prices/;
      },
      async showList(rows) {
        mac.launch(longList(`${rows.length} loaves`, rows));
        return new RegExp(`^${rows.length} loaves`);
      },
      async showAligned() {
        mac.launch(writer);
        return /Aligned/;
      },
      showPage: async () => mac.launch(chromium('Every attribute', page)),
      close: () => helper.close().finally(() => mac.stop()),
    };
  });
});
