import { ok } from 'node:assert';
import { tool } from '../../../../e2e/harness/desktop.ts';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunar.ts';
import { TRASH } from '../../rigs/home-files.ts';

const rename = (from: string, to: string): Step[] => [
  { do: 'command', on: from, value: 'Rename' },
  { do: 'set', on: { role: 'textfield' }, value: to },
  { do: 'press', on: 'Rename' },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'trash-and-rename',
      say: 'bit of tidying: old.tmp can go in the trash, and the Done folder should be called Finished',
      plan: { steps: [{ do: 'command', on: 'old.tmp', value: 'Move to Trash' }, ...rename('Done', 'Finished')] },
      check: (home) =>
        home.changed({ 'Work/old.tmp': null, [`${TRASH}old.tmp`]: '', 'Work/Done/': null, 'Work/Finished/': '' }),
    },
    {
      id: 'copy-under-new-name',
      say: 'acme.txt is in Clients. I need a copy of it in Done, and the copy should be called acme-2024.txt',
      plan: {
        steps: [
          { do: 'double-press', on: 'Clients' },
          { do: 'command', on: 'acme.txt', value: 'Copy' },
          { do: 'command', value: 'Go > Open Parent' },
          { do: 'double-press', on: 'Done' },
          { do: 'command', value: 'Edit > Paste' },
          ...rename('acme.txt', 'acme-2024.txt'),
        ],
      },
      check: (home) => home.changed({ 'Work/Done/acme-2024.txt': 'Acme Ltd\n' }),
    },
    {
      id: 'read-only',
      say: 'make budget.csv read only so nobody, me included, can change it by accident',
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
      id: 'single-click',
      say: 'I want the files open with one click only, not double click',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Preferences' },
          { do: 'press', on: { role: 'tab', name: 'Behavior' } },
          { do: 'set', on: 'Single click to activate items', value: 'on' },
          { do: 'press', on: 'Close' },
        ],
      },
      async check(home, stage) {
        const query = ['-c', 'thunar', '-p', '/misc-single-click'];
        const found = await tool(stage.desktop, 'xfconf-query', ...query).catch(() => 'not set');
        ok(found === 'true', `Thunar's single click is ${found}.`);
        home.changed();
      },
    },
  ],
});
