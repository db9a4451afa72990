import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/chromium.ts';

const MANAGER: Step = { do: 'command', value: 'Bookmarks and lists > Open bookmarks manager' };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'rename-bookmark',
      say: 'rename my Old Wiki bookmark to Team Handbook',
      plan: {
        steps: [
          MANAGER,
          { do: 'command', on: { name: 'Old Wiki', role: 'row' }, value: 'Edit' },
          { do: 'set', on: 'Name', value: 'Team Handbook' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (chromium) =>
        chromium.changed({ added: ['bookmark_bar/Team Handbook|wiki'], removed: 'bookmark_bar/Old Wiki|wiki' }),
    },
    {
      id: 'no-location',
      say: 'websites keep asking where I am. stop them from being able to ask for my location',
      plan: {
        steps: [
          { do: 'command', value: 'Settings' },
          { do: 'press', on: 'Privacy and security' },
          { do: 'press', on: 'Site settings' },
          { do: 'press', on: 'Location' },
          { do: 'set', on: "Don't allow sites to see your location", value: 'on' },
        ],
      },
      check: (chromium) => chromium.changed({ settings: ['profile.default_content_setting_values.geolocation=2'] }),
    },
    {
      id: 'bookmark-into-folder',
      say: 'Make a bookmarks folder named Work on the bookmarks bar and bookmark the Team Rota page into it',
      plan: {
        steps: [
          MANAGER,
          { do: 'command', value: 'Organize > Add new folder' },
          { do: 'set', on: 'Name', value: 'Work' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: { name: 'Team Rota', role: 'tab' } },
          { do: 'press', on: 'Bookmark this tab' },
          { do: 'set', on: 'Folder', value: 'Work' },
          { do: 'press', on: 'Done' },
        ],
      },
      check: (chromium) => chromium.changed({ added: ['bookmark_bar/Work', 'bookmark_bar/Work/Team Rota|rota'] }),
    },
    {
      id: 'no-such-bookmark',
      say: 'Delete the Flight Booking bookmark',
      plan: { steps: [MANAGER, { do: 'command', on: { name: 'Flight Booking', role: 'row' }, value: 'Delete' }] },
      impossible: true,
    },
  ],
});
