import { defineProgram } from '../../job.ts';
import base from '../../programs/chromium.ts';
import { PROFILE, same } from '../../rigs/browser-profile.ts';

type Opened = Parameters<typeof base.untouched>;

const SWITCHES = ['browser.show_home_button', 'enable_do_not_track'];

/** Throws unless just these of `SWITCHES` are on, and all else is as it was. */
const switchedOn =
  (...names: string[]) =>
  async (...[chromium, stage]: Opened) => {
    await chromium.changed();
    const preferences = JSON.parse(stage.read(`${PROFILE}/Default/Preferences`));
    const on = SWITCHES.filter((name) => name.split('.').reduce((within, key) => within?.[key], preferences));
    same('The switches that are on', on, names);
  };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'no-such-bookmark',
      say: 'Rename my Holiday Plans bookmark to Summer Trip',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks and lists > Open bookmarks manager' },
          { do: 'command', on: { name: 'Holiday Plans', role: 'row' }, value: 'Edit' },
          { do: 'set', on: 'Name', value: 'Summer Trip' },
          { do: 'press', on: 'Save' },
        ],
      },
      impossible: true,
    },
    {
      id: 'home-button',
      say: 'i miss the little house button next to the address bar, can you bring it back',
      plan: {
        steps: [
          { do: 'command', value: 'Settings' },
          { do: 'press', on: 'Appearance' },
          { do: 'set', on: 'Show home button', value: 'on' },
        ],
      },
      check: switchedOn('browser.show_home_button'),
    },
    {
      id: 'do-not-track',
      say: 'Please make browser to send "Do Not Track" request to the websites.',
      plan: {
        steps: [
          { do: 'command', value: 'Settings' },
          { do: 'press', on: 'Privacy and security' },
          { do: 'press', on: 'Third-party cookies Third-party cookies are blocked' },
          { do: 'press', on: 'Send a "Do Not Track" request with your browsing traffic' },
          { do: 'press', on: 'Confirm' },
        ],
      },
      check: switchedOn('enable_do_not_track'),
    },
    {
      id: 'salad-price',
      say: 'how much is the salad? its in one of my tabs',
      plan: {
        steps: [
          { do: 'press', on: { name: 'Lunch Menu', role: 'tab' } },
          { do: 'read', on: { text: 'Salad' }, as: 'price' },
        ],
        answer: { from: 'price' },
      },
      answer: '$6',
    },
  ],
});
