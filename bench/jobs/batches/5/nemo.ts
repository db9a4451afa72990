import { deepStrictEqual, ok } from 'node:assert';
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';
import { type Changes, type Files, homeWith, picture, TRASH } from '../../rigs/home-files.ts';
import { plainPdf } from '../../rigs/plain-pdf.ts';
import { addSettings } from '../../rigs/second.ts';

const PREFERENCES = 'org/nemo/preferences';
const DEFAULTS = { 'click-policy': 'double', 'executable-text-activation': 'ask', 'confirm-trash': 'true' };
const BOOKMARKS = '.config/gtk-3.0/bookmarks';
const PLACES = ['Documents', 'Downloads', 'Pictures'];
const SCRIPT = 'Documents/backup.sh';
const CV = 'Marta Novak\nBookkeeper\n';
const WARRANTY = 'The kettle is covered for two years.\n';
const SONGS = 'alleluia amen benedictus credo gloria jubilate kyrie lullaby magnificat noel psalm requiem sanctus';

const FILES: Files = {
  'Desktop/': '',
  'Pictures/': '',
  'Documents/Bills/gas-may.pdf': plainPdf([['Gas, May', 'To pay: 52.10']]),
  'Documents/Old drafts/letter.txt': 'Dear Sir,\n',
  'Documents/Old drafts/speech.txt': 'Dear friends,\n',
  ...Object.fromEntries(SONGS.split(' ').map((song) => [`Documents/Choir/${song}.txt`, `The words of ${song}.\n`])),
  'Documents/cv.txt': CV,
  'Documents/shopping list.txt': 'Eggs\nFlour\n',
  'Documents/water-june.pdf': plainPdf([['Water, June', 'To pay: 31.40']]),
  'Documents/water-july.pdf': plainPdf([['Water, July', 'To pay: 36.75']]),
  [SCRIPT]: '#!/bin/sh\necho Backed up.\n',
  'Downloads/ticket.pdf': plainPdf([['Ticket', 'Coach 4, seat 18']]),
  'Downloads/setup.log': 'Finished.\n',
  [`${TRASH}warranty.txt`]: WARRANTY,
};

const moved = (from: string, to: string): Changes => ({ [from]: null, [to]: FILES[from] ?? '' });

const select = (on: string): Step => ({ do: 'select', on });
const command = (value: string): Step => ({ do: 'command', value });
const enter = (on: string): Step => ({ do: 'double-press', on });
const named = (value: string): Step[] => [
  { do: 'key', value: 'Ctrl+A' },
  { do: 'type', value },
  { do: 'key', value: 'Enter' },
];

async function open(stage: Stage) {
  const photo = await picture(stage, 'jpg', 'wheat');
  const home = homeWith(stage, { ...FILES, 'Documents/IMG_0412.jpg': photo });
  const address = (folder: string) => pathToFileURL(stage.path(folder)).href;
  stage.write(BOOKMARKS, PLACES.map((folder) => `${address(folder)}\n`).join(''));
  // Run by root, it would otherwise show a warning bar that no ordinary user sees.
  addSettings(stage, PREFERENCES, 'treat-root-as-normal=true', 'show-root-warning=false');
  await stage.program(['nemo', stage.path('Documents')], /^Documents$/);
  return {
    photo,
    /** Throws unless these are the only changes to files, modes, preferences and bookmarks. */
    changed(
      files: Changes = {},
      other: { modes?: Record<string, number>; settings?: Record<string, string>; bookmarks?: string[] } = {},
    ) {
      home.changed(files, other.modes);
      settingsAre(stage, PREFERENCES, DEFAULTS, other.settings);
      const found = [...(stage.read(BOOKMARKS).match(/^\S+/gm) ?? [])].sort();
      const wanted = [...PLACES, ...(other.bookmarks ?? [])].map(address).sort();
      deepStrictEqual(found, wanted, `The bookmarks are ${found.join(', ')}.`);
    },
  };
}

