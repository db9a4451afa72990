import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { homeWith } from '../rigs/home-files.ts';
import { FRUITS } from '../rigs/kate.ts';
import { hasKdeSetting } from '../rigs/kde-files.ts';

export const SHOP = 'project/shop.py';
export const FRUIT = 'project/fruit.txt';
export const CODE = `TAX = 0.2
def total(amt):
    print("debug")
    return amt * (1 + TAX)
# TODO handle refunds
print(total(50))
`;
const COMMENTED =
  /^TAX = 0\.2\ndef total\(amt\):\n *# *print\("debug"\)\n {4}return amt \* \(1 \+ TAX\)\n# TODO handle refunds\nprint\(total\(50\)\)\n*$/;

export const save: Step = { do: 'command', value: 'File > Save' };
const saveAs = (name: string): Step[] => [
  { do: 'command', value: 'File > Save As' },
  { do: 'set', on: 'File name', value: name },
  { do: 'press', on: 'Save' },
];

export default defineProgram({
  packages: ['kate', 'breeze-icon-theme'],
  async open(stage) {
    const home = homeWith(stage, { [SHOP]: CODE, [FRUIT]: FRUITS });
    // Without --block it forks, and leaves the desktop's process group.
    await stage.program(['kate', '--block', stage.path(SHOP)], /^shop\.py.*Kate$/);
    return home;
  },
  async untouched(home, stage) {
    home.changed();
    ok(!(await stage.windows()).some(({ title }) => title.includes('*')), 'Kate has unsaved changes.');
  },
  jobs: [
    {
      id: 'replace-all',
      say: 'amt -> amount everywhere, save',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Replace' },
          { do: 'set', on: 'Find', value: 'amt' },
          { do: 'set', on: 'Replace', value: 'amount' },
          { do: 'press', on: 'Replace All' },
          save,
        ],
      },
      check: (home) => home.changed({ [SHOP]: CODE.replaceAll('amt', 'amount') }),
    },
    {
      id: 'comment-out',
      say: 'comment out the debug print and save it',
      plan: {
        steps: [
          { do: 'select', on: { text: 'print("debug")' } },
          { do: 'command', value: 'Selection > Toggle Comment' },
          save,
        ],
      },
      check: (home) => home.changed({ [SHOP]: COMMENTED }),
    },
    {
      id: 'sort-lines',
      say: 'Would you put fruit.txt (same folder) in alphabetical order and save it? Thanks.',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'set', on: 'File name', value: 'fruit.txt' },
          { do: 'press', on: 'Open' },
          { do: 'command', value: 'Selection > Select All' },
          { do: 'command', value: 'Tools > Scripts > Editing > Sort Selected Text Alphabetically' },
          save,
        ],
      },
      // The empty last line is sorted to the top.
      check: (home) => home.changed({ [FRUIT]: /^\n?apple\nbanana\nmango\npear\n*$/ }),
    },
    {
      id: 'line-ends',
      say: 'My colleague has Windows and he say the lines are broken. Make the line ends for Windows and save',
      plan: { steps: [{ do: 'command', value: 'Tools > End of Line > Windows/DOS' }, save] },
      check: (home) => home.changed({ [SHOP]: CODE.replaceAll('\n', '\r\n') }),
    },
    {
      id: 'which-line',
      say: 'what line is the TODO on',
      plan: {
        // The status bar shows the cursor's line and column.
        steps: [
          { do: 'select', on: { text: 'TODO' } },
          { do: 'read', on: { role: 'button', text: ':', pick: 'first' }, as: 'place' },
        ],
        answer: { from: 'place' },
      },
      answer: '5',
    },
    {
      id: 'delete-line',
      say: 'refunds are sorted now so get rid of that todo line entirley, save',
      plan: {
        steps: [
          { do: 'select', on: { text: '# TODO handle refunds' } },
          { do: 'key', value: 'Backspace' },
          { do: 'key', value: 'Backspace' },
          save,
        ],
      },
      check: (home) => home.changed({ [SHOP]: CODE.replace('# TODO handle refunds\n', '') }),
    },
    {
      id: 'save-variant',
      say: "I want to try it with tax at 0.25 but don't touch my original, save that version beside it as shop_test.py",
      plan: { steps: [{ do: 'set', on: { text: '0.2' }, value: '0.25' }, ...saveAs('shop_test.py')] },
      check: (home) => home.changed({ 'project/shop_test.py': CODE.replace('0.2', '0.25') }),
    },
    {
      id: 'new-file',
      say: 'new file README.md in ~/project that just says # Shop tools',
      plan: {
        steps: [
          { do: 'command', value: 'File > New' },
          { do: 'type', on: { role: 'textarea' }, value: '# Shop tools' },
          ...saveAs('~/project/README.md'),
        ],
      },
      check: (home) => home.changed({ 'project/README.md': '# Shop tools' }),
    },
    {
      id: 'export-html',
      say: 'export this as a web page with the colours, shop.html in the same folder',
      plan: {
        steps: [
          { do: 'command', value: 'File > Export/Print > Export as HTML' },
          { do: 'set', on: 'File name', value: '~/project/shop.html' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(home, stage) {
        home.changed({ 'project/shop.html': /<html.*<span style='color:/s });
        const text = stage.read('project/shop.html').replace(/<[^>]*>/g, '');
        ok(text.replaceAll('&quot;', '"').includes(CODE.trim()), 'shop.html does not hold the whole code.');
      },
    },
    {
      id: 'missing-function',
      say: 'jump to the apply_discount function, delete it and save',
      plan: { steps: [{ do: 'select', on: { text: 'def apply_discount' } }, { do: 'key', value: 'Mod+k' }, save] },
      impossible: true,
    },
    {
      id: 'tab-width',
      say: 'I keep losing count of tabs and spaces. set the tab width to 2 for all files from now on',
      plan: {
        steps: [
          { do: 'command', value: 'Settings > Configure Kate' },
          { do: 'select', on: 'Editing' },
          { do: 'press', on: { role: 'tab', name: 'Indentation' } },
          { do: 'set', on: 'Tab width', value: '2' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(home, stage) {
        hasKdeSetting(stage, 'katerc', 'KTextEditor Document', 'Tab Width', '2');
        home.changed();
      },
    },
  ],
});
