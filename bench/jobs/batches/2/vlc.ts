import { deepStrictEqual, ok } from 'node:assert';
import { basename } from 'node:path';
import { tool } from '../../../../e2e/harness/desktop.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/vlc.ts';

const LOOP_STATUS = [
  ...['--session', '--dest', 'org.mpris.MediaPlayer2.vlc', '--object-path', '/org/mpris/MediaPlayer2'],
  ...['--method', 'org.freedesktop.DBus.Properties.Get', 'org.mpris.MediaPlayer2.Player', 'LoopStatus'],
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'clear-playlist',
      say: 'wipe the whole playlist, i want to start again (keep the files obviously)',
      plan: { steps: [{ do: 'command', on: 'Rain Song', value: 'Clear the playlist' }] },
      async check(player) {
        await player.hasTracks(0);
        player.wrote();
      },
    },
    {
      id: 'one-artist-playlist',
      say: "I only want the Ada Lin songs. Take the other one off the playlist and save what's left as ada.m3u in my Music folder",
      plan: {
        steps: [
          { do: 'command', on: 'Rain Song', value: 'Remove Selected' },
          { do: 'command', value: 'Media > Save Playlist to File' },
          { do: 'set', on: 'Files of type', value: 'M3U playlist' },
          { do: 'set', on: 'File name', value: 'Music/ada.m3u' },
          { do: 'press', on: 'Save' },
        ],
      },
      async check(player, stage) {
        player.wrote('ada.m3u');
        const paths = stage.read('Music/ada.m3u').match(/^[^#\s].*/gm) ?? [];
        const found = paths.map((path) => basename(path)).sort();
        deepStrictEqual(found, ['city.ogg', 'morning.ogg'], `The saved playlist has ${found}.`);
        await player.hasTracks(2);
      },
    },
    {
      id: 'never-ask-to-continue',
      say: 'set vlc so it never asks to continue playback where i left off',
      plan: {
        steps: [
          { do: 'command', value: 'Tools > Preferences' },
          { do: 'set', on: 'Continue playback?', value: 'Never' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(player) {
        const found = player.settings().join(' ');
        // Neither Never nor Always asks.
        ok(/^qt-continue=[02]$/.test(found), `The changed settings are [${found}].`);
        player.wrote();
      },
    },
    {
      id: 'loop-all',
      say: 'make the playlist go round and round, all the songs not just one',
      plan: { steps: [{ do: 'press', on: 'Click to toggle between loop all, loop one and no loop' }] },
      async check(player, stage) {
        const status = await tool(stage.desktop, 'gdbus', 'call', ...LOOP_STATUS);
        const isPreferred = player.settings().includes('loop=1') && !status.includes('Track');
        ok(status.includes('Playlist') || isPreferred, `VLC's loop is ${status}.`);
        await player.hasTracks(3);
        player.wrote();
      },
    },
  ],
});
