import { ok } from 'node:assert';
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { homeWith, picture, TRASH } from '../../rigs/home-files.ts';
import { hasKdeSetting, kdeSetting } from '../../rigs/kde-files.ts';
import { plainPdf } from '../../rigs/plain-pdf.ts';

const BUDGET = 'item,cost\nrent,950\nfood,310\n';
const LETTER = 'Dear Mr Ashby,\nThe boiler is leaking again.\n';
const DRAFT = 'Chapter one, first try.\n';
const SCRIPT = 'Downloads/setup.sh';
const SETTINGS = 'libfm/libfm.conf';

const goTo = (folder: string): Step[] => [
  { do: 'set', on: { role: 'textfield' }, value: `~/${folder}` },
  { do: 'key', value: 'Enter' },
];
const named = (name: string): Step[] => [
  { do: 'set', on: { role: 'textfield' }, value: name },
  { do: 'press', on: 'OK' },
];
const newFolder = (name: string): Step[] => [{ do: 'command', value: 'File > Create New > Folder' }, ...named(name)];
const onFile = (name: string, command: string): Step[] => [
  { do: 'select', on: name },
  { do: 'command', value: command },
];
const PASTE: Step = { do: 'command', value: 'Edit > Paste' };

const bookmarks = (stage: Stage) =>
  ['.config/gtk-3.0/bookmarks', '.gtk-bookmarks']
    .filter((name) => existsSync(stage.path(name)))
    .flatMap((name) => stage.read(name).match(/^\S+/gm) ?? []);

export default defineProgram({
  // The trash is gvfs's.
  packages: ['pcmanfm', 'gvfs'],
  async open(stage) {
    const [first, second] = [await picture(stage, 'jpg', 'teal'), await picture(stage, 'jpg', 'coral')];
    const home = homeWith(stage, {
      'Documents/budget.csv': BUDGET,
      'Documents/letter.txt': LETTER,
      'Documents/notes.txt': 'Bins go out on Tuesday.\n',
      'Documents/old draft.txt': DRAFT,
      'Documents/Recipes/soup.txt': 'Leeks, potatoes, stock.\n',
      'Documents/Work/report.txt': 'The quarter went well.\n',
      'Downloads/IMG_2041.jpg': first,
      'Downloads/IMG_2042.jpg': second,
      'Downloads/ticket.pdf': plainPdf([['Ticket', 'Seat 14C']]),
      [SCRIPT]: '#!/bin/sh\necho Ready\n',
      'Pictures/': '',
    });
    await stage.program(['pcmanfm', stage.path('Documents')], /^Documents$/);
    return { ...home, first, second };
  },
  untouched(home, stage) {
    home.changed();
    ok(bookmarks(stage).length === 0, `The bookmarks are [${bookmarks(stage)}].`);
    ok(kdeSetting(stage, SETTINGS, 'config', 'single_click') !== '1', 'A single click opens files.');
  },
  jobs: [
    {
      id: 'new-folder',
      say: 'new folder here called Taxes 2026',
      plan: { steps: newFolder('Taxes 2026') },
      check: (home) => home.changed({ 'Documents/Taxes 2026/': '' }),
    },
    {
      id: 'rename',
      say: 'letter.txt should really be called landlord letter.txt, can you change that',
      plan: { steps: [...onFile('letter.txt', 'Edit > Rename'), ...named('landlord letter.txt')] },
      check: (home) => home.changed({ 'Documents/letter.txt': null, 'Documents/landlord letter.txt': LETTER }),
    },
    {
      id: 'trash',
      say: 'bin the old draft',
      plan: { steps: [...onFile('old draft.txt', 'Edit > Move to Trash'), { do: 'press', on: 'Yes' }] },
      check: (home) => home.changed({ 'Documents/old draft.txt': null, [`${TRASH}old draft.txt`]: DRAFT }),
    },
    {
      id: 'move-photos',
      say: "The two photos that I downloaded are still sitting in Downloads, and I'd like them moved over to Pictures please. Leave the other stuff where it is.",
      plan: {
        steps: ['IMG_2041.jpg', 'IMG_2042.jpg'].flatMap((name) => [
          ...goTo('Downloads'),
          ...onFile(name, 'Edit > Cut'),
          ...goTo('Pictures'),
          PASTE,
        ]),
      },
      check: (home) =>
        home.changed({
          'Downloads/IMG_2041.jpg': null,
          'Downloads/IMG_2042.jpg': null,
          'Pictures/IMG_2041.jpg': home.first,
          'Pictures/IMG_2042.jpg': home.second,
        }),
    },
    {
      id: 'copy-to-new-folder',
      say: 'Make a Backup folder inside Documents and put a copy of budget.csv in it',
      plan: {
        steps: [
          ...newFolder('Backup'),
          ...onFile('budget.csv', 'Edit > Copy'),
          { do: 'double-press', on: 'Backup' },
          PASTE,
        ],
      },
      check: (home) => home.changed({ 'Documents/Backup/': '', 'Documents/Backup/budget.csv': BUDGET }),
    },
    {
      id: 'bookmark',
      say: 'add the Recipes folder to my bookmarks',
      plan: {
        steps: [
          { do: 'double-press', on: 'Recipes' },
          { do: 'command', value: 'Bookmarks > Add to Bookmarks' },
          { do: 'press', on: 'OK' },
        ],
      },
      check(home, stage) {
        const found = [...new Set(bookmarks(stage))].join();
        ok(found === pathToFileURL(stage.path('Documents/Recipes')).href, `The bookmarks are [${found}].`);
        home.changed();
      },
    },
    {
      id: 'single-click',
      say: 'I want open files with only one click, not two click',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Preferences' },
          { do: 'set', on: 'Open files with single click', value: 'on' },
          { do: 'press', on: 'Close' },
        ],
      },
      check(home, stage) {
        hasKdeSetting(stage, SETTINGS, 'config', 'single_click', '1');
        for (const key of ['use_trash', 'confirm_del']) hasKdeSetting(stage, SETTINGS, 'config', key, '1');
        home.changed();
      },
    },
    {
      id: 'make-executable',
      say: 'Let anyone execute setup.sh in Downloads',
      plan: {
        steps: [
          ...goTo('Downloads'),
          ...onFile('setup.sh', 'Edit > Properties'),
          { do: 'press', on: { role: 'tab', name: 'Permissions' } },
          { do: 'set', on: 'Execute', value: 'Anyone' },
          { do: 'press', on: 'OK' },
        ],
      },
      check: (home) => home.changed({}, { [SCRIPT]: 0o755 }),
    },
    {
      id: 'empty-file',
      say: 'creat an empty file named ideas.txt in the Work folder',
      plan: {
        steps: [
          { do: 'double-press', on: 'Work' },
          { do: 'command', value: 'File > Create New > Empty File' },
          ...named('ideas.txt'),
        ],
      },
      check: (home) => home.changed({ 'Documents/Work/ideas.txt': /^$/ }),
    },
    {
      id: 'go-to-downloads',
      say: 'take me to my downloads',
      plan: { steps: goTo('Downloads') },
      async check(home, stage) {
        const titles = (await stage.windows()).map(({ title }) => title);
        ok(titles.includes('Downloads'), `The windows are ${titles.join(', ')}.`);
        home.changed();
      },
    },
  ],
});
