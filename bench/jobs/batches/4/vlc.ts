import { deepStrictEqual } from 'node:assert';
import { basename } from 'node:path';
import { tool } from '../../../../e2e/harness/desktop.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/vlc.ts';

const PLAYER = ['--session', '--dest', 'org.mpris.MediaPlayer2.vlc', '--object-path', '/org/mpris/MediaPlayer2'];
const GET = ['--method', 'org.freedesktop.DBus.Properties.Get', 'org.mpris.MediaPlayer2.Player'];

async function orderIs({ desktop }: Stage, expected: { Shuffle: string; LoopStatus: string }): Promise<void> {
  const ask = async (name: string) => (await tool(desktop, 'gdbus', 'call', ...PLAYER, ...GET, name)).match(/\w+/)?.[0];
  const found = { Shuffle: await ask('Shuffle'), LoopStatus: await ask('LoopStatus') };
  deepStrictEqual(found, expected, `The order of play is ${JSON.stringify(found)}.`);
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'shuffle',
      say: 'shuffle on pls',
      plan: { steps: [{ do: 'press', on: 'Random' }] },
      async check(player, stage) {
        await orderIs(stage, { Shuffle: 'true', LoopStatus: 'None' });
        await player.hasTracks(3);
        player.wrote();
      },
    },
    {
      id: 'shorter-playlist',
      say: "Take City Lights off the playlist, and save what's left as calm.m3u in my Music folder",
      plan: {
        steps: [
          { do: 'command', on: 'City Lights', value: 'Remove Selected' },
          { do: 'command', value: 'Media > Save Playlist to File' },
          { do: 'set', on: 'Files of type', value: 'M3U playlist' },
          { do: 'set', on: 'File name', value: 'Music/calm.m3u' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(player, stage) {
        player.wrote('calm.m3u');
        const found = stage
          .read('Music/calm.m3u')
          .match(/^[^#\s].*/gm)
          ?.map((path) => basename(path));
        deepStrictEqual(found, ['morning.ogg', 'rain.ogg'], `The saved playlist has ${found}.`);
      },
    },
    {
      id: 'no-history',
      say: 'I want that VLC not remembers the files I played recently. Switch this off in the preferences',
      plan: {
        steps: [
          { do: 'command', value: 'Tools > Preferences' },
          { do: 'set', on: 'Save recently played items', value: 'off' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(player) {
        deepStrictEqual(player.settings(), ['qt-recentplay=0'], `The changed settings are [${player.settings()}].`);
        player.wrote();
      },
    },
    {
      id: 'repeat-one',
      say: 'Play Morning Walk and have it repeat over and over, just that one song',
      plan: {
        steps: [
          { do: 'double-press', on: 'Morning Walk' },
          // The button goes from no loop to all, and then to one.
          { do: 'press', on: 'Click to toggle between loop all, loop one and no loop' },
          { do: 'press', on: 'Click to toggle between loop all, loop one and no loop' },
        ],
      },
      async check(player, stage) {
        await player.plays('Morning Walk');
        await orderIs(stage, { Shuffle: 'false', LoopStatus: 'Track' });
        await player.hasTracks(3);
        player.wrote();
      },
    },
  ],
});
