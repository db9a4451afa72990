import { defineProgram } from '../../job.ts';
import base, { CODE, FRUIT, SHOP, save } from '../../programs/kate.ts';
import { FRUITS } from '../../rigs/kate.ts';
import { hasKdeSetting } from '../../rigs/kde-files.ts';

const TODO = '# TODO handle refunds';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'move-line',
      say: 'move the TODO comment up so its the very first line of the file, then save',
      plan: {
        steps: [
          { do: 'select', on: { text: TODO } },
          { do: 'key', value: 'Backspace' },
          { do: 'key', value: 'Backspace' },
          { do: 'type', on: { role: 'textarea' }, at: 'start', value: `${TODO}\n` },
          save,
        ],
      },
      check: (home) => home.changed({ [SHOP]: `${TODO}\n${CODE.replace(`${TODO}\n`, '')}` }),
    },
    {
      id: 'append-line',
      say: 'open fruit.txt from the same folder, add cherry as a new last line and save',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'set', on: 'File name', value: 'fruit.txt' },
          { do: 'press', on: 'Open' },
          { do: 'type', on: { role: 'textarea' }, at: 'end', value: 'cherry' },
          save,
        ],
      },
      check: (home) => home.changed({ [FRUIT]: `${FRUITS}cherry` }),
    },
    {
      id: 'auto-save',
      say: 'I keep forgetting to save before I go and run things. Could you make Kate save automatically whenever I switch away from the editor?',
      plan: {
        steps: [
          { do: 'command', value: 'Settings > Configure Kate' },
          { do: 'select', on: 'Open/Save' },
          { do: 'set', on: 'Enable Auto Save (local files only)', value: 'on' },
          { do: 'scroll', on: 'Automatic end of line detection', value: 'down' },
          { do: 'scroll', on: 'Append newline at end of file on save', value: 'down' },
          { do: 'set', on: 'Auto save document when focus leaves the editor', value: 'on' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(home, stage) {
        for (const key of ['Auto Save', 'Auto Save On Focus Out']) {
          hasKdeSetting(stage, 'katerc', 'KTextEditor Document', key, 'true');
        }
        home.changed();
      },
    },
  ],
});
