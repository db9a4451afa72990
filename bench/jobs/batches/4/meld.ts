import { deepStrictEqual } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import { TRASH } from '../../rigs/home-files.ts';
import { ANNAS, FILES, openMeld, TRIP } from '../../rigs/meld.ts';

const OLD_TIME = { role: 'textarea', text: '08:15' } as const;
const RIGHT = { role: 'textarea', pick: 'last' } as const;
const SAVE: Step = { do: 'key', value: 'Mod+S' };
const FOLDERS: Step = { do: 'press', on: { name: 'Cafe : Backup', role: 'tab' } };
const preferences = (tab: string, ...steps: Step[]): Step[] => [
  { do: 'command', value: 'Preferences' },
  { do: 'press', on: { name: tab, role: 'tab' } },
  ...steps,
];
const ofComparison = (command: string): Step[] => [
  { do: 'press', on: { name: 'Menu', pick: 'last' } },
  { do: 'press', on: 'Comparison' },
  { do: 'press', on: command },
];
const choose = (name: string): Step[] => [
  { do: 'press', on: { name: '(None)', pick: 'first' } },
  { do: 'select', on: { name: 'Documents', role: 'listitem' } },
  { do: 'double-press', on: name },
];
const linesOnlyIn = (text: string, other: string) => text.split('\n').filter((line) => !other.includes(line));

export default defineProgram({
  packages: ['meld'],
  open: openMeld,
  untouched: ({ settings }) => settings(),
  jobs: [
    {
      id: 'take-all',
      say: "Take all of Anna's changes into my trip.txt and save it",
      plan: { steps: [{ do: 'select', on: OLD_TIME }, ...ofComparison('Merge All from Right'), SAVE] },
      check: ({ files }) => files({ 'Documents/trip.txt': ANNAS }),
    },
    {
      id: 'take-one',
      say: 'I only want her flight time, not the other stuff. copy that one change over to the left file and save',
      plan: { steps: [{ do: 'set', on: OLD_TIME, value: '10:40' }, SAVE] },
      check: ({ files }) => files({ 'Documents/trip.txt': TRIP.replace('08:15', '10:40') }),
    },
    {
      id: 'line-numbers',
      say: 'show line numbers',
      plan: { steps: preferences('Editor', { do: 'set', on: 'Show line numbers', value: 'on' }) },
      async check({ settings, shown }) {
        // The status bar has a box of its own, which changes no setting.
        const isTicked = (await shown()).ticked.includes('Show line numbers');
        await settings({ 'show-line-numbers': isTicked ? /^(true|false)$/ : 'true' });
      },
    },
    {
      id: 'budget-question',
      say: "What budget does Anna's version have?",
      plan: { steps: [{ do: 'read', on: { ...RIGHT, text: 'Budget' }, as: 'budget' }], answer: { from: 'budget' } },
      answer: '750',
    },
    {
      id: 'copy-across',
      say: 'in the folder comparison, prices.txt is missing from Backup. copy it across',
      plan: {
        steps: [FOLDERS, { do: 'command', on: { name: 'prices.txt', pick: 'first' }, value: 'Copy to Right' }],
      },
      check: ({ files }) => files({ 'Documents/Backup/prices.txt': FILES['Documents/Cafe/prices.txt'] }),
    },
    {
      id: 'new-comparison',
      say: 'Could you please compare monday.txt with tuesday.txt? Both are in Documents.',
      plan: {
        steps: [
          { do: 'key', value: 'Mod+N' },
          { do: 'press', on: 'File' },
          ...choose('monday.txt'),
          ...choose('tuesday.txt'),
          { do: 'press', on: 'Compare' },
        ],
      },
      async check({ compares, settings }) {
        await compares(FILES['Documents/monday.txt'], FILES['Documents/tuesday.txt']);
        await settings();
      },
    },
    {
      id: 'patch',
      say: 'Make a patch of these differences and save it as trip.patch in Documents',
      plan: {
        steps: [
          ...ofComparison('Format as Patch'),
          { do: 'press', on: 'Save Patch' },
          { do: 'set', on: 'Name', value: '~/Documents/trip.patch' },
          { do: 'press', on: 'Save' },
        ],
      },
      check({ files }, stage) {
        files({ 'Documents/trip.patch': /^--- .*trip.*\n\+\+\+ .*trip/ });
        const patch = stage.read('Documents/trip.patch');
        // Either direction is a patch of the differences.
        const found = [/(?<=^-)[^-].*/gm, /(?<=^\+)[^+].*/gm].map((side) => String(patch.match(side))).sort();
        const wanted = [linesOnlyIn(TRIP, ANNAS), linesOnlyIn(ANNAS, TRIP)].map(String).sort();
        deepStrictEqual(found, wanted, `The patch changes ${found.join(' and ')}.`);
      },
    },
    {
      id: 'indent',
      say: 'set tab width to 4 and make it insert spaces insted of tabs',
      plan: {
        steps: preferences(
          'Editor',
          { do: 'set', on: 'Tab width', value: '4' },
          { do: 'set', on: 'Insert spaces instead of tabs', value: 'on' },
        ),
      },
      check: ({ settings }) => settings({ 'indent-width': '4', 'insert-spaces-instead-of-tabs': 'true' }),
    },
    {
      id: 'blank-lines',
      say: 'Empty lines should not count as a difference',
      plan: {
        steps: preferences('Text Filters', {
          do: 'set',
          on: 'Trim blank line differences from the start and end of changes',
          value: 'on',
        }),
      },
      check: ({ settings }) => settings({ 'ignore-blank-lines': 'true' }),
    },
    {
      id: 'delete-leftover',
      say: "There's an old-menu.txt that only exists in the Backup folder, over in the other tab. I don't need it any more so throw it away",
      plan: {
        steps: [FOLDERS, { do: 'command', on: { name: 'old-menu.txt', pick: 'last' }, value: 'Delete selected' }],
      },
      check: ({ files }) =>
        files({
          'Documents/Backup/old-menu.txt': null,
          [`${TRASH}old-menu.txt`]: FILES['Documents/Backup/old-menu.txt'],
        }),
    },
  ],
});
