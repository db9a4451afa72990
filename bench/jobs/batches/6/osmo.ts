import { tool } from '../../../../e2e/harness/desktop.ts';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import { CONTACTS, GREG, LIBRARY, NOTES, openOsmo, TASKS, task } from '../../rigs/osmo.ts';

const tab = (name: string): Step => ({ do: 'press', on: { role: 'tab', name } });
const LUCIA = {
  group: 'Friends',
  first_name: 'Lucia',
  last_name: 'Ferraro',
  cell_phone_1: '07700 900456',
  email_1: 'lucia@example.org',
};

export default defineProgram({
  packages: ['osmo'],
  open: openOsmo,
  untouched: (osmo) => osmo.holds(),
  jobs: [
    {
      id: 'tick-off',
      say: 'took the library books back this morning, tick that one off',
      plan: {
        steps: [tab('Tasks'), { do: 'set', on: { role: 'checkbox', in: 'Return library books' }, value: 'on' }],
      },
      check: (osmo) => osmo.holds({ tasks: TASKS.map((one) => (one === LIBRARY ? { ...one, status: 1 } : one)) }),
    },
    {
      id: 'new-task',
      say: "Please add a task called Prepare budget slides, in the Work category with high priority. It doesn't need a due date.",
      plan: {
        steps: [
          tab('Tasks'),
          { do: 'press', on: 'New task' },
          { do: 'set', on: 'Summary', value: 'Prepare budget slides' },
          { do: 'set', on: 'Category', value: 'Work' },
          { do: 'set', on: 'Priority', value: 'High' },
          { do: 'press', on: 'OK' },
        ],
      },
      check: (osmo) => osmo.holds({ tasks: [...TASKS, task('Prepare budget slides', 'Work', 'High')] }),
    },
    {
      id: 'new-contact',
      say: 'new contact: Lucia Ferraro, mobile 07700 900456, email lucia@example.org, put her in Friends',
      plan: {
        steps: [
          tab('Contacts'),
          { do: 'press', on: 'New contact' },
          { do: 'set', on: 'Group', value: LUCIA.group },
          { do: 'set', on: 'First name', value: LUCIA.first_name },
          { do: 'set', on: 'Last name', value: LUCIA.last_name },
          { do: 'set', on: 'E-Mail', value: LUCIA.email_1 },
          { do: 'set', on: 'Cell phone', value: LUCIA.cell_phone_1 },
          { do: 'press', on: 'OK' },
        ],
      },
      check: (osmo) => osmo.holds({ contacts: [...CONTACTS, LUCIA] }),
    },
    {
      id: 'remove-contact',
      say: 'I am not needing anymore Greg Tolley in my contacts, please to remove him',
      plan: {
        steps: [
          tab('Contacts'),
          { do: 'select', on: 'Tolley' },
          { do: 'press', on: 'Remove contact' },
          { do: 'press', on: 'Yes' },
        ],
      },
      check: (osmo) => osmo.holds({ contacts: CONTACTS.filter((one) => one !== GREG) }),
    },
    {
      id: 'extend-note',
      say: 'Add olive oil on a new line at the end of my Shopping list note and save it',
      plan: {
        steps: [
          tab('Notes'),
          { do: 'double-press', on: 'Shopping list' },
          { do: 'type', on: { role: 'textarea' }, at: 'end', value: '\nolive oil' },
          { do: 'press', on: 'Save note' },
        ],
      },
      check: (osmo) => osmo.holds({ notes: { ...NOTES, 'Shopping list': `${NOTES['Shopping list']}\nolive oil` } }),
      async unaided(_, { desktop }) {
        const open = 'sleep 2 mousemove 312 38 click 1 sleep 1 mousemove 120 245 click --repeat 2 --delay 80 1 sleep 2';
        await tool(desktop, 'xdotool', ...open.split(' '), 'key', 'ctrl+End', 'Return');
        await tool(desktop, 'xdotool', 'type', 'olive oil');
        await tool(desktop, 'xdotool', 'key', 'ctrl+s', 'sleep', '1');
      },
    },
    {
      id: 'work-phone',
      say: "whats Omar's work phone number?",
      plan: {
        steps: [tab('Contacts'), { do: 'select', on: 'Haddad' }, { do: 'read', on: { text: '020' }, as: 'number' }],
        answer: { from: 'number' },
      },
      answer: '020 7946 0318',
    },
  ],
});
