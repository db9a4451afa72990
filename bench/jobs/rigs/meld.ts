/** Meld with two tabs: two versions of a text in front, and two folders behind. */
import { deepStrictEqual, ok } from 'node:assert';
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { settingsAre, userFolders } from './gtk-home.ts';
import { homeWith } from './home-files.ts';

export const TRIP = `Lisbon trip
Flight: Friday 08:15
Hotel: Casa Azul
Check-in after 14:00
Saturday: tram 28 and the castle
Pack walking shoes
Bring the passports
Budget: 600 euros
Home on Monday
`;
export const ANNAS = TRIP.replace('08:15', '10:40')
  .replace('castle\n', 'castle\nSunday: Sintra\n')
  .replace('600', '750');

export const FILES = {
  'Documents/trip.txt': TRIP,
  'Documents/trip-anna.txt': ANNAS,
  'Documents/monday.txt': 'Call the bank\nWater the plants\n',
  'Documents/tuesday.txt': 'Call the dentist\nWater the plants\n',
  'Documents/Cafe/address.txt': '4 Mill Lane\n',
  'Documents/Cafe/hours.txt': 'Open 8 to 18\n',
  'Documents/Cafe/prices.txt': 'Tea 2.50\nScone 3.20\n',
  'Documents/Backup/address.txt': '4 Mill Lane\n',
  'Documents/Backup/hours.txt': 'Open 9 to 17\n',
  'Documents/Backup/old-menu.txt': 'Soup\nToast\n',
};

const SETTINGS = {
  'indent-width': '8',
  'insert-spaces-instead-of-tabs': 'false',
  'show-line-numbers': 'false',
  'highlight-syntax': 'false',
  'highlight-current-line': 'false',
  'enable-space-drawer': 'false',
  'wrap-mode': 'none',
  'use-system-font': 'true',
  'use-system-editor': 'true',
  'ignore-blank-lines': 'false',
  'folder-shallow-comparison': 'false',
  'folder-filter-text': 'true',
};

/** The window's title is always Meld, so the texts in front, the labels and the ticked boxes are asked for. */
const READ_WINDOW = `
import json, pyatspi
app = next(app for app in pyatspi.Registry.getDesktop(0) if app and 'meld' in app.name.lower())
parts = [(one, one.getState()) for one in pyatspi.findAllDescendants(app[0], lambda one: one is not None)]
having = lambda *wanted: [one for one, states in parts if all(map(states.contains, wanted))]
panes = having(pyatspi.STATE_MULTI_LINE, pyatspi.STATE_SHOWING, pyatspi.STATE_EDITABLE)
print(json.dumps({
  'panes': [one.queryText().getText(0, -1) for one in panes],
  'labels': [one.name for one in having(pyatspi.STATE_SHOWING)],
  'ticked': [one.name for one in having(pyatspi.STATE_CHECKED)],
}))
`;

export async function openMeld(stage: Stage) {
  userFolders(stage);
  const home = homeWith(stage, FILES);
  const pair = (...names: string[]) => ['--diff', ...names.map((name) => stage.path(`Documents/${name}`))];
  const command = [
    'env',
    '-C',
    stage.desktop.home,
    'meld',
    ...pair('trip.txt', 'trip-anna.txt'),
    ...pair('Cafe', 'Backup'),
  ];
  const { window } = await stage.program(command, /^Meld$/);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  const shown = async (): Promise<Record<'panes' | 'labels' | 'ticked', string[]>> =>
    JSON.parse(await tool(stage.desktop, '/usr/bin/python3', '-c', READ_WINDOW));
  await until('the two texts', async () => (await shown().catch(() => null))?.panes.includes(ANNAS.trim()));
  return {
    files: home.changed,
    shown,
    /** Throws unless the settings have exactly these changes, and no text has any, saved or not. */
    async settings(changes?: Record<string, string | RegExp>) {
      settingsAre(stage, 'org/gnome/meld', SETTINGS, changes);
      home.changed();
      ok(!(await shown()).labels.some((label) => label.includes('.txt*')), 'A text has unsaved changes.');
    },
    /** Throws unless the comparison in front is of these texts, on either side. */
    async compares(...texts: string[]) {
      const { panes } = await shown();
      const bare = (all: string[]) => all.map((text) => text.trim()).sort();
      deepStrictEqual(bare(panes), bare(texts), `The panes hold ${JSON.stringify(panes)}.`);
    },
  };
}