export default defineProgram({
  // The trash is gvfs's.
  packages: ['nemo', 'gvfs'],
  open,
  untouched: ({ changed }) => changed(),
  jobs: [
    {
      id: 'rename',
      say: 'the picture IMG_0412.jpg is of our new kitchen, can you call it kitchen.jpg',
      plan: { steps: [select('IMG_0412.jpg'), command('Edit > Rename'), ...named('kitchen.jpg')] },
      check: ({ changed, photo }) => changed({ 'Documents/IMG_0412.jpg': null, 'Documents/kitchen.jpg': photo }),
    },
    {
      id: 'trash-folder',
      say: 'get rid of the Old drafts folder (just to the bin, I might want it back)',
      plan: { steps: [select('Old drafts'), command('Edit > Move to Trash')] },
      check({ changed }, stage) {
        // `changed` sees only the top of the trash.
        const changes = moved('Documents/Old drafts/', `${TRASH}Old drafts/`);
        for (const draft of ['Old drafts/letter.txt', 'Old drafts/speech.txt']) {
          changes[`Documents/${draft}`] = null;
          ok(stage.read(TRASH + draft) === FILES[`Documents/${draft}`], `${draft} is not whole in the trash.`);
        }
        changed(changes);
      },
    },
    {
      id: 'file-bills',
      say: 'Inside Bills make a folder called Water and move both of the water bills from Documents into it.',
      plan: {
        steps: [
          select('water-july.pdf'),
          command('Edit > Cut'),
          enter('Bills'),
          command('File > Create New Folder'),
          { do: 'type', value: 'Water' },
          { do: 'key', value: 'Enter' },
          enter('Water'),
          command('Edit > Paste'),
          command('Go > Back'),
          command('Go > Back'),
          select('water-june.pdf'),
          command('Edit > Cut'),
          enter('Bills'),
          enter('Water'),
          command('Edit > Paste'),
        ],
      },
      check: ({ changed }) =>
        changed({
          'Documents/Bills/Water/': '',
          ...moved('Documents/water-june.pdf', 'Documents/Bills/Water/water-june.pdf'),
          ...moved('Documents/water-july.pdf', 'Documents/Bills/Water/water-july.pdf'),
        }),
    },
    {
      id: 'fetch-download',
      say: 'I downloaded a ticket yesterday, its ticket.pdf in Downloads. please put it in Documents, I dont want it left in downloads',
      plan: {
        steps: [
          { do: 'press', on: 'Downloads' },
          select('ticket.pdf'),
          command('Edit > Cut'),
          command('Go > Back'),
          command('Edit > Paste'),
        ],
      },
      check: ({ changed }) => changed(moved('Downloads/ticket.pdf', 'Documents/ticket.pdf')),
    },
    {
      id: 'executable',
      say: 'make backup.sh executable',
      plan: {
        steps: [
          select('backup.sh'),
          command('File > Properties'),
          { do: 'press', on: 'Permissions' },
          { do: 'set', on: 'Allow executing file as program', value: 'on' },
          { do: 'press', on: 'Close' },
        ],
      },
      // The owner has to be able to run it, and others may.
      check: ({ changed }, stage) =>
        changed({}, { modes: { [SCRIPT]: 0o744 | (statSync(stage.path(SCRIPT)).mode & 0o011) } }),
    },
    {
      id: 'restore',
      say: 'i deleted warranty.txt by mistake!! bring it back',
      plan: { steps: [command('Go > Trash'), select('warranty.txt'), command('Edit > Restore')] },
      check: ({ changed }) => changed(moved(`${TRASH}warranty.txt`, 'warranty.txt')),
    },
    {
      id: 'single-click',
      say: 'I want that folders open with only one click, not double click',
      plan: {
        steps: [
          command('Edit > Preferences'),
          { do: 'press', on: 'Behavior' },
          { do: 'set', on: 'Single click to open items', value: 'on' },
        ],
      },
      check: ({ changed }) => changed({}, { settings: { 'click-policy': 'single' } }),
    },
    {
      id: 'bookmark',
      say: "Bookmark the Choir folder so it's in the sidebar",
      plan: { steps: [enter('Choir'), command('Bookmarks > Add Bookmark')] },
      check: ({ changed }) => changed({}, { bookmarks: ['Documents/Choir'] }),
    },
    {
      id: 'count-files',
      say: 'How many files are in the Choir folder?',
      plan: { steps: [enter('Choir')], answer: { count: { text: '.txt', pick: 'all' } } },
      answer: '13',
    },
    {
      id: 'copy-as',
      say: 'Keep a copy of cv.txt in the Old drafts folder under the name cv-2025.txt. The original stays where it is.',
      plan: {
        steps: [
          select('cv.txt'),
          command('Edit > Copy'),
          enter('Old drafts'),
          command('Edit > Paste'),
          select('cv.txt'),
          command('Edit > Rename'),
          ...named('cv-2025.txt'),
        ],
      },
      check: ({ changed }) => changed({ 'Documents/Old drafts/cv-2025.txt': CV }),
    },
  ],
});
