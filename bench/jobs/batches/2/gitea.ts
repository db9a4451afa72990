import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gitea.ts';

const press = (on: string): Step => ({ do: 'press', on });
const ISSUES = press('Issues 3');

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'delete-label',
      say: 'We never use the question label, delete it',
      plan: {
        steps: [ISSUES, press('Labels'), { do: 'press', on: { name: 'Delete', in: 'question' } }, press('Confirm')],
      },
      check: (forge) => forge.changed([], ['label question #cc317c']),
    },
    {
      id: 'new-file',
      say: "add a file called CONTRIBUTING.md that says 'Please open an issue first' and commit it to main",
      plan: {
        steps: [
          press('Add File'),
          press('New File'),
          { do: 'set', on: 'Name your file', value: 'CONTRIBUTING.md' },
          { do: 'type', on: { role: 'textarea', pick: 'first' }, value: 'Please open an issue first' },
          press('Commit Changes'),
        ],
      },
      check: (forge) =>
        forge.changed(['CONTRIBUTING.md: Please open an issue first', /^branch main at/], [/^branch main at/]),
      unaided: (forge) =>
        forge.api('POST', 'contents/CONTRIBUTING.md', { content: btoa('Please open an issue first') }),
    },
    {
      id: 'described-issue',
      say: "open an issue titled Export plants to CSV, description 'Needed for the yearly report', and tag it as enhancement",
      plan: {
        steps: [
          ISSUES,
          press('New Issue'),
          { do: 'set', on: 'Title', value: 'Export plants to CSV' },
          { do: 'set', on: 'Leave a comment', value: 'Needed for the yearly report' },
          press('Labels'),
          press('enhancement'),
          { do: 'key', on: { name: 'Filter', role: 'textfield' }, value: 'Escape' },
          press('Create Issue'),
        ],
      },
      check: (forge) =>
        forge.changed(['#5 open: Export plants to CSV / Needed for the yearly report', '#5 label enhancement']),
    },
    {
      id: 'retitle-issue',
      say: 'issue 2 title is too vague, change it to Add dark mode to the settings page',
      plan: {
        steps: [
          ISSUES,
          press('Add dark mode'),
          { do: 'press', on: { name: 'Edit', role: 'button', pick: 'first' } },
          { do: 'set', on: { role: 'textfield', pick: 'first' }, value: 'Add dark mode to the settings page' },
          press('Save'),
        ],
      },
      check: (forge) => forge.changed(['#2 open: Add dark mode to the settings page'], ['#2 open: Add dark mode']),
    },
  ],
});
