import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import { ADVERT, factsOf, openFieldNotes, SONGS } from '../../rigs/easytag.ts';
import { byHand, click, keys, typed } from '../../rigs/real-input.ts';

const NAMES = Object.keys(SONGS);

const press = (name: string): Step => ({ do: 'press', on: name });
const select = (name: string): Step => ({ do: 'select', on: name });
const set = (name: string, value: string): Step => ({ do: 'set', on: name, value });
const command = (value: string): Step => ({ do: 'command', value });
const ALL = command('Edit > Select All');
const SAVE = command('File > Save Files');
/** Enter with Control copies the field in focus to all of the selected files. */
const TO_ALL: Step = { do: 'key', value: 'Mod+Enter' };

export default defineProgram({
  packages: ['easytag', 'adwaita-icon-theme'],
  open: openFieldNotes,
  untouched(album) {
    album.saved();
    album.settings();
  },
  jobs: [
    {
      id: 'correct-title',
      say: "Track 2's title is misspelt, it should be Copper Kettle. fix it and save",
      plan: { steps: [select('track02.mp3'), set('Title', 'Copper Kettle'), SAVE] },
      check: (album) => album.saved(['track02.mp3 TIT2 Copper Kettle'], ['track02.mp3 TIT2 Coper Ketle']),
    },
    {
      id: 'genre-for-all',
      say: 'Set the genre to Folk on all the files and save them',
      plan: { steps: [ALL, { do: 'type', on: { name: 'Genre', role: 'combobox' }, value: 'Folk' }, TO_ALL, SAVE] },
      // 80 is Folk's number in ID3.
      check: (album) => album.saved(NAMES.map((name) => new RegExp(`^${name} TCON (Folk|80|\\(80\\)(Folk)?)$`))),
      unaided: byHand(
        click(480, 188),
        keys('ctrl+a'),
        click(1080, 474),
        typed('Folk'),
        click(1223, 474),
        click(587, 77),
      ),
    },
    {
      id: 'name-from-tags',
      say: 'Please rename the file of Morning Post from its tags, as track number, dash, title, so that it is "01 - Morning Post.mp3", and save.',
      plan: {
        steps: [
          select('track01.mp3'),
          { do: 'set', on: { role: 'textfield', name: '2/5' }, value: '01 - Morning Post' },
          SAVE,
        ],
      },
      check: (album) => album.saved(factsOf('track01.mp3', '01 - Morning Post.mp3'), factsOf('track01.mp3')),
    },
    {
      id: 'cover-art',
      say: 'add front.jpg from my Pictures folder as the cover art of Morning Post, just that song, and save',
      plan: {
        steps: [
          select('track01.mp3'),
          press('Images'),
          press('Add images to the tag'),
          press('Pictures'),
          select('front.jpg'),
          press('Open'),
          SAVE,
        ],
      },
      check: (album) => album.saved(['track01.mp3 APIC cover']),
    },
    {
      id: 'clear-comments',
      say: 'theres some junk advert in the comment field of these songs, get rid of it on all of them & save',
      plan: { steps: [select('track01.mp3'), ALL, set('Comment', ''), TO_ALL, SAVE] },
      check: (album) =>
        album.saved(
          [],
          NAMES.filter((name) => SONGS[name]?.COMM).map((name) => `${name} COMM ${ADVERT}`),
        ),
    },
    {
      id: 'who-composed',
      say: 'Who is the composer of Winter Orchard?',
      plan: {
        steps: [select('track03.mp3'), { do: 'read', on: { name: 'Composer', role: 'textfield' }, as: 'composer' }],
        answer: { from: 'composer' },
      },
      answer: 'Edith Varley',
    },
    {
      id: 'tag-blank-file',
      say: "track05.mp3 has no tags at all. It's Home by Dusk, the artist is Marlow Finch, album Field Notes, year 2021, track 5. Fill that in and save.",
      plan: {
        steps: [
          select('track05.mp3'),
          set('Title', 'Home by Dusk'),
          set('Artist', 'Marlow Finch'),
          set('Album', 'Field Notes'),
          set('Year', '2021'),
          set('Track #', '5'),
          SAVE,
        ],
      },
      check: (album) =>
        album.saved([
          'track05.mp3 TIT2 Home by Dusk',
          'track05.mp3 TPE1 Marlow Finch',
          'track05.mp3 TALB Field Notes',
          'track05.mp3 TYER 2021',
          /^track05\.mp3 TRCK 0?5$/,
        ]),
    },
    {
      id: 'playlist',
      say: 'make an m3u playlist of all these songs, in the same folder',
      plan: {
        steps: [
          command('Miscellaneous > Generate Playlist'),
          { do: 'press', on: { name: 'Save', in: 'Generate Playlist' } },
          { do: 'press', on: { name: 'Close', in: 'Generate Playlist' } },
        ],
      },
      check: (album) => album.saved([`playlist ${NAMES}`]),
    },
    {
      id: 'write-id3v1',
      say: 'My old car radio can read only ID3v1 tags. Please change the settings so that program writes also these.',
      plan: { steps: [command('Edit > Preferences'), press('ID3 Tags'), set('Write ID3v1 tag', 'on')] },
      check(album) {
        album.settings({ 'id3v1-enabled': 'true' });
        album.saved();
      },
    },
    {
      id: 'delete-demo',
      say: "Delete the file of Slow River (Demo), I don't want it on my disk any more",
      plan: {
        steps: [
          select('track04.mp3'),
          command('File > Delete Files'),
          { do: 'press', on: { name: 'Delete', role: 'button' } },
        ],
      },
      check: (album) => album.saved([], factsOf('track04.mp3')),
    },
  ],
});
