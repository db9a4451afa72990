/** Which window a goal that names no app would run on, for each window in AeroSpace's `axDumps`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { TextEdit } from '../../e2e/mac/apps/text-edit.ts';
import { ax, type Box, button, ref, type SimulatedApp, window } from '../../e2e/mac/simulator/spec.ts';
import { chooseTarget } from '../../src/core/perceive/target/choice.ts';
import { Settings } from '../../src/core/settings.ts';
import { filesIn, withHelper } from './replay.ts';

const LEVELS = { normalWindow: 0, alwaysOnTopWindow: 3 };
const BUTTONS = ['AXCloseButton', 'AXDefaultButton', 'AXCancelButton'];

/** Null for a dump that records no level or no frame. */
function recorded(file: string) {
  const dump = parse(readFileSync(file, 'utf8'), [], { allowTrailingComma: true });
  const level = dump['Aero.windowLevel'];
  const frame = /x:(\S+) y:(\S+) w:(\S+) h:(\S+)/.exec(dump.AXFrame ?? '');
  if (level === undefined || !frame) return null;
  const ofApp = dump['Aero.AXApp'];
  const isThis = (name: string) => ofApp[name]?.includes(`AxWindowId=${dump['Aero.axWindowId']},`) ?? false;
  const link = (name: string) => (ofApp[name] ? ref(isThis(name) ? 'recorded' : 'other') : null);
  const { AXSubrole, AXTitle, AXMain, AXModal } = dump;
  const buttons = BUTTONS.filter((name) => dump[name]);
  const own = ax(
    dump.AXRole,
    { AXSubrole, AXTitle, AXMain, AXModal, ...Object.fromEntries(buttons.map((name) => [name, ref(name)])) },
    {
      name: 'recorded',
      box: frame.slice(1).map(Number) as Box,
      layer: LEVELS[level] ?? level,
      children: buttons.map((name) => button('', [0, 0, 9, 9], undefined, name)),
    },
  );
  // A dump holds one window. Where the app's main or focused one is another, a plain one stands in for that.
  const hasOther = ['AXMainWindow', 'AXFocusedWindow'].some((name) => ofApp[name] && !isThis(name));
  const other = { ...window('Other', [50, 50, 900, 700], []), name: 'other' };
  const app = (AXFrontmost: boolean): SimulatedApp => ({
    // Under its own name a password vault would be refused.
    name: 'Recorded',
    appId: 'org.example.recorded',
    regular: dump['Aero.App.nsApp.activationPolicy'] === 'regular',
    attributes: { AXFocusedWindow: link('AXFocusedWindow'), AXMainWindow: link('AXMainWindow'), AXFrontmost },
    render: () => (hasOther ? [other, own] : [own]),
  });
  return { app, own, isPopup: dump['Aero.AxUiElementWindowType'] === 'popup', focused: isThis('AXFocusedWindow') };
}

type Recorded = ReturnType<typeof recorded>;

function isTarget({ app, own }: Recorded, inFront: boolean): Promise<boolean> {
  const apps = [app(inFront), new TextEdit()];
  return withHelper(inFront ? apps : apps.toReversed(), async (helper) => {
    const { windows } = await helper.call('windows', {});
    const target = chooseTarget({}, windows, { pids: [], callerPids: [] }, Settings.parse({}));
    const { x, y, width, height } = target?.bounds ?? {};
    return target?.app === 'Recorded' && [x, y, width, height].join() === own.box.join();
  });
}

const CASES: [string, (one: Recorded) => boolean, inFront: boolean, wanted: boolean | null][] = [
  ['Any window, while another app is in front', () => true, false, false],
  ['A pop-up of the front app, without the keyboard', (one) => one.isPopup && !one.focused, true, false],
  ['A pop-up of the front app, with the keyboard', (one) => one.isPopup && one.focused, true, null],
  ['A window or dialog of the front app, with the keyboard', (one) => !one.isPopup && one.focused, true, true],
];

export async function replayWindows(folder: string): Promise<void> {
  const files = filesIn(folder, '.json5');
  const dumps = files.flatMap((file) => {
    const dump = recorded(join(folder, file));
    return dump ? [{ ...dump, name: file.replace('.json5', '') }] : [];
  });
  console.log(`${dumps.length} of ${files.length} dumps record a level and a frame.\n`);
  console.log('| Case | Dumps | Become the target | To look at |\n|---|---|---|---|');
  for (const [title, fits, inFront, wanted] of CASES) {
    const all = dumps.filter(fits);
    const chosen: typeof all = [];
    for (const dump of all) if (await isTarget(dump, inFront)) chosen.push(dump);
    const odd = wanted ? all.filter((dump) => !chosen.includes(dump)) : chosen;
    console.log(`| ${title} | ${all.length} | ${chosen.length} | ${odd.map(({ name }) => name).join(', ')} |`);
  }
}
