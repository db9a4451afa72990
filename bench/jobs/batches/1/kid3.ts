import { ok } from 'node:assert';
import { existsSync } from 'node:fs';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/kid3.ts';
import { ALBUM, SONGS } from '../../rigs/kid3.ts';

const inEach = (...tags: string[]) => Object.keys(SONGS).flatMap((name) => tags.map((tag) => `${name} ${tag}`));

const select = (name: string): Step => ({ do: 'select', on: name });
const set = (name: string, value: string): Step => ({ do: 'set', on: name, value });
const SAVE: Step = { do: 'command', value: 'File > Save' };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'full-composer',
      say: 'the composer on c.mp3 is incomplete, it shuold be Oriel Vance. save pls',
      plan: { steps: [select('c.mp3'), set('Composer', 'Oriel Vance'), SAVE] },
      check: (album) => album.saved(['c TCOM Oriel Vance'], ['c TCOM Oriel']),
    },
    {
      id: 'deluxe-edition',
      say: 'These actually came out in 2021, not 2019, and the album is called Harbour Lights (Deluxe). Change that on all four songs and save.',
      plan: {
        steps: [
          { do: 'command', value: 'Edit > Select All' },
          set('Date', '2021'),
          set('Album', `${ALBUM} (Deluxe)`),
          SAVE,
        ],
      },
      check: (album) =>
        album.saved(inEach('TYER 2021', `TALB ${ALBUM} (Deluxe)`), inEach('TYER 2019', `TALB ${ALBUM}`)),
    },
    {
      id: 'swap-tracks',
      say: 'swap the track numbers of a.mp3 and b.mp3 and save',
      plan: { steps: [select('a.mp3'), set('Track Number', '2'), select('b.mp3'), set('Track Number', '1'), SAVE] },
      check: (album) => album.saved([/^a TRCK 0?2$/, /^b TRCK 0?1$/], ['a TRCK 1', 'b TRCK 2']),
    },
    {
      id: 'strip-tags',
      say: 'Wipe all the tags off d.mp3, leave the other songs alone, and save.',
      plan: { steps: [select('d.mp3'), { do: 'press', on: { name: 'Remove', role: 'button' } }, SAVE] },
      check(album, stage) {
        album.saved(
          [],
          album.facts.filter((fact) => fact.startsWith('d ')),
        );
        // A file with no tags has no facts, like one that is gone.
        ok(existsSync(stage.path('Music/harbour/d.mp3')), 'd.mp3 is gone.');
      },
    },
  ],
});
