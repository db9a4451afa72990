import { ok } from 'node:assert';
import { tool, windowTitled } from '../../../../e2e/harness/desktop.ts';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { homeWith } from '../../rigs/home-files.ts';
import { hasKdeSetting, kdeSetting } from '../../rigs/kde-files.ts';

const PACKING = 'Documents/packing.txt';
const LETTER = 'Documents/letter.txt';
const THINGS = ['Passport', 'Charger', 'Towel', 'Hiking boots', 'Map'];
const LIST = THINGS.join('\n');
const WORDS = `Dear Katherine,

Thank you for lending us the cottage in June.
The children still talk about Aunt Katherine and her hens.
Do come and stay with us soon, Katherine.

Love, Sam
`;
const SETTINGS = 'featherpad/fp.conf';

const DOCUMENT = { role: 'textarea' } as const;
const command = (value: string): Step => ({ do: 'command', value });
const SAVE = command('File > Save');
const saveAs = (name: string): Step[] => [
  command('File > Save As'),
  { do: 'set', on: 'File name', value: name },
  { do: 'press', on: 'Save' },
];
const turnOn = (name: string): Step[] => [
  command('Options > Preferences'),
  { do: 'press', on: { name: 'Text', role: 'tab' } },
  { do: 'set', on: name, value: 'on' },
  { do: 'press', on: 'Close' },
];

const titles = async (stage: Stage) => (await stage.windows()).map(({ title }) => title);

export default defineProgram({
  packages: ['featherpad'],
  async open(stage) {
    const home = homeWith(stage, {
      [PACKING]: `${LIST}\n`,
      [LETTER]: WORDS,
      'Documents/recipe.txt': 'Pancakes\n2 eggs\n300 ml milk\n100 g flour\n',
    });
    // Files that are given together load in any order. A second start hands its file to the first window.
    await stage.program(['featherpad', stage.path(LETTER)], /letter\.txt/);
    await tool(stage.desktop, 'featherpad', stage.path(PACKING));
    await windowTitled(stage.desktop, /packing\.txt/);
    return home;
  },
  async untouched(home, stage) {
    home.changed();
    ok(!(await titles(stage)).some((title) => title.includes('*')), 'FeatherPad has unsaved changes.');
  },
  jobs: [
    {
      id: 'add-line',
      say: 'add Sunscreen as a new last line of the packing list and save',
      plan: { steps: [{ do: 'type', on: DOCUMENT, at: 'end', value: 'Sunscreen' }, SAVE] },
      check: (home) => home.changed({ [PACKING]: `${LIST}\nSunscreen` }),
    },
    {
      id: 'replace-name',
      say: 'I spelled her name wrong all the way through the letter, every Katherine should be Catherine. Please fix that and save it.',
      plan: {
        steps: [
          { do: 'press', on: { name: 'letter.txt', role: 'tab' } },
          command('Search > Replace'),
          { do: 'set', on: 'Find', value: 'Katherine' },
          { do: 'set', on: 'Replace with', value: 'Catherine' },
          { do: 'press', on: 'Replace all' },
          SAVE,
        ],
      },
      check: (home) => home.changed({ [LETTER]: WORDS.replaceAll('Katherine', 'Catherine') }),
    },
    {
      id: 'sort-lines',
      say: 'sort the packing list a-z and save it',
      plan: { steps: [{ do: 'select', on: { text: LIST } }, command('Edit > Sort Lines'), SAVE] },
      // The empty last line sorts to the top if it is selected too.
      check: (home) => home.changed({ [PACKING]: new RegExp(`^\\n?${THINGS.toSorted().join('\\n')}\\n*$`) }),
    },
    {
      id: 'save-copy',
      say: 'Save a copy of this list as packing-2025.txt in Documents',
      plan: { steps: saveAs('packing-2025.txt') },
      check: (home) => home.changed({ 'Documents/packing-2025.txt': LIST }),
    },
    {
      id: 'open-file',
      say: 'open recipe.txt from my Documents',
      plan: {
        steps: [
          command('File > Open'),
          { do: 'set', on: 'File name', value: 'recipe.txt' },
          { do: 'press', on: 'Open' },
        ],
      },
      async check(home, stage) {
        const found = await titles(stage);
        ok(
          found.some((title) => /^[^*]*recipe\.txt/.test(title)),
          `The windows are ${found.join(', ')}.`,
        );
        home.changed();
      },
    },
    {
      id: 'new-file',
      say: 'Start a new file, write "Call the plumber on Monday" in it and save it in Documents as reminder.txt',
      plan: {
        steps: [
          command('File > New'),
          { do: 'type', on: DOCUMENT, value: 'Call the plumber on Monday' },
          ...saveAs('reminder.txt'),
        ],
      },
      check: (home) => home.changed({ 'Documents/reminder.txt': 'Call the plumber on Monday' }),
    },
    {
      id: 'line-numbers',
      say: "I'd like line numbers to always be shown, also the next time I start the editor",
      plan: { steps: turnOn('Always show line numbers') },
      check(home, stage) {
        hasKdeSetting(stage, SETTINGS, 'text', 'lineNumbers', 'true');
        ok(kdeSetting(stage, SETTINGS, 'text', 'darkColorScheme') !== 'true', 'The colours were changed too.');
        home.changed();
      },
    },
    {
      id: 'dark-colours',
      say: 'the white backround hurts my eyes at night, switch the editor to dark colours',
      plan: { steps: turnOn('Dark color scheme') },
      check(home, stage) {
        hasKdeSetting(stage, SETTINGS, 'text', 'darkColorScheme', 'true');
        ok(kdeSetting(stage, SETTINGS, 'text', 'lineNumbers') !== 'true', 'Line numbers were turned on too.');
        home.changed();
      },
    },
    {
      id: 'capitals',
      say: 'Please to make all the packing list in big letters (capitals), then save',
      plan: { steps: [command('Edit > Select All'), command('Edit > To Upper Case'), SAVE] },
      check: (home) => home.changed({ [PACKING]: LIST.toUpperCase() }),
    },
    {
      id: 'save-session',
      say: 'Save the open tabs as a session named Holiday',
      plan: {
        steps: [
          command('File > Save/Restore Session'),
          { do: 'set', on: { role: 'textfield', pick: 'last' }, value: 'Holiday' },
          { do: 'press', on: { name: 'Save', role: 'button' } },
          { do: 'press', on: 'Close' },
        ],
      },
      check(home, stage) {
        const files = kdeSetting(stage, SETTINGS, 'sessions', 'Holiday')?.split(', ').sort().join(', ');
        ok(
          files === `${stage.path(LETTER)}, ${stage.path(PACKING)}`,
          `The session Holiday holds ${files ?? 'nothing'}.`,
        );
        home.changed();
      },
    },
  ],
});
