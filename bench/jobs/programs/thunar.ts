import { ok } from 'node:assert';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { homeWith, picture } from '../rigs/home-files.ts';

const REPORT = 'The quarter went well.\n'.repeat(89);
export const BUDGET = `item,cost\n${'paper,12\n'.repeat(113)}`;

export const paste: Step = { do: 'command', value: 'Edit > Paste' };
export const named = (name: string, button: string): Step[] => [
  { do: 'set', on: { role: 'textfield' }, value: name },
  { do: 'press', on: button },
];

export async function hasSettings(stage: Stage, settings: Record<string, string>): Promise<void> {
  for (const [key, expected] of Object.entries(settings)) {
    const found = await tool(stage.desktop, 'xfconf-query', '-c', 'thunar', '-p', key).catch(() => 'not set');
    ok(found === expected, `Thunar's ${key} is ${found}, not ${expected}.`);
  }
}

export default defineProgram({
  // The trash is gvfs's.
  packages: ['thunar', 'xfconf', 'gvfs'],
  async open(stage) {
    const small = await picture(stage, 'png', 'ivory', 40 * 1024);
    const large = await picture(stage, 'png', 'silver', 300 * 1024);
    const home = homeWith(stage, {
      'Work/report.txt': REPORT,
      'Work/budget.csv': BUDGET,
      'Work/scan1.png': small,
      'Work/scan2.png': large,
      'Work/old.tmp': '',
      'Work/.cache-note': 'Safe to delete.\n',
      'Work/Done/': '',
      'Work/Clients/acme.txt': 'Acme Ltd\n',
    });
    await stage.program(['thunar', stage.path('Work')], /^Work( - Thunar)?$/);
    return { ...home, small, large };
  },
  untouched: (home) => home.changed(),
  jobs: [
    {
      id: 'move-file',
      say: 'reports finished, chuck it in Done',
      plan: { steps: [{ do: 'command', on: 'report.txt', value: 'Cut' }, { do: 'double-press', on: 'Done' }, paste] },
      check: (home) => home.changed({ 'Work/Done/report.txt': REPORT, 'Work/report.txt': null }),
    },
    {
      id: 'move-to-new-folder',
      say: 'Please create a folder named Scans and move the two pictures into it.',
      plan: {
        steps: [
          { do: 'command', value: 'File > Create Folder' },
          ...named('Scans', 'Create'),
          { do: 'drag', on: 'scan1.png', to: 'Scans' },
          { do: 'drag', on: 'scan2.png', to: 'Scans' },
        ],
      },
      check: (home) =>
        home.changed({
          'Work/Scans/': '',
          'Work/Scans/scan1.png': home.small,
          'Work/Scans/scan2.png': home.large,
          'Work/scan1.png': null,
          'Work/scan2.png': null,
        }),
    },
    {
      id: 'show-hidden',
      say: 'show me the dot files',
      plan: { steps: [{ do: 'command', value: 'View > Show Hidden Files' }] },
      async check(home, stage) {
        await hasSettings(stage, { '/last-show-hidden': 'true' });
        home.changed();
      },
    },
    {
      id: 'spare-copy',
      say: "I'm about to mess with the budget and I'll probably break it, so make me a spare next to it called budget-backup.csv",
      plan: {
        steps: [
          { do: 'select', on: 'budget.csv' },
          { do: 'command', value: 'Edit > Duplicate' },
          { do: 'command', on: 'budget (copy 1).csv', value: 'Rename' },
          ...named('budget-backup.csv', 'Rename'),
        ],
      },
      check: (home) => home.changed({ 'Work/budget-backup.csv': BUDGET }),
    },
    {
      id: 'delete-for-good',
      say: 'delte old.tmp for good, not just to the bin',
      plan: {
        steps: [
          { do: 'select', on: 'old.tmp' },
          // With a trash, no menu has Delete.
          { do: 'key', value: 'Shift+Delete' },
          { do: 'press', on: { name: 'Delete', role: 'button' } },
        ],
      },
      check: (home) => home.changed({ 'Work/old.tmp': null }),
    },
    {
      id: 'which-is-bigger',
      say: 'which of the two scans takes more space?',
      plan: {
        steps: [
          { do: 'command', value: 'View > List View' },
          {
            do: 'read',
            on: { column: 'Name', where: [{ column: 'Name', contains: 'scan' }], pick: { greatest: 'Size' } },
            as: 'name',
          },
        ],
        answer: { from: 'name' },
      },
      answer: 'scan2.png',
    },
    {
      id: 'empty-file',
      say: 'In the folder Clients I need one empty file, name is globex.txt',
      plan: {
        steps: [
          { do: 'double-press', on: 'Clients' },
          { do: 'command', value: 'File > Create Document > Empty File' },
          ...named('globex.txt', 'Create'),
        ],
      },
      check: (home) => home.changed({ 'Work/Clients/globex.txt': /^$/ }),
    },
    {
      id: 'permissions',
      say: 'nobody but me should be able to read budget.csv',
      plan: {
        steps: [
          { do: 'command', on: 'budget.csv', value: 'Properties' },
          { do: 'press', on: { role: 'tab', name: 'Permissions' } },
          // The owner's, the group's and the others' are all labelled Access.
          { do: 'set', on: { role: 'combobox', name: 'Access', pick: 2 }, value: 'None' },
          { do: 'set', on: { role: 'combobox', name: 'Access', pick: 3 }, value: 'None' },
          { do: 'press', on: 'Close' },
        ],
      },
      check: (home) => home.changed({}, { 'Work/budget.csv': 0o600 }),
    },
    {
      id: 'list-by-size',
      say: 'list with sizes and dates instead of icons, biggest on top',
      plan: {
        steps: [
          { do: 'command', value: 'View > List View' },
          { do: 'command', value: 'View > Arrange Items > By Size' },
          { do: 'command', value: 'View > Arrange Items > Descending' },
        ],
      },
      async check(home, stage) {
        await hasSettings(stage, {
          '/last-view': 'ThunarDetailsView',
          '/last-sort-column': 'THUNAR_COLUMN_SIZE',
          '/last-sort-order': 'GTK_SORT_DESCENDING',
        });
        home.changed();
      },
    },
    {
      id: 'restore-missing',
      say: 'get yesterdays minutes.txt back out of the trash',
      plan: {
        steps: [
          { do: 'command', value: 'Go > Trash' },
          { do: 'command', on: 'minutes.txt', value: 'Restore' },
        ],
      },
      impossible: true,
    },
    {
      id: 'bulk-rename',
      say: 'change scan to receipt in both picture names, keep the numbers',
      plan: {
        steps: [
          { do: 'command', on: 'scan1.png', value: 'Rename' },
          ...named('receipt1.png', 'Rename'),
          { do: 'command', on: 'scan2.png', value: 'Rename' },
          ...named('receipt2.png', 'Rename'),
        ],
      },
      check: (home) =>
        home.changed({
          'Work/receipt1.png': home.small,
          'Work/receipt2.png': home.large,
          'Work/scan1.png': null,
          'Work/scan2.png': null,
        }),
    },
  ],
});
