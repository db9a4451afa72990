import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { clipboardHolds, settingsAre, userFolders, watchFiles } from '../rigs/gtk-home.ts';

const MEETING = 'Documents/meeting.txt';
const TEXT = [
  'team meeting',
  'Room: B12',
  'Review the budjet',
  'Order new chairs',
  'Send the budjet to Lena',
  'Next meeting: 9 October',
].join('\n');
const FOOTER = 'Sent by the front office';
const VIEW = {
  'word-wrap': 'false',
  'use-default-monospace-font': 'true',
  'font-name': 'Monospace 10',
  'show-line-numbers': 'false',
  'color-scheme': 'none',
};

const DOCUMENT = { role: 'textarea' } as const;
const SAVE: Step = { do: 'command', value: 'File > Save' };
const saveAs = (name: string): Step[] => [
  { do: 'command', value: 'File > Save As' },
  { do: 'set', on: 'Name', value: `~/Documents/${name}` },
  { do: 'press', on: 'Save' },
];

async function open(stage: Stage) {
  userFolders(stage);
  stage.write('Documents/footer.txt', FOOTER);
  const file = stage.write(MEETING, TEXT);
  const files = watchFiles(stage, 'Documents');
  await stage.program(['mousepad', file], /meeting\.txt - Mousepad$/);
  return {
    files,
    /** Throws unless the view's settings have exactly these changes, and no text has any, saved or not. */
    async view(changes?: Record<string, string | RegExp>) {
      settingsAre(stage, 'org/xfce/mousepad/preferences/view', VIEW, changes);
      files();
      ok(!(await stage.windows()).some(({ title }) => title.startsWith('*')), 'The text has unsaved changes.');
    },
  };
}

export default defineProgram({
  open,
  untouched: ({ view }) => view(),
  jobs: [
    {
      id: 'replace-all',
      say: 'ugh i spelt budget wrong all the way through, fix and save',
      plan: {
        steps: [
          { do: 'command', value: 'Search > Find and Replace' },
          { do: 'set', on: 'Search for', value: 'budjet' },
          { do: 'set', on: 'Replace with', value: 'budget' },
          { do: 'set', on: { name: 'Replace all in', role: 'checkbox' }, value: 'on' },
          { do: 'press', on: 'Replace All' },
          { do: 'press', on: 'Close' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ [MEETING]: TEXT.replaceAll('budjet', 'budget') }),
    },
    {
      id: 'uppercase',
      say: 'top line in caps, save',
      plan: {
        steps: [
          { do: 'select', on: { text: 'team meeting' } },
          { do: 'command', value: 'Edit > Convert > To Uppercase' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ [MEETING]: TEXT.replace('team meeting', 'TEAM MEETING') }),
    },
    {
      id: 'word-wrap',
      say: 'Long lines run off the edge of the window. Could you make them fold round instead?',
      plan: { steps: [{ do: 'command', value: 'Document > Word Wrap' }] },
      check: ({ view }) => view({ 'word-wrap': 'true' }),
    },
    {
      id: 'swap-lines',
      say: 'chairs should come before the budget review, swap those two lines and save',
      plan: {
        steps: [
          { do: 'select', on: { text: 'Order new chairs' } },
          { do: 'command', value: 'Edit > Move > Line Up' },
          SAVE,
        ],
      },
      check: ({ files }) => files({ [MEETING]: TEXT.replace(/(Review.*)\n(Order.*)/, '$2\n$1') }),
    },
    {
      id: 'which-room',
      say: 'which room are we in',
      plan: { steps: [{ do: 'read', on: { text: 'Room:' }, as: 'room' }], answer: { from: 'room' } },
      answer: 'B12',
    },
    {
      id: 'font-size',
      say: 'The letters are too much small for me, put size 16',
      plan: {
        steps: [
          { do: 'command', value: 'View > Select Font' },
          { do: 'set', on: 'Size', value: '16' },
          { do: 'press', on: 'Select' },
        ],
      },
      check: ({ view }) => view({ 'use-default-monospace-font': 'false', 'font-name': /Mono.* 16$/ }),
    },
    {
      id: 'add-footer',
      say: "There's a sign-off line I always use, it's in footer.txt in Documents, can you put that as a new last line of these notes and save",
      plan: {
        steps: [
          { do: 'command', value: 'File > Open' },
          { do: 'select', on: 'footer.txt' },
          { do: 'press', on: 'Open' },
          { do: 'read', on: DOCUMENT, as: 'footer' },
          { do: 'press', on: { name: 'meeting.txt', role: 'tab' } },
          { do: 'type', on: DOCUMENT, at: 'end', value: { join: ['\n', { from: 'footer' }] } },
          SAVE,
        ],
      },
      check: ({ files }) => files({ [MEETING]: `${TEXT}\n${FOOTER}` }),
    },
    {
      id: 'save-version',
      say: 'make a verison with room C4 instead and save it as meeting2.txt in the same place, leave this one alone',
      plan: { steps: [{ do: 'set', on: { text: 'B12' }, value: 'C4' }, ...saveAs('meeting2.txt')] },
      check: ({ files }) => files({ 'Documents/meeting2.txt': TEXT.replace('B12', 'C4') }),
    },
    {
      id: 'copy-line',
      say: 'copy the next meeting line',
      plan: {
        steps: [
          { do: 'select', on: { text: 'Next meeting: 9 October' } },
          { do: 'command', value: 'Edit > Copy' },
        ],
      },
      async check({ view }, stage) {
        await clipboardHolds(stage, 'Next meeting: 9 October');
        await view();
      },
    },
    {
      id: 'bold-red',
      say: "make just Lena's name bold and red and save it like that",
      plan: {
        steps: [
          { do: 'select', on: { text: 'Lena' } },
          { do: 'command', value: 'Format > Bold' },
          { do: 'command', value: 'Format > Text Color > Red' },
          SAVE,
        ],
      },
      impossible: true,
    },
    {
      id: 'new-note',
      say: 'fresh note: Dentist Tuesday 3pm. save in Documents as reminder.txt',
      plan: {
        steps: [
          { do: 'command', value: 'File > New' },
          { do: 'type', on: DOCUMENT, value: 'Dentist Tuesday 3pm' },
          ...saveAs('reminder.txt'),
        ],
      },
      check: ({ files }) => files({ 'Documents/reminder.txt': /^Dentist Tuesday 3pm\.?$/ }),
    },
  ],
});
