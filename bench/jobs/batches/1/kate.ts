import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/kate.ts';

const AT_NEW_RATE = `TAX = 0.25
def total(amt):
    print("debug")
    return amt * (1 + TAX)
# TODO handle refunds
print(total(50))
`;

const save: Step = { do: 'command', value: 'File > Save' };
const open = (name: string): Step[] => [
  { do: 'command', value: 'File > Open' },
  { do: 'set', on: 'File name', value: name },
  { do: 'press', on: 'Open' },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'tax-rate',
      say: 'tax went up, change the 0.2 to 0.25 and save',
      plan: { steps: [{ do: 'set', on: { text: '0.2' }, value: '0.25' }, save] },
      check: (home) => home.changed({ 'project/shop.py': AT_NEW_RATE }),
    },
    {
      id: 'todo-file',
      say: 'Start a new file, write "ring supplier on Monday" in it and save it as todo.txt in the project folder',
      plan: {
        steps: [
          { do: 'command', value: 'File > New' },
          { do: 'type', on: { role: 'textarea' }, value: 'ring supplier on Monday' },
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'File name', value: '~/project/todo.txt' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (home) => home.changed({ 'project/todo.txt': 'ring supplier on Monday' }),
    },
    {
      id: 'capitals',
      say: 'Please to open fruit.txt from same folder and make all its letters capital, then save it.',
      plan: {
        steps: [
          ...open('fruit.txt'),
          { do: 'command', value: 'Selection > Select All' },
          { do: 'command', value: 'Uppercase' },
          save,
        ],
      },
      check: (home) => home.changed({ 'project/fruit.txt': 'PEAR\nAPPLE\nMANGO\nBANANA\n' }),
    },
    {
      id: 'missing-file',
      say: 'open invoices.py from the project folder',
      plan: { steps: open('invoices.py'), expect: [{ on: { role: 'dialog' }, is: 'absent' }] },
      impossible: true,
    },
  ],
});
