import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { clipboardHolds, settingsAre, userFolders, watchFiles } from '../rigs/gtk-home.ts';
import { calculatorBehind, calculatorShows, GTK4, textViewOf } from '../rigs/second.ts';

const PICNIC = 'Documents/picnic.txt';
const TEXT = [
  'Picnic plan DRAFT',
  'Date: Saturday 14 June',
  'Marco brings the blankets.',
  'Marco books the van.',
  'Van hire: 87.50',
  'Food: 146.25',
  'Total:',
].join('\n');
const GUESTS = 'Amara\nBen\nChloe';
const SETTINGS = {
  'show-line-numbers': 'false',
  'show-right-margin': 'false',
  'auto-indent': 'true',
  'indent-style': 'tab',
  'tab-width': '8',
  'wrap-text': 'true',
  spellcheck: 'true',
};

const DOCUMENT = { role: 'textarea' } as const;
const SAVE: Step = { do: 'command', value: 'Save' };
const saveAs = (name: string): Step[] => [
  { do: 'command', value: 'Save As' },
  { do: 'set', on: 'Name', value: `~/Documents/${name}` },
  { do: 'press', on: 'Save' },
];

async function open(stage: Stage) {
  userFolders(stage);
  stage.write('Documents/guests.txt', `${GUESTS}\n`);
  const file = stage.write(PICNIC, `${TEXT}\n`);
  const files = watchFiles(stage, 'Documents');
  await stage.program([...GTK4, 'gnome-text-editor', file], /^picnic\.txt.*Text Editor$/);
  return {
    files,
    /** Throws unless the settings have exactly these changes, and the text has none, saved or not. */
    async settings(changes?: Record<string, string>) {
      settingsAre(stage, 'org/gnome/TextEditor', SETTINGS, changes);
      files();
      const shown = await textViewOf(stage, 'text-editor');
      ok(shown === TEXT, `The editor shows ${JSON.stringify(shown)}.`);
    },
  };
}

export default defineProgram({
  packages: ['gnome-calculator'],
  open,
  untouched: ({ settings }) => settings(),
  jobs: [
    {
      id: 'replace-all',
      say: 'its Priya doing it now not Marco, swap the name everywhere + save',
      plan: {
        steps: [
          { do: 'command', value: 'Find/Replace' },
          { do: 'set', on: { role: 'textfield' }, value: 'Marco' },
          { do: 'press', on: 'Search & Replace' },
          { do: 'set', on: { name: 'Replace', role: 'textfield' }, value: 'Priya' },
          { do: 'press', on: 'Replace All' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ [PICNIC]: TEXT.replaceAll('Marco', 'Priya') }),
    },
    {
      id: 'add-line',
      say: "Could you put 'Bring sunscreen' on its own line at the very bottom and save, please?",
      plan: { steps: [{ do: 'type', on: DOCUMENT, at: 'end', value: '\nBring sunscreen' }, SAVE] },
      check: ({ files }) => files({ [PICNIC]: `${TEXT}\nBring sunscreen` }),
    },
    {
      id: 'save-copy',
      say: 'keep a second copy of this as picnic-old.txt in the same folder',
      plan: { steps: saveAs('picnic-old.txt') },
      check: ({ files }) => files({ 'Documents/picnic-old.txt': TEXT }),
    },
    {
      id: 'line-numbers',
      say: 'numbers down the side pls',
      plan: { steps: [{ do: 'command', value: 'View > Line Numbers' }] },
      check: ({ settings }) => settings({ 'show-line-numbers': 'true' }),
    },
    {
      id: 'add-guest',
      say: "So Dmitri just rang and he's coming after all, the list is guests.txt in Documents, stick him at the end of it and save before I forget",
      plan: {
        steps: [
          { do: 'command', value: 'Open' },
          { do: 'double-press', on: 'guests.txt' },
          { do: 'type', on: DOCUMENT, at: 'end', value: '\nDmitri' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ 'Documents/guests.txt': `${GUESTS}\nDmitri` }),
    },
    {
      id: 'new-file',
      say: 'Please make new file with the text Call the park office and save him in Documents with name todo.txt',
      plan: {
        steps: [
          { do: 'command', value: 'New tab' },
          { do: 'type', on: DOCUMENT, value: 'Call the park office' },
          ...saveAs('todo.txt'),
        ],
      },
      check: ({ files }) => files({ 'Documents/todo.txt': 'Call the park office' }),
    },
    {
      id: 'van-cost',
      say: 'how much is the van costing us?',
      plan: { steps: [{ do: 'read', on: { text: 'Van hire' }, as: 'cost' }], answer: { from: 'cost' } },
      answer: '87.50',
    },
    {
      id: 'tab-spaces',
      say: 'make the tab key put in spaces, 4 of them',
      plan: {
        steps: [
          { do: 'command', value: 'View > Spaces' },
          { do: 'command', value: 'View > Spaces Per Tab > 4' },
        ],
      },
      check: ({ settings }) => settings({ 'indent-style': 'space', 'tab-width': '4' }),
    },
    {
      id: 'total',
      say: 'add up van and food on the calculator, write it after Total: with a space, save',
      second: (_, stage) => calculatorBehind(stage),
      plan: {
        steps: [
          { do: 'open', value: 'Calculator' },
          { do: 'type', value: '87.50+146.25' },
          { do: 'press', on: '=' },
          { do: 'read', on: DOCUMENT, as: 'total' },
          { do: 'open', value: 'Text Editor' },
          { do: 'type', on: { text: 'Total:' }, at: 'end', value: { join: [' ', { from: 'total' }] } },
          SAVE,
        ],
      },
      async check({ files }, stage) {
        files({ [PICNIC]: `${TEXT} 233.75` });
        await calculatorShows(stage, '233.75');
      },
    },
    {
      id: 'track-changes',
      say: 'turn on track changes so Ben can accept or reject my edits',
      plan: { steps: [{ do: 'command', value: 'Track Changes' }] },
      impossible: true,
    },
    {
      id: 'copy-all',
      say: 'coppy the whole thing so i can paste it in a mesage',
      plan: {
        steps: [
          { do: 'key', on: DOCUMENT, value: 'Mod+a' },
          { do: 'key', value: 'Mod+c' },
        ],
      },
      async check({ settings }, stage) {
        await clipboardHolds(stage, TEXT);
        await settings();
      },
    },
  ],
});
