import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunar.ts';
import { TRASH } from '../../rigs/home-files.ts';

const named = (name: string, button: string): Step[] => [
  { do: 'set', on: { role: 'textfield' }, value: name },
  { do: 'press', on: button },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'scans-under-clients',
      say: 'make a folder called Scans inside Clients and move both scan pictures in there',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Select by Pattern' },
          ...named('scan*', 'Select'),
          { do: 'command', value: 'Edit > Cut' },
          { do: 'double-press', on: 'Clients' },
          { do: 'command', value: 'File > Create Folder' },
          ...named('Scans', 'Create'),
          { do: 'double-press', on: 'Scans' },
          { do: 'command', value: 'Edit > Paste' },
        ],
      },
      check: (home) =>
        home.changed({
          'Work/Clients/Scans/': '',
          'Work/Clients/Scans/scan1.png': home.small,
          'Work/Clients/Scans/scan2.png': home.large,
          'Work/scan1.png': null,
          'Work/scan2.png': null,
        }),
    },
    {
      id: 'rename-and-trash',
      say: "we say Customers now, not Clients, so rename that folder, and while you're there put old.tmp in the bin",
      plan: {
        steps: [
          { do: 'command', on: 'Clients', value: 'Rename' },
          ...named('Customers', 'Rename'),
          { do: 'command', on: 'old.tmp', value: 'Move to Trash' },
        ],
      },
      check: (home) =>
        home.changed({
          'Work/Customers/': '',
          'Work/Customers/acme.txt': 'Acme Ltd\n',
          'Work/Clients/': null,
          'Work/Clients/acme.txt': null,
          'Work/old.tmp': null,
          [`${TRASH}old.tmp`]: '',
        }),
    },
    {
      id: 'file-in-clients',
      say: "what's the name of the file in the Clients folder?",
      plan: {
        steps: [
          { do: 'double-press', on: 'Clients' },
          { do: 'command', value: 'View > List View' },
          { do: 'read', on: { column: 'Name', pick: 'first' }, as: 'name' },
        ],
        answer: { from: 'name' },
      },
      answer: 'acme',
    },
    {
      id: 'todo-file',
      say: 'Please I need a empty file with name todo.txt in the folder Done',
      plan: {
        steps: [
          { do: 'double-press', on: 'Done' },
          { do: 'command', value: 'File > Create Document > Empty File' },
          ...named('todo.txt', 'Create'),
        ],
      },
      check: (home) => home.changed({ 'Work/Done/todo.txt': /^$/ }),
    },
  ],
});
