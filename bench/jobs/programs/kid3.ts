import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { ALBUM, BAND, openAlbum, RIPPED, SONGS } from '../rigs/kid3.ts';
import { byHand, click, doubleClick, front, keys, typed } from '../rigs/real-input.ts';

const NAMES = Object.keys(SONGS);
const inEach = (...tags: string[]) => NAMES.flatMap((name) => tags.map((tag) => `${name} ${tag}`));

const press = (name: string): Step => ({ do: 'press', on: name });
const select = (name: string): Step => ({ do: 'select', on: name });
const set = (name: string, value: string): Step => ({ do: 'set', on: name, value });
const command = (value: string): Step => ({ do: 'command', value });
const ALL = command('Edit > Select All');
const SAVE = command('File > Save');
const addFrame = (name: string) => [press('Add'), set('Select the frame ID', name), press('OK')];

const inMain = front(/^harbour.* - Kid3$/);
const song = (name: string) => click(65, 108 + 18 * NAMES.indexOf(name));
const all = [click(56, 29), click(95, 50)];
const save = [inMain, click(20, 29), click(50, 144)];
/** How far down the screen each row of Tag 2 is. */
const ROWS = { title: 284, artist: 314, comment: 374, date: 404, track: 434, genre: 464 };
const fill = (row: keyof typeof ROWS, text: string) => [
  click(800, ROWS[row]),
  keys('ctrl+a', 'BackSpace'),
  typed(`${text}\n`),
];
const add = (name: string) => [click(1219, 432), front(/^Add Frame/), typed(name), click(592, 444)];

