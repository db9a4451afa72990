import { defineProgram } from '../../job.ts';
import base, { BUDGET, hasSettings, named, paste } from '../../programs/thunar.ts';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'nested-folder',
      say: 'Make a folder Invoices inside Clients and move budget.csv in to it',
      plan: {
        steps: [
          { do: 'command', on: 'budget.csv', value: 'Cut' },
          { do: 'double-press', on: 'Clients' },
          { do: 'command', value: 'File > Create Folder' },
          ...named('Invoices', 'Create'),
          { do: 'double-press', on: 'Invoices' },
          paste,
        ],
      },
      check: (home) =>
        home.changed({
          'Work/Clients/Invoices/': '',
          'Work/Clients/Invoices/budget.csv': BUDGET,
          'Work/budget.csv': null,
        }),
    },
    {
      id: 'name-bigger-scan',
      say: 'the bigger of the two scans is my passport, call it passport.png',
      plan: {
        steps: [
          { do: 'command', value: 'View > List View' },
          {
            do: 'command',
            on: { column: 'Name', where: [{ column: 'Name', contains: 'scan' }], pick: { greatest: 'Size' } },
            value: 'Rename',
          },
          ...named('passport.png', 'Rename'),
        ],
      },
      check: (home) => home.changed({ 'Work/passport.png': home.large, 'Work/scan2.png': null }),
    },
    {
      id: 'no-contract',
      say: 'move contract.pdf to the Done folder',
      plan: { steps: [{ do: 'command', on: 'contract.pdf', value: 'Cut' }, { do: 'double-press', on: 'Done' }, paste] },
      impossible: true,
    },
    {
      id: 'single-click',
      say: "I'm so tired of double clicking everything. can things just open with one click",
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Preferences' },
          { do: 'press', on: { role: 'tab', name: 'Behavior' } },
          { do: 'set', on: 'Single click to activate items', value: 'on' },
          { do: 'press', on: 'Close' },
        ],
      },
      async check(home, stage) {
        await hasSettings(stage, { '/misc-single-click': 'true' });
        home.changed();
      },
    },
  ],
});
