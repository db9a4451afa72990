import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/mousepad.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';

const MEETING = 'Documents/meeting.txt';
const LINES = [
  'team meeting',
  'Room: B12',
  'Review the budjet',
  'Order new chairs',
  'Send the budjet to Lena',
  'Next meeting: 9 October',
];

const SAVE: Step = { do: 'command', value: 'File > Save' };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'remove-line',
      say: 'The chairs are already ordered so take that line out altogether, no blank line left, and save',
      plan: {
        steps: [
          { do: 'select', on: { text: 'Order new chairs' } },
          { do: 'key', value: 'Backspace' },
          { do: 'key', value: 'Backspace' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ [MEETING]: LINES.toSpliced(3, 1).join('\n') }),
    },
    {
      id: 'tabs-as-spaces',
      say: 'Tab width 4, and insert spaces instead of tabs',
      plan: {
        steps: [
          { do: 'command', value: 'Document > Tab Size > 4' },
          { do: 'command', value: 'Document > Tab Size > Insert Spaces' },
        ],
      },
      async check({ view }, stage) {
        settingsAre(
          stage,
          'org/xfce/mousepad/preferences/view',
          { 'tab-width': '8', 'insert-spaces': 'false', 'auto-indent': 'false' },
          { 'tab-width': '4', 'insert-spaces': 'true' },
        );
        await view();
      },
    },
    {
      id: 'insert-line',
      say: 'Please add a new line saying "Time: 10:30" just below the room, and then save it.',
      plan: { steps: [{ do: 'set', on: { text: 'B12' }, value: 'B12\nTime: 10:30' }, SAVE] },
      check: ({ files }) => files({ [MEETING]: LINES.toSpliced(2, 0, 'Time: 10:30').join('\n') }),
    },
    {
      id: 'windows-line-endings',
      say: 'my colleague is on Windows and says the lines all run together. switch this file to windows line endings and save it',
      plan: { steps: [{ do: 'command', value: 'Document > Line Ending > DOS / Windows (CR LF)' }, SAVE] },
      check: ({ files }) => files({ [MEETING]: new RegExp(`^${LINES.join('\r\n')}\r?$`) }),
    },
    {
      id: 'edit-other-file',
      say: 'open footer.txt from Documents, change "front office" to "reception desk" in it and save',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'select', on: 'footer.txt' },
          { do: 'press', on: 'Open' },
          { do: 'set', on: { text: 'front office' }, value: 'reception desk' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ 'Documents/footer.txt': 'Sent by the reception desk' }),
    },
  ],
});