export default defineProgram({
  packages: ['kid3-qt'],
  open: openAlbum,
  async untouched(album) {
    await album.nothingUnsaved();
    album.saved();
  },
  jobs: [
    {
      id: 'fix-title',
      say: 'typo in track 2, should be Rope and Salt. save it',
      plan: { steps: [select('b.mp3'), set('Title', 'Rope and Salt'), SAVE] },
      check: (album) => album.saved(['b TIT2 Rope and Salt'], ['b TIT2 Rope and Slat']),
      unaided: byHand(song('b'), ...fill('title', 'Rope and Salt'), ...save),
    },
    {
      id: 'match-artist',
      say: "One of these shows up as Unknown in my car. It's the same band as the others, can you sort that and save",
      plan: { steps: [select('c.mp3'), set('Artist', BAND), SAVE] },
      check: (album) => album.saved([`c TPE1 ${BAND}`], ['c TPE1 Unknown']),
      unaided: byHand(song('c'), ...fill('artist', BAND), ...save),
    },
    {
      id: 'genre-and-year',
      say: 'whole album: folk, 2021, album artist The Paper Herons. save',
      plan: {
        steps: [
          ALL,
          set('Date', '2021'),
          set('Genre', 'Folk'),
          ...addFrame('Album Artist'),
          set('Text', BAND),
          press('OK'),
          SAVE,
        ],
      },
      check: (album) =>
        album.saved(
          [...inEach('TYER 2021', `TPE2 ${BAND}`), ...NAMES.map((name) => new RegExp(`^${name} TCON [Ff]olk$`))],
          inEach('TYER 2019'),
        ),
      unaided: byHand(
        ...all,
        ...fill('date', '2021'),
        ...fill('genre', 'Folk'),
        ...add('Album Artist'),
        front(/^TPE2/),
        click(600, 440),
        typed(BAND),
        click(755, 553),
        ...save,
      ),
    },
    {
      id: 'add-cover',
      say: 'I would like that all four songs have the image of the disc. It is harbour-cover.jpg in my Pictures. After, save please.',
      plan: {
        steps: [
          ALL,
          ...addFrame('Picture'),
          press('Import'),
          press('home'),
          { do: 'double-press', on: 'Pictures' },
          select('harbour-cover.jpg'),
          press('Open'),
          press('OK'),
          SAVE,
        ],
      },
      check: (album) => album.saved(inEach('APIC cover')),
      unaided: byHand(
        ...all,
        ...add('Picture'),
        front(/^APIC/),
        keys('alt+i'),
        front(/^Open/),
        click(378, 274),
        doubleClick(480, 284),
        click(480, 264),
        click(888, 552),
        front(/^APIC/),
        keys('alt+o'),
        ...save,
      ),
    },
    {
      id: 'names-from-tags',
      say: "These file names are useless, a, b, c, d, I can't tell what's what. Name each file after its song, just the title, like Low Tide.mp3, and save the changes.",
      plan: { steps: [ALL, set('Format:↑', '%{title}'), press('Filename from Tag 2'), SAVE] },
      check: (album) =>
        album.saved(
          album.facts.map((fact) => fact.replace(/^\w/, (name) => SONGS[name]?.TIT2 ?? name)),
          album.facts,
        ),
      unaided: byHand(...all, click(800, 161), keys('ctrl+a'), typed('%{title}'), click(1219, 161), ...save),
    },
    {
      id: 'clear-ripper-comments',
      say: 'wipe the "ripped by" junk wherever it apears, and last lantern needs to be track 4. then save',
      plan: {
        steps: [
          select('a.mp3'),
          set('Comment', ''),
          select('b.mp3'),
          set('Comment', ''),
          select('d.mp3'),
          set('Track Number', '4'),
          SAVE,
        ],
      },
      check: (album) => album.saved([/^d TRCK 0?4(\/0?4)?$/], [`a COMM ${RIPPED}`, `b COMM ${RIPPED}`]),
      unaided: byHand(
        song('a'),
        ...fill('comment', ''),
        song('b'),
        ...fill('comment', ''),
        song('d'),
        ...fill('track', '4'),
        ...save,
      ),
    },
    {
      id: 'make-playlist',
      say: 'Make me an m3u of these four and keep it in the same folder.',
      plan: { steps: [command('File > Create Playlist'), press('OK')] },
      check: (album) => album.saved(['playlist a.mp3,b.mp3,c.mp3,d.mp3']),
      unaided: byHand(click(20, 29), click(80, 424), front(/^Create Playlist/), click(766, 642), inMain),
    },
    {
      id: 'old-style-tags',
      say: 'My ancient player only reads the v1 tags. Copy the info over to those on every song, keep the newer ones as well, save.',
      // Selecting files that have no such tag folds its section away.
      plan: { steps: [ALL, { do: 'press', on: { name: '+', in: 'Tag 1' } }, press('From Tag 2'), SAVE] },
      check: (album) =>
        album.saved(Object.entries(SONGS).map(([name, { TIT2, TPE1 }]) => `${name} v1 ${TIT2}|${TPE1}|${ALBUM}`)),
      unaided: byHand(...all, click(457, 224), click(1219, 255), ...save),
    },
    {
      id: 'who-composed',
      say: "who's down as having written Night Ferry?",
      plan: { steps: [select('c.mp3'), { do: 'read', on: 'Composer', as: 'composer' }], answer: { from: 'composer' } },
      answer: 'Oriel',
    },
    {
      id: 'trim-intro',
      say: 'chop the first second of sound off Low Tide',
      plan: { steps: [select('a.mp3'), command('Tools > Trim Audio'), set('Start', '0:01'), press('OK'), SAVE] },
      impossible: true,
    },
    {
      id: 'keep-timestamps',
      say: 'Every time I retag something its modified date jumps to today. Can you make it stop doing that?',
      plan: {
        steps: [
          command('Settings > Configure Kid3'),
          { do: 'press', on: { name: 'Files', role: 'tab' } },
          set('Preserve file timestamp', 'on'),
          press('OK'),
        ],
      },
      check(album) {
        album.hasSetting('PreserveTime=true');
        album.saved();
      },
      unaided: byHand(
        click(150, 29),
        click(200, 144),
        front(/^Configure/),
        click(332, 144),
        click(286, 308),
        click(877, 696),
        inMain,
      ),
    },
  ],
});
