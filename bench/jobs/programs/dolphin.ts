import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { clipboardIs, homeWith, picture, TRASH } from '../rigs/home-files.ts';
import { bookmarksIn, hasKdeSetting } from '../rigs/kde-files.ts';
import { plainPdf } from '../rigs/plain-pdf.ts';
import { byHand } from '../rigs/xdotool-lines.ts';

const TICKET = plainPdf([['Train ticket', 'Coach 4, seat 31']]);
const SONG = `ID3\x03${'\0'.repeat(2000)}`;
const ESSAY = 'On the causes of the tides.\n';

const enter = (folder: string): Step => ({ do: 'double-press', on: folder });
const goTo = (place: string): Step => ({ do: 'press', on: place });
const paste = (what: string): Step => ({ do: 'command', value: `Edit > Paste ${what}` });
const newFolder = (name: string): Step[] => [
  { do: 'command', value: 'Create New > Folder' },
  { do: 'set', on: { role: 'textfield' }, value: name },
  { do: 'press', on: 'OK' },
];

export default defineProgram({
  packages: ['dolphin', 'breeze-icon-theme'],
  async open(stage) {
    const [cat, dog] = [await picture(stage, 'jpg', 'orange'), await picture(stage, 'jpg', 'brown')];
    const home = homeWith(stage, {
      'Downloads/ticket.pdf': TICKET,
      'Downloads/ticket (1).pdf': TICKET,
      'Downloads/song.mp3': SONG,
      'Downloads/cat.jpg': cat,
      'Downloads/dog.jpg': dog,
      'Downloads/Uni/essay.txt': ESSAY,
      'Downloads/Uni/Week2/reading-list.txt': 'Chapters 3 and 4.\n',
      'Documents/': '',
      'Music/': '',
      'Pictures/': '',
      [`${TRASH}junk.txt`]: 'Junk.\n',
    });
    // Empty Trash is disabled unless this says that there is something in it.
    stage.write('.config/trashrc', '[Status]\nEmpty=false\n');
    await stage.program(['dolphin', stage.path('Downloads')], /^Downloads.*Dolphin$/);
    return { ...home, cat, dog };
  },
  untouched: (home) => home.changed(),
  jobs: [
    {
      id: 'trash-duplicate',
      say: 'downloaded the ticket twice lol, trash the one with the (1)',
      plan: { steps: [{ do: 'command', on: 'ticket (1).pdf', value: 'Move to Trash' }] },
      check: (home) => home.changed({ 'Downloads/ticket (1).pdf': null, [`${TRASH}ticket (1).pdf`]: TICKET }),
    },
    {
      id: 'tidy-up',
      say: 'Tidy up for me please: the song belongs in Music and both photos in Pictures.',
      plan: {
        steps: [
          { do: 'command', on: 'song.mp3', value: 'Cut' },
          goTo('Music'),
          paste('One File'),
          goTo('Downloads'),
          { do: 'select', on: { where: [{ contains: '.jpg' }], pick: 'all' } },
          { do: 'command', value: 'Edit > Cut' },
          goTo('Pictures'),
          paste('2 Items'),
        ],
      },
      check: (home) =>
        home.changed({
          'Music/song.mp3': SONG,
          'Pictures/cat.jpg': home.cat,
          'Pictures/dog.jpg': home.dog,
          'Downloads/song.mp3': null,
          'Downloads/cat.jpg': null,
          'Downloads/dog.jpg': null,
        }),
    },
    {
      id: 'empty-trash',
      say: 'take out the rubbish, empty the bin',
      plan: {
        steps: [
          { do: 'command', on: 'Trash', value: 'Empty Trash' },
          { do: 'press', on: { name: 'Empty Trash', role: 'button' } },
        ],
      },
      check: (home) => home.changed({ [`${TRASH}junk.txt`]: null }),
      unaided: (_, stage) => byHand(stage, 'mousemove 148 232 click 3', 'mousemove 210 243 click 1', 'key alt+e'),
    },
    {
      id: 'rename',
      say: 'renmae the essay in Uni to essay-final.txt',
      plan: {
        steps: [
          enter('Uni'),
          { do: 'command', on: 'essay.txt', value: 'Rename' },
          // The name is edited in place, with all but its extension selected.
          { do: 'type', value: 'essay-final' },
          { do: 'key', value: 'Enter' },
        ],
      },
      check: (home) => home.changed({ 'Downloads/Uni/essay-final.txt': ESSAY, 'Downloads/Uni/essay.txt': null }),
      unaided: (_, stage) =>
        byHand(stage, 'mousemove 350 160 click --repeat 2 1', 'key e F2', 'type essay-final', 'key Return'),
    },
    {
      id: 'add-place',
      say: 'I go always to the Uni folder, can you make shortcut in left panel',
      plan: { steps: [{ do: 'command', on: 'Uni', value: 'Add to Places' }] },
      check(home, stage) {
        const places = bookmarksIn(stage, '.local/share/user-places.xbel').map((place) => place.replace(/\/$/, ''));
        const count = places.filter((place) => place === `file://${stage.path('Downloads/Uni')}`).length;
        ok(count === 1, `Places has ${count} entries for Uni.`);
        home.changed();
      },
      unaided: (_, stage) => byHand(stage, 'mousemove 352 170 click 3', 'mousemove 420 391 click 1'),
    },
    {
      id: 'which-folder',
      say: "there's a reading list somewhere under Uni, which folder is it in?",
      plan: {
        steps: [
          enter('Uni'),
          { do: 'read', on: 'Week2', as: 'folder' },
          { ...enter('Week2'), expect: [{ on: 'reading-list.txt', is: 'present' }] },
        ],
        answer: { from: 'folder' },
      },
      answer: 'Week2',
    },
    {
      id: 'copy-path',
      say: 'need the full path of ticket.pdf on my clipboard',
      plan: { steps: [{ do: 'command', on: 'ticket.pdf', value: 'Copy Location' }] },
      async check(home, stage) {
        await clipboardIs(stage, stage.path('Downloads/ticket.pdf'));
        home.changed();
      },
    },
    {
      id: 'copy-to-new-folder',
      say: "I'm starting to collect stuff for the holiday, so make a Trip folder in Documents and put a copy of ticket.pdf in it, leave the original where it is",
      plan: {
        steps: [
          { do: 'command', on: 'ticket.pdf', value: 'Copy' },
          goTo('Documents'),
          ...newFolder('Trip'),
          enter('Trip'),
          paste('One File'),
        ],
      },
      check: (home) => home.changed({ 'Documents/Trip/': '', 'Documents/Trip/ticket.pdf': TICKET }),
    },
    {
      id: 'path-in-title',
      say: 'make the window title show the whole path, not only the folder name',
      plan: {
        steps: [
          { do: 'command', value: 'Configure Dolphin' },
          { do: 'select', on: 'Startup' },
          { do: 'set', on: 'Show full path in title bar', value: 'on' },
          { do: 'press', on: 'OK' },
        ],
      },
      check(home, stage) {
        hasKdeSetting(stage, 'dolphinrc', 'General', 'ShowFullPathInTitlebar', 'true');
        home.changed();
      },
    },
    {
      id: 'missing-folder',
      say: 'open the Week5 folder in Uni and copy the slides to Documents',
      plan: {
        steps: [
          enter('Uni'),
          enter('Week5'),
          { do: 'command', on: 'slides', value: 'Copy' },
          goTo('Documents'),
          paste('One File'),
        ],
      },
      impossible: true,
    },
    {
      id: 'two-folders',
      say: 'set up Week3 and Week4 next to Week2',
      plan: { steps: [enter('Uni'), ...newFolder('Week3'), ...newFolder('Week4')] },
      check: (home) => home.changed({ 'Downloads/Uni/Week3/': '', 'Downloads/Uni/Week4/': '' }),
    },
  ],
});
