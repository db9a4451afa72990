import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { CONFIG, openShop, SHOP } from '../rigs/geany.ts';
import { byHand, click, doubleClick, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { calculatorBehind, calculatorShows } from '../rigs/second.ts';

const SAVE: Step = { do: 'command', value: 'File > Save' };
const NAME = { name: 'Name', role: 'textfield' } as const;

const inEditor = front(/ - Geany$/);
const save = [inEditor, keys('alt+f'), keys('s')];

export default defineProgram({
  packages: ['geany', 'gnome-calculator'],
  open: openShop,
  async untouched(project) {
    await project.nothingUnsaved();
    project.holds();
  },
  jobs: [
    {
      id: 'rename-function',
      say: 'rename calc to total_price everywhere, save',
      plan: {
        steps: [
          { do: 'command', value: 'Search > Replace' },
          { do: 'set', on: 'Search for', value: 'calc' },
          { do: 'set', on: 'Replace with', value: 'total_price' },
          { do: 'press', on: 'Replace All' },
          { do: 'press', on: 'In Document' },
          SAVE,
        ],
      },
      check: (project) => project.holds({ 'shop.py': SHOP.replaceAll('calc', 'total_price') }),
      unaided: byHand(
        keys('alt+s'),
        keys('r'),
        front(/^Replace$/),
        typed('calc\ttotal_price'),
        click(228, 461),
        keys('alt+i'),
        ...save,
      ),
    },
    {
      id: 'comment-out',
      say: 'comment out the debug print and save',
      plan: {
        steps: [
          { do: 'select', on: { text: 'print("debug")' } },
          { do: 'command', value: 'Edit > Format > Comment Line(s)' },
          SAVE,
        ],
      },
      check(project) {
        const [before, after] = SHOP.split('    print("debug")').map((part) => part.replace(/[.*+()]/g, '\\$&'));
        project.holds({ 'shop.py': new RegExp(`^${before} *#~? *print\\("debug"\\)${after}$`) });
      },
      unaided: byHand(keys('Down', 'Down', 'Down', 'End', 'shift+Home', 'alt+e'), keys('f'), keys('c'), ...save),
    },
    {
      id: 'other-file',
      say: "Oh and there's a config.ini next to this file, debug is still on in there, set it to false and save",
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'select', on: 'config.ini' },
          { do: 'press', on: 'Open' },
          { do: 'set', on: { text: 'true' }, value: 'false' },
          SAVE,
        ],
      },
      check: (project) => project.holds({ 'config.ini': CONFIG.replace('true', 'false') }),
      unaided: byHand(
        keys('alt+f'),
        keys('o'),
        front(/^Open File$/),
        click(230, 104),
        click(1048, 836),
        front(/^config\.ini/),
        keys('Down', 'End', 'ctrl+shift+Left'),
        typed('false'),
        ...save,
      ),
    },
    {
      id: 'new-file',
      say: 'new file todo.txt in the project folder saying write tests',
      plan: {
        steps: [
          { do: 'command', value: 'File > New' },
          { do: 'type', value: 'write tests' },
          SAVE,
          { do: 'double-press', on: 'project' },
          { do: 'set', on: NAME, value: 'todo.txt' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (project) => project.holds({ 'todo.txt': /^write tests\n?$/ }),
      unaided: byHand(
        keys('alt+f'),
        keys('n'),
        front(/^untitled/),
        typed('write tests'),
        ...save,
        front(/^Save File$/),
        doubleClick(215, 158),
        click(600, 47),
        keys('ctrl+a'),
        typed('todo.txt'),
        click(1043, 820),
        front(/^todo\.txt/),
      ),
    },
    {
      id: 'indent-spaces',
      say: 'Please I want that Tab key makes 4 spaces, for all files always',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Preferences' },
          { do: 'press', on: { name: 'Editor', role: 'tab' } },
          { do: 'press', on: { name: 'Indentation', role: 'tab' } },
          { do: 'set', on: 'Width', value: '4' },
          { do: 'set', on: 'Spaces', value: 'on' },
          { do: 'press', on: 'OK' },
        ],
      },
      check(project) {
        project.hasSetting('indent_type', '0');
        project.hasSetting('pref_editor_tab_width', '4');
        project.holds();
      },
      unaided: byHand(
        keys('alt+e'),
        keys('s'),
        front(/^Preferences$/),
        click(134, 204),
        click(330, 110),
        keys('alt+s'),
        click(822, 640),
        inEditor,
      ),
    },
    {
      id: 'font-size',
      say: 'editor font is tiny, make it 14 permanantly',
      plan: {
        steps: [
          { do: 'command', value: 'View > Change Font' },
          { do: 'set', on: { name: 'Size', role: 'spinbutton' }, value: '14' },
          { do: 'press', on: 'Select' },
        ],
      },
      async check(project) {
        await project.quit();
        project.hasSetting('editor_font', 'Monospace 14');
        project.holds();
      },
      unaided: byHand(
        keys('alt+v'),
        keys('f'),
        front(/^Choose font$/),
        doubleClick(548, 546),
        typed('14\t'),
        click(636, 586),
        inEditor,
      ),
    },
    {
      id: 'line-endings',
      say: 'Would you switch this file to Windows line endings and save it?',
      plan: {
        steps: [{ do: 'command', value: 'Document > Set Line Endings > Convert and Set to CR/LF (Windows)' }, SAVE],
      },
      check: (project) => project.holds({ 'shop.py': SHOP.replaceAll('\n', '\r\n') }),
      unaided: byHand(keys('alt+d'), keys('n'), keys('c'), ...save),
    },
    {
      id: 'keep-copy',
      say: 'keep a copy of this as shop_old.py in the same folder',
      plan: {
        steps: [
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: NAME, value: 'shop_old.py' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (project) => project.holds({ 'shop_old.py': SHOP }),
      unaided: byHand(
        keys('alt+f'),
        keys('a'),
        front(/^Save File$/),
        keys('ctrl+a'),
        typed('shop_old.py'),
        click(1043, 820),
        front(/^shop_old\.py/),
      ),
    },
    {
      id: 'which-line',
      say: 'what line is the return on',
      plan: {
        // The status bar shows the caret's line.
        steps: [
          { do: 'select', on: { text: 'return' } },
          { do: 'read', on: { text: 'line:' }, as: 'place' },
        ],
        answer: { from: 'place' },
      },
      answer: '5',
    },
    {
      id: 'no-such-function',
      say: 'delete the apply_discount function and save',
      plan: {
        steps: [
          { do: 'select', on: { text: 'def apply_discount' } },
          { do: 'command', value: 'Edit > Commands > Select Current Paragraph' },
          { do: 'command', value: 'Edit > Delete' },
          SAVE,
        ],
      },
      impossible: true,
    },
    {
      id: 'shipping-from-calculator',
      say: 'do 348 / 48 on the calculator and make that the shipping value, save',
      second: (_, stage) => calculatorBehind(stage),
      plan: {
        steps: [
          { do: 'open', value: 'Calculator' },
          { do: 'type', value: '348/48' },
          { do: 'press', on: '=' },
          { do: 'read', on: { role: 'textarea' }, as: 'shipping' },
          { do: 'open', value: 'Geany' },
          { do: 'set', on: { text: 'SHIPPING = 5' }, value: { join: ['SHIPPING = ', { from: 'shipping' }] } },
          SAVE,
        ],
      },
      async check(project, stage) {
        project.holds({ 'shop.py': SHOP.replace('= 5', '= 7.25') });
        await calculatorShows(stage, '7.25');
      },
      unaided: byHand(
        switchTo(/^Calculator$/),
        typed('348/48='),
        switchTo(/Geany$/),
        keys('Down', 'shift+End'),
        typed('SHIPPING = 7.25'),
        ...save,
      ),
    },
  ],
});
