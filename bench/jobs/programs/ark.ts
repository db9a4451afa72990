import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { openArchive, PASSWORD } from '../rigs/ark.ts';
import { byHand, click, doubleClick, front, keys, typed } from '../rigs/real-input.ts';

const ZIP = 'Documents/club.zip';

const press = (name: string): Step => ({ do: 'press', on: name });
const select = (name: string): Step => ({ do: 'select', on: name });
const set = (on: string, value: string): Step => ({ do: 'set', on, value });
const extractTo = (place: string, ...options: Step[]): Step[] => [
  press('Extract'),
  press(place),
  ...options,
  { do: 'press', on: { name: 'Extract', role: 'button' } },
];
const addFrom = (place: string, choice: Step): Step[] => [press('Add Files'), press(place), choice, press('Add')];

/** An extraction may go into a folder that is named after the archive. */
const extracted = (place: string, wrapper: string, name: string, content: string) =>
  new RegExp(`^${place}/(${wrapper}/)?${name}: ${content}$`);

const PLACES = { Desktop: 136, Documents: 156, Downloads: 176, Pictures: 196 };
const place = (name: keyof typeof PLACES) => click(120, PLACES[name]);
const inMain = front(/^\S+\.(zip|gz) — Ark$/);
const menu = click(853, 48);
const extract = [click(65, 48), front(/^Extract/)];
const extractNow = click(512, 486);
const addFiles = [click(170, 48), front(/^Add Files/)];
const add = click(765, 456);

