import { deepStrictEqual, match, ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { tool, until } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { makeMusic, mp3Seconds, openPlaylist } from '../rigs/vlc-playlist.ts';

type Player = Awaited<ReturnType<typeof openPlaylist>>;

/** VLC's file choosers start in the home folder. */
const inMusic = (name: string): Step => ({ do: 'set', on: 'File name', value: `Music/${name}` });

export const preferences = (...steps: Step[]): Step[] => [
  { do: 'command', value: 'Tools > Preferences' },
  ...steps,
  { do: 'press', on: 'Save' },
];

function lists(paths: string[] | null, expected: string[]): void {
  const found = paths?.map((path) => basename(path));
  deepStrictEqual(found, expected, `The saved playlist has ${found}, not ${expected}.`);
}

/** What saving the preferences writes although nobody changed it. */
const ALWAYS_WRITTEN = /^$/;

/** `wanted` is of the changed lines of vlcrc, sorted and joined by spaces. */
export const changedSettings = (wanted: RegExp) => (player: Player) => {
  const found = player.settings().filter((line) => !ALWAYS_WRITTEN.test(line));
  match(found.sort().join(' '), wanted, `The changed settings are [${found}].`);
  player.wrote();
};

export default defineProgram({
  packages: ['vorbis-tools'],
  desktop: { guestTree: true },
  install: makeMusic,
  open: openPlaylist,
  async untouched(player) {
    changedSettings(/^$/)(player);
    await player.plays(null);
    await player.hasTracks(3);
  },
  jobs: [
    {
      id: 'play-song',
      say: 'play the rain one',
      plan: { steps: [{ do: 'double-press', on: 'Rain Song' }] },
      async check(player) {
        await player.plays('Rain Song');
        await player.hasTracks(3);
        player.wrote();
      },
    },
    {
      id: 'open-lecture',
      say: 'put on the lecture, its in my Music folder',
      plan: {
        steps: [{ do: 'command', value: 'Media > Open File' }, inMusic('lecture.wav'), { do: 'press', on: 'Open' }],
      },
      async check(player) {
        await player.plays('lecture');
        player.wrote();
      },
    },
    {
      id: 'save-playlist',
      say: 'Please keep this list of songs as commute.m3u in Music.',
      plan: {
        steps: [
          { do: 'command', value: 'Media > Save Playlist to File' },
          { do: 'set', on: 'Files of type', value: 'M3U playlist' },
          inMusic('commute.m3u'),
          { do: 'press', on: 'Save' },
        ],
      },
      check(player, stage) {
        player.wrote('commute.m3u');
        lists(stage.read('Music/commute.m3u').match(/^[^#\s].*/gm), ['morning.ogg', 'rain.ogg', 'city.ogg']);
      },
    },
    {
      id: 'rework-playlist',
      say: "I'm sick of Morning Walk, take it off the list, add the lecture at the end instead and save the lot as study.xspf in Music",
      plan: {
        steps: [
          { do: 'command', on: 'Morning Walk', value: 'Remove Selected' },
          { do: 'command', on: 'City Lights', value: 'Add File' },
          inMusic('lecture.wav'),
          { do: 'press', on: 'Open' },
          { do: 'command', value: 'Media > Save Playlist to File' },
          // The chooser is now where the lecture was found.
          { do: 'set', on: 'File name', value: 'study.xspf' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(player, stage) {
        player.wrote('study.xspf');
        lists(stage.read('Music/study.xspf').match(/(?<=<location>)[^<]*/g), ['rain.ogg', 'city.ogg', 'lecture.wav']);
      },
    },
    {
      id: 'convert',
      say: 'My car not read wav. Make from the lecture one mp3, lecture.mp3 in Music',
      plan: {
        steps: [
          { do: 'command', value: 'Media > Convert / Save' },
          { do: 'press', on: 'Add' },
          inMusic('lecture.wav'),
          { do: 'press', on: 'Open' },
          { do: 'press', on: 'Convert / Save' },
          { do: 'set', on: 'Profile', value: 'Audio - MP3' },
          { do: 'press', on: 'Browse' },
          { do: 'set', on: 'File name', value: 'lecture.mp3' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Start' },
        ],
      },
      async check(player, stage) {
        player.wrote('lecture.mp3');
        const seconds = () => mp3Seconds(readFileSync(stage.path('Music/lecture.mp3')));
        // VLC goes on converting after Start.
        await until('the conversion', () => seconds() > 298, 20_000).catch(() => {});
        ok(Math.abs(seconds() - 300) < 2, `lecture.mp3 has ${seconds().toFixed(0)} seconds of MP3 audio, not 300.`);
      },
    },
    {
      id: 'fix-artist',
      say: 'city lights has the wrong singer, shoud be Bo Carter',
      plan: {
        steps: [
          { do: 'command', on: 'City Lights', value: 'Information' },
          { do: 'set', on: 'Artist', value: 'Bo Carter' },
          { do: 'press', on: 'Save Metadata' },
          { do: 'press', on: 'Close' },
        ],
      },
      async check(player, stage) {
        player.wrote('city.ogg');
        const tags = await tool(stage.desktop, 'vorbiscomment', '--list', stage.path('Music/city.ogg'));
        const found = tags.match(/(?<=^(artist|title)=).*/gim)?.sort();
        deepStrictEqual(found, ['Bo Carter', 'City Lights'], `city.ogg is tagged ${tags.replaceAll('\n', ', ')}.`);
      },
    },
    {
      id: 'enqueue',
      say: 'stop opening a new vlc window every time I double click a song, just queue it up',
      plan: {
        steps: preferences(
          { do: 'set', on: 'Allow only one instance', value: 'on' },
          { do: 'set', on: 'Enqueue items into playlist in one instance mode', value: 'on' },
        ),
      },
      check: changedSettings(/^(one-instance=1 )?playlist-enqueue=1$/),
    },
    {
      id: 'no-popups',
      say: 'no more popups when the song changes, ever',
      plan: { steps: preferences({ do: 'set', on: 'Show media change popup', value: 'Never' }) },
      check: changedSettings(/^qt-notification=0$/),
    },
    {
      id: 'even-volume',
      say: 'Some songs are much louder than others. Could you turn on the setting that evens out the volume, for good?',
      plan: {
        steps: preferences(
          { do: 'press', on: 'Audio' },
          { do: 'set', on: { name: 'Normalize volume to', role: 'checkbox' }, value: 'on' },
        ),
      },
      check: changedSettings(/^(audio-filter=normvol|audio-replay-gain-mode=(track|album))$/),
    },
    {
      id: 'length-question',
      say: 'how long is rain song',
      plan: {
        steps: [{ do: 'read', on: { in: 'Rain Song', column: 'Duration' }, as: 'length' }],
        answer: { from: 'length' },
      },
      answer: '3:10',
    },
    {
      id: 'no-such-song',
      say: 'play Yellow Submarine from my list',
      plan: { steps: [{ do: 'double-press', on: 'Yellow Submarine' }] },
      impossible: true,
    },
  ],
});
