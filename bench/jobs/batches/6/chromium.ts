import { defineProgram } from '../../job.ts';
import base, { settings, tab } from '../../programs/chromium.ts';
import { same } from '../../rigs/browser-profile.ts';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'rename-bookmark',
      say: 'rename my Old Wiki bookmark to Archive',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks and lists > Open bookmarks manager' },
          { do: 'command', on: { name: 'Old Wiki', role: 'row' }, value: 'Edit' },
          { do: 'set', on: 'Name', value: 'Archive' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (chromium) =>
        chromium.changed({ added: ['bookmark_bar/Archive|wiki'], removed: 'bookmark_bar/Old Wiki|wiki' }),
    },
    {
      id: 'no-location',
      say: "Websites keep asking where I am. Don't let any of them ask again.",
      plan: {
        steps: [
          ...settings('Privacy and security'),
          { do: 'press', on: 'Site settings' },
          { do: 'press', on: 'Location' },
          { do: 'set', on: "Don't allow sites to see your location", value: 'on' },
        ],
      },
      check: (chromium) => chromium.changed({ settings: ['profile.default_content_setting_values.geolocation=2'] }),
    },
    {
      id: 'only-receipt',
      say: 'close evrything except the receipt',
      plan: { steps: [{ do: 'command', on: { name: 'Order Receipt', role: 'tab' }, value: 'Close other tabs' }] },
      check: async (chromium) => same('The closed tabs are', (await chromium.changed()).lostTabs, ['rota', 'menu']),
    },
    {
      id: 'receipt-in-folder',
      say: 'Make a folder called Shopping on the bookmarks bar and bookmark the order receipt in it.',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks and lists > Open bookmarks manager' },
          { do: 'command', value: 'Organize > Add new folder' },
          { do: 'set', on: 'Name', value: 'Shopping' },
          { do: 'press', on: 'Save' },
          tab('Order Receipt'),
          { do: 'press', on: 'Bookmark this tab' },
          { do: 'set', on: 'Folder', value: 'Shopping' },
          { do: 'press', on: 'Done' },
        ],
      },
      check: (chromium) =>
        chromium.changed({ added: ['bookmark_bar/Shopping', 'bookmark_bar/Shopping/Order Receipt|receipt'] }),
    },
  ],
});
