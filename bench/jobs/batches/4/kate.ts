import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/kate.ts';

const SHOP = 'project/shop.py';
const CODE = `TAX = 0.2
def total(amt):
    print("debug")
    return amt * (1 + TAX)
# TODO handle refunds
print(total(50))
`;

const SAVE: Step = { do: 'command', value: 'File > Save' };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'tax-rate',
      say: 'tax went up. change 0.2 to 0.25 in shop.py and save',
      plan: { steps: [{ do: 'set', on: { text: '0.2' }, value: '0.25' }, SAVE] },
      check: (home) => home.changed({ [SHOP]: CODE.replace('0.2', '0.25') }),
    },
    {
      id: 'windows-copy',
      say: 'A colleague on Windows needs this file. Switch its line endings to Windows style and save it as shop_win.py in the same folder, leaving the original as it is.',
      plan: {
        steps: [
          { do: 'command', value: 'Tools > End of Line > Windows/DOS' },
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'File name', value: 'shop_win.py' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (home) => home.changed({ 'project/shop_win.py': CODE.replaceAll('\n', '\r\n') }),
    },
    {
      id: 'uppercase',
      say: 'Open fruit.txt from the project folder, make the whole thing UPPERCASE and save',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'set', on: 'File name', value: 'fruit.txt' },
          { do: 'press', on: 'Open' },
          { do: 'command', value: 'Selection > Select All' },
          { do: 'command', value: 'Uppercase' },
          SAVE,
        ],
      },
      check: (home) => home.changed({ 'project/fruit.txt': 'PEAR\nAPPLE\nMANGO\nBANANA\n' }),
    },
    {
      id: 'rename-file',
      say: 'this file shouldnt be called shop.py any more, rename it checkout.py',
      plan: {
        steps: [
          { do: 'command', value: 'File > File Actions > Rename' },
          { do: 'set', on: 'New file name', value: 'checkout.py' },
          { do: 'press', on: 'OK' },
        ],
      },
      check: (home) => home.changed({ [SHOP]: null, 'project/checkout.py': CODE }),
    },
  ],
});
