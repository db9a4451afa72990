import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { settingsAre, userFolders, watchFiles } from '../../rigs/gtk-home.ts';

const MINUTES = [
  'Garden club minutes',
  'Present: Ines, Tom, Priya, Walter',
  'Tom will order the compost.',
  'Tomatoes go in after the last frost.',
  'The key to the bottom shed stays with Tom.',
].join('\n');
const PACKING = ['Packing list', 'Shirts: 4', 'Socks: 7 pairs', 'Shoes: 2 pairs', 'Raincoat'].join('\n');
const SOUP = ['Leek soup', 'Soften three leeks in butter.', 'Add stock and simmer for 20 minutes.'].join('\n');
/** The settings that jobs change, and their neighbours on the same pages. */
const DEFAULTS = {
  'tabs-size': '4',
  'insert-spaces': 'false',
  'auto-indent': 'false',
  'auto-save': 'false',
  'auto-save-interval': '10',
  'create-backup-copy': 'false',
  'color-scheme': 'tango',
  'use-default-font': 'true',
  'wrap-mode': 'GTK_WRAP_WORD',
  'display-line-numbers': 'false',
  'display-right-margin': 'false',
  'right-margin-position': '80',
};

const TEXT_AREA = { role: 'textarea' } as const;
const SAVE: Step = { do: 'command', value: 'File > Save' };
const inPreferences = (page: string, ...steps: Step[]): Step[] => [
  { do: 'command', value: 'Edit > Preferences' },
  { do: 'press', on: { role: 'tab', name: page } },
  ...steps,
  { do: 'press', on: 'Close' },
];

interface Changes {
  files?: Record<string, string | RegExp>;
  settings?: Partial<typeof DEFAULTS>;
}

async function open(stage: Stage) {
  userFolders(stage);
  stage.write('Documents/soup.txt', `${SOUP}\n`);
  const tabs = [
    stage.write('Documents/minutes.txt', `${MINUTES}\n`),
    stage.write('Documents/packing.txt', `${PACKING}\n`),
  ];
  const filesAre = watchFiles(stage, 'Documents');
  await stage.program(['pluma', ...tabs], /^minutes\.txt .*- Pluma$/);
  return {
    /** Throws unless files and settings have exactly these changes, and the text in front is saved. */
    async changed({ files, settings }: Changes = {}) {
      filesAre(files);
      settingsAre(stage, 'org/mate/pluma', DEFAULTS, settings);
      ok(!(await stage.windows()).some(({ title }) => title.startsWith('*')), 'The text has unsaved changes.');
    },
  };
}

export default defineProgram({
  packages: ['pluma'],
  open,
  untouched: ({ changed }) => changed(),
  jobs: [
    {
      id: 'replace-name',
      say: "Tom handed everything over to Greg, so swap his name wherever it appears in these minutes (don't mangle the tomatoes!) and save",
      plan: {
        steps: [
          { do: 'command', value: 'Search > Replace' },
          { do: 'set', on: 'Search for', value: 'Tom' },
          { do: 'set', on: 'Replace with', value: 'Greg' },
          { do: 'set', on: 'Match entire word only', value: 'on' },
          { do: 'press', on: 'Replace All' },
          { do: 'press', on: 'Close' },
          SAVE,
        ],
      },
      check: ({ changed }) => changed({ files: { 'Documents/minutes.txt': MINUTES.replace(/\bTom\b/g, 'Greg') } }),
    },
    {
      id: 'indentation',
      say: 'tabs should be 2 wide and made of spaces, and turn on auto indent',
      plan: {
        steps: inPreferences(
          'Editor',
          { do: 'set', on: 'Tab width', value: '2' },
          { do: 'set', on: 'Insert spaces instead of tabs', value: 'on' },
          { do: 'set', on: 'Enable automatic indentation', value: 'on' },
        ),
      },
      check: ({ changed }) =>
        changed({ settings: { 'tabs-size': '2', 'insert-spaces': 'true', 'auto-indent': 'true' } }),
    },
    {
      id: 'door-sign',
      say: 'Could you start a new document that says Back at 3pm, and save it in Documents as door-sign.txt? Thanks',
      plan: {
        steps: [
          { do: 'command', value: 'File > New' },
          { do: 'type', on: TEXT_AREA, value: 'Back at 3pm' },
          { do: 'command', value: 'File > Save As' },
          { do: 'set', on: 'Name', value: '~/Documents/door-sign.txt' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: ({ changed }) => changed({ files: { 'Documents/door-sign.txt': /^Back at 3pm\.?$/ } }),
    },
    {
      id: 'how-many-socks',
      say: 'how many pairs of socks are on the packing list in the other tab?',
      plan: {
        steps: [
          { do: 'press', on: { role: 'tab', name: 'packing.txt' } },
          { do: 'read', on: { text: 'Socks' }, as: 'socks' },
        ],
        answer: { from: 'socks' },
      },
      answer: '7',
    },
    {
      id: 'dark-colours',
      say: 'pls make the editor dark, the Oblivion colours',
      plan: {
        steps: inPreferences('Font & Colors', {
          do: 'press',
          on: 'Oblivion - Dark color scheme using the Tango color palette',
        }),
      },
      check: ({ changed }) => changed({ settings: { 'color-scheme': 'oblivion' } }),
    },
    {
      id: 'autosave',
      say: 'I want that pluma saves alone my files each 5 minutes',
      plan: {
        steps: inPreferences(
          'Editor',
          { do: 'set', on: { role: 'checkbox', name: 'Autosave files every' }, value: 'on' },
          { do: 'set', on: 'minutes', value: '5' },
        ),
      },
      check: ({ changed }) => changed({ settings: { 'auto-save': 'true', 'auto-save-interval': '5' } }),
    },
    {
      id: 'extend-recipe',
      say: 'open soup.txt from Documents, add "Serves 4" as a last line and save it',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'select', on: 'soup.txt' },
          { do: 'press', on: 'Open' },
          { do: 'type', on: TEXT_AREA, at: 'end', value: '\nServes 4' },
          SAVE,
        ],
      },
      check: ({ changed }) => changed({ files: { 'Documents/soup.txt': `${SOUP}\nServes 4` } }),
    },
  ],
});