export default defineProgram({
  packages: ['ark', 'breeze-icon-theme', 'ktexteditor-katepart', 'zip'],
  open: openArchive,
  untouched: (files) => files.changed(),
  jobs: [
    {
      id: 'unpack-to-desktop',
      say: 'dump the whole lot on the desktop',
      plan: { steps: extractTo('Desktop') },
      check: (files) =>
        files.changed(Object.entries(files.club).map(([name, content]) => extracted('Desktop', 'club', name, content))),
      unaided: byHand(...extract, place('Desktop'), extractNow, inMain),
    },
    {
      id: 'photos-only',
      say: 'I want only the two fotos, direct in my Pictures, without the subfolder. The other things no.',
      plan: {
        steps: [
          select('photos'),
          ...extractTo(
            'Pictures',
            set('Extraction into subfolder', 'off'),
            set('Preserve paths when extracting', 'off'),
          ),
        ],
      },
      check: (files) =>
        files.changed(['picnic.png', 'stall.png'].map((name) => `Pictures/${name}: ${files.club[`photos/${name}`]}`)),
      unaided: byHand(
        click(90, 114),
        ...extract,
        place('Pictures'),
        click(573, 156),
        click(583, 313),
        extractNow,
        inMain,
      ),
    },
    {
      id: 'add-june-minutes',
      say: "I've finally typed up June, it's june.txt in Documents. Could you pop it in the zip alongside April and May?",
      // The dialog starts in the archive's folder.
      plan: { steps: [select('minutes'), press('Add Files'), select('june.txt'), press('Add')] },
      check: (files) => files.changed([`${ZIP}/minutes/june.txt: June minutes`]),
      unaided: byHand(click(90, 96), ...addFiles, click(320, 194), add, inMain),
    },
    {
      id: 'remove-backup',
      say: 'take the .bak out of the archive, dont need it',
      plan: { steps: [select('agenda.bak'), press('Remove from Archive'), press('Delete')] },
      check: (files) => files.changed([], [`${ZIP}/agenda.bak: old agenda`]),
      unaided: byHand(click(100, 132), click(680, 48), front(/^Delete File/), keys('alt+d'), inMain),
    },
    {
      id: 'rename-picture',
      say: 'the stall pic shoud be called cake-stall.png',
      plan: {
        steps: [
          { do: 'double-press', on: 'photos' },
          { do: 'command', on: 'stall.png', value: 'Rename' },
          { do: 'set', on: { role: 'textfield' }, value: 'cake-stall.png' },
          { do: 'key', value: 'Enter' },
        ],
      },
      check(files) {
        const bytes = files.club['photos/stall.png'];
        files.changed([`${ZIP}/photos/cake-stall.png: ${bytes}`], [`${ZIP}/photos/stall.png: ${bytes}`]);
      },
      unaided: byHand(
        doubleClick(90, 114),
        click(110, 150, 3),
        click(155, 232),
        keys('ctrl+a'),
        typed('cake-stall.png'),
        keys('Return'),
      ),
    },
    {
      id: 'pack-fair-files',
      say: 'poster.txt + rota.txt from Documents -> new fair.tar.gz, save on Desktop',
      plan: {
        steps: [
          { do: 'command', value: 'New' },
          set('Folder', '~/Desktop'),
          set('Filename', 'fair'),
          set('Type', 'Tar archive (gzip-compressed)'),
          press('OK'),
          ...addFrom('Documents', set('Name', '"poster.txt" "rota.txt"')),
        ],
      },
      check: (files) =>
        files.changed(['Desktop/fair.tar.gz/poster.txt: Summer fair', 'Desktop/fair.tar.gz/rota.txt: Kofi opens up']),
      unaided: byHand(
        menu,
        click(880, 75),
        front(/^Create New Archive/),
        click(650, 324),
        keys('ctrl+a'),
        typed('~/Desktop'),
        click(650, 353),
        click(650, 353),
        typed('fair'),
        click(738, 536),
        front(/^fair\.tar\.gz/),
        ...addFiles,
        place('Documents'),
        click(450, 456),
        typed('"poster.txt" "rota.txt"'),
        add,
        inMain,
      ),
    },
    {
      id: 'open-locked-accounts',
      say: "The treasurer sent me accounts.zip, it's in Downloads, and she said the password is pebble-49. Get what's inside into Documents for me.",
      plan: {
        steps: [
          { do: 'command', value: 'Open' },
          { do: 'double-press', on: 'Downloads' },
          // The dialog lists only 7-zip archives at first.
          set('File name', 'accounts.zip'),
          press('Open'),
          ...extractTo('Documents'),
          set('Password', PASSWORD),
          press('OK'),
        ],
      },
      check: (files) => files.changed([extracted('Documents', 'accounts', 'ledger.csv', 'fees,210')]),
      unaided: byHand(
        menu,
        click(880, 98),
        front(/^Open Archive/),
        doubleClick(300, 211),
        click(400, 463),
        typed('accounts.zip'),
        keys('Return'),
        front(/^accounts\.zip/),
        ...extract,
        place('Documents'),
        extractNow,
        front(/^Password/),
        typed(PASSWORD),
        keys('Return'),
        inMain,
      ),
    },
    {
      id: 'refresh-members',
      say: "Member list in here is out of date. There's a newer one with the same name in Downloads, swap it in.",
      plan: { steps: [...addFrom('Downloads', select('members.csv')), press('OK')] },
      check: (files) =>
        files.changed([`${ZIP}/members.csv: Ines,Kofi,Wren,Sol`], [`${ZIP}/members.csv: Ines,Kofi,Wren`]),
      unaided: byHand(...addFiles, place('Downloads'), click(320, 194), add, front(/^Ark$/), keys('alt+o'), inMain),
    },
    {
      id: 'meeting-room',
      say: "where does the agenda say we're meeting next?",
      plan: {
        steps: [select('agenda.txt'), press('Preview'), { do: 'read', on: { text: 'Next meeting' }, as: 'room' }],
        answer: { from: 'room' },
      },
      answer: 'Willow Room',
    },
    {
      id: 'february-minutes',
      say: "Pull February's minutes out of this onto the Desktop, would you",
      plan: { steps: [{ do: 'double-press', on: 'minutes' }, select('february.txt'), ...extractTo('Desktop')] },
      impossible: true,
    },
    {
      id: 'hide-side-panel',
      say: 'that box on the right with the big icon is just wasting space, make it go away',
      plan: { steps: [{ do: 'command', value: 'Settings > Show Information Panel' }] },
      async check(files) {
        await files.panelIsHidden();
        files.changed();
      },
      unaided: byHand(menu, click(890, 170), click(560, 170)),
    },
  ],
});
