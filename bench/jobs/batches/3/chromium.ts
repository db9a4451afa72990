import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/chromium.ts';
import { PROFILE, same } from '../../rigs/browser-profile.ts';

const press = (name: string): Step => ({ do: 'press', on: name });
const set = (on: string, value: string): Step => ({ do: 'set', on, value });
const command = (value: string): Step => ({ do: 'command', value });
const MANAGER = command('Bookmarks and lists > Open bookmarks manager');

/** They are written when Chromium ends. */
const preferencesOf = (stage: Stage) => JSON.parse(stage.read(`${PROFILE}/Default/Preferences`));

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'bookmark-in-new-folder',
      say: 'make a folder called Work on the bookmarks bar and bookmark the Team Rota page in it',
      plan: {
        steps: [
          MANAGER,
          command('Organize > Add new folder'),
          set('Name', 'Work'),
          press('Save'),
          { do: 'press', on: { name: 'Team Rota', role: 'tab' } },
          press('Bookmark this tab'),
          set('Folder', 'Work'),
          press('Done'),
        ],
      },
      check: (chromium) => chromium.changed({ added: ['bookmark_bar/Work', 'bookmark_bar/Work/Team Rota|rota'] }),
    },
    {
      id: 'no-password-offers',
      say: 'stop chrome offering to save my pasword all the time',
      plan: {
        steps: [
          command('Passwords and autofill > Password Manager'),
          press('Settings'),
          set('Offer to save passwords', 'off'),
        ],
      },
      async check(chromium, stage) {
        await chromium.changed();
        same('Offering to save passwords is', [preferencesOf(stage).credentials_enable_service], [false]);
      },
    },
    {
      id: 'home-button',
      say: 'I miss the little house button next to the address bar. Can you bring it back?',
      plan: { steps: [command('Settings'), press('Appearance'), set('Show home button', 'on')] },
      async check(chromium, stage) {
        await chromium.changed();
        same('Showing the home button is', [preferencesOf(stage).browser?.show_home_button], [true]);
      },
    },
    {
      id: 'rename-bookmark',
      say: 'Rename the Lunch Menu bookmark to Canteen',
      plan: {
        steps: [
          MANAGER,
          { do: 'command', on: { name: 'Lunch Menu', role: 'row' }, value: 'Edit' },
          set('Name', 'Canteen'),
          press('Save'),
        ],
      },
      check: (chromium) =>
        chromium.changed({ added: ['bookmark_bar/Canteen|menu'], removed: 'bookmark_bar/Lunch Menu|menu' }),
    },
  ],
});
