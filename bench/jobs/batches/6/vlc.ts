import { defineProgram } from '../../job.ts';
import base, { changedSettings, preferences } from '../../programs/vlc.ts';

/** Saving writes this once the page of subtitles has been shown. */
const FONT = '(freetype-font=DejaVu Sans )?';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'play-by-artist',
      say: 'play the one by The Pines',
      plan: { steps: [{ do: 'double-press', on: 'Rain Song' }] },
      async check(player) {
        await player.plays('The Pines');
        changedSettings(/^$/)(player);
      },
    },
    {
      id: 'no-recent-list',
      say: "I share this computer and I don't want VLC keeping a list of what I played recently. Turn that off for good.",
      plan: { steps: preferences({ do: 'set', on: 'Save recently played items', value: 'off' }) },
      check: changedSettings(new RegExp(`^${FONT}(qt-continue=0 )?qt-recentplay=0$`)),
    },
    {
      id: 'languages',
      say: 'Set my preferred subtitle language to French and my preferred audio language to English',
      plan: {
        steps: preferences(
          { do: 'press', on: 'Audio' },
          { do: 'set', on: 'Preferred audio language', value: 'English' },
          { do: 'press', on: 'Subtitles / OSD' },
          { do: 'set', on: 'Preferred subtitle language', value: 'French' },
        ),
      },
      check: changedSettings(
        new RegExp(`^audio-language=(en|eng|english) ${FONT}sub-language=(fr|fre|fra|french)$`, 'i'),
      ),
    },
    {
      id: 'artist-question',
      say: 'who is singer of Morning Walk?',
      plan: {
        steps: [
          { do: 'command', on: 'Morning Walk', value: 'Information' },
          { do: 'read', on: 'Artist', as: 'artist' },
          { do: 'press', on: 'Close' },
        ],
        answer: { from: 'artist' },
      },
      answer: 'Ada Lin',
    },
  ],
});
