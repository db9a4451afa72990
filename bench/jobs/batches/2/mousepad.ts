import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/mousepad.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';

const SAVE: Step = { do: 'command', value: 'File > Save' };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'change-room',
      say: 'room changed, its C4 now not B12. fix and save',
      plan: { steps: [{ do: 'set', on: { text: 'B12' }, value: 'C4' }, SAVE] },
      check: ({ files }) =>
        files({
          'Documents/meeting.txt':
            'team meeting\nRoom: C4\nReview the budjet\nOrder new chairs\nSend the budjet to Lena\nNext meeting: 9 October',
        }),
    },
    {
      id: 'edit-other-file',
      say: 'Please open footer.txt from my Documents, change "front office" to "facilities team" and save it.',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'select', on: 'footer.txt' },
          { do: 'press', on: 'Open' },
          { do: 'set', on: { text: 'front office' }, value: 'facilities team' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ 'Documents/footer.txt': 'Sent by the facilities team' }),
    },
    {
      id: 'tab-width',
      say: 'tab width 4',
      plan: { steps: [{ do: 'command', value: 'Document > Tab Size > 4' }] },
      async check({ view }, stage) {
        settingsAre(stage, 'org/xfce/mousepad/preferences/view', { 'tab-width': '8' }, { 'tab-width': '4' });
        await view();
      },
    },
    {
      id: 'todo-note',
      say: 'Start a new note that says Call Lena about the chairs and save it in Documents as todo.txt',
      plan: {
        steps: [
          { do: 'command', value: 'File > New' },
          { do: 'type', on: { role: 'textarea' }, value: 'Call Lena about the chairs' },
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'Name', value: '~/Documents/todo.txt' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: ({ files }) => files({ 'Documents/todo.txt': /^Call Lena about the chairs\.?$/ }),
    },
  ],
});
