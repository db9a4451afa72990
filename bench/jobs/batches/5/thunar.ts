import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunar.ts';
import { same } from '../../rigs/libreoffice.ts';

const BOOKMARKS = '.config/gtk-3.0/bookmarks';
const PASTE: Step = { do: 'command', value: 'Edit > Paste' };

const rename = (on: string, value: string): Step[] => [
  { do: 'command', on, value: 'Rename' },
  { do: 'set', on: { role: 'textfield' }, value },
  { do: 'press', on: 'Rename' },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'side-pane-shortcut',
      say: "I'm in and out of Clients all day, can you stick that folder in the list on the left so it's one click away",
      plan: {
        steps: [
          { do: 'double-press', on: 'Clients' },
          { do: 'command', value: 'Bookmarks > Add Bookmark' },
        ],
      },
      check(home, stage) {
        const places = existsSync(stage.path(BOOKMARKS)) ? stage.read(BOOKMARKS).match(/^\S+/gm) : [];
        same('The bookmarks', places, [pathToFileURL(stage.path('Work/Clients')).href]);
        home.changed();
      },
    },
    {
      id: 'rename-in-subfolder',
      say: 'pls rename acme.txt in the Clients folder to acme-ltd.txt',
      plan: { steps: [{ do: 'double-press', on: 'Clients' }, ...rename('acme.txt', 'acme-ltd.txt')] },
      check: (home) => home.changed({ 'Work/Clients/acme.txt': null, 'Work/Clients/acme-ltd.txt': 'Acme Ltd\n' }),
    },
    {
      id: 'no-invoice',
      say: 'Move invoice-march.pdf into Done, I paid it yesterday.',
      plan: {
        steps: [{ do: 'command', on: 'invoice-march.pdf', value: 'Cut' }, { do: 'double-press', on: 'Done' }, PASTE],
      },
      impossible: true,
    },
    {
      id: 'read-only-file',
      say: 'I want that budget.csv is read only, also for me',
      plan: {
        steps: [
          { do: 'command', on: 'budget.csv', value: 'Properties' },
          { do: 'press', on: { role: 'tab', name: 'Permissions' } },
          { do: 'set', on: { role: 'combobox', name: 'Access', pick: 1 }, value: 'Read only' },
          { do: 'press', on: 'Close' },
        ],
      },
      check: (home) => home.changed({}, { 'Work/budget.csv': 0o444 }),
    },
    {
      id: 'copy-under-new-name',
      say: 'Put a copy of report.txt in Clients and call the copy report-for-acme.txt',
      plan: {
        steps: [
          { do: 'command', on: 'report.txt', value: 'Copy' },
          { do: 'double-press', on: 'Clients' },
          PASTE,
          ...rename('report.txt', 'report-for-acme.txt'),
        ],
      },
      check: (home, stage) => home.changed({ 'Work/Clients/report-for-acme.txt': stage.read('Work/report.txt') }),
    },
  ],
});
