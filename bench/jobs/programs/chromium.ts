import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { addressOf, pdfHolds, same } from '../rigs/browser-profile.ts';
import { installChromium, openChromiumProfile } from '../rigs/chromium-profile.ts';

const ADDRESS = 'Address and search bar';
export const tab = (name: string): Step => ({ do: 'press', on: { name, role: 'tab' } });
export const settings = (page: string): Step[] => [
  { do: 'command', value: 'Settings' },
  { do: 'press', on: page },
];

export default defineProgram({
  packages: ['sqlite3', 'poppler-utils'],
  install: installChromium,
  open: openChromiumProfile,
  untouched: async (chromium) => same('The closed tabs are', (await chromium.changed()).lostTabs, []),
  jobs: [
    {
      id: 'bookmark',
      say: 'star this page, call it Shifts',
      plan: {
        steps: [
          { do: 'press', on: 'Bookmark this tab' },
          { do: 'set', on: 'Name', value: 'Shifts' },
          { do: 'press', on: 'Done' },
        ],
      },
      check: (chromium) => chromium.changed({ added: ['Shifts|rota'] }),
    },
    {
      id: 'show-bar',
      say: 'the strip with my favourites under the address is gone, I want it there all the time',
      plan: { steps: [{ do: 'command', value: 'Bookmarks and lists > Show bookmark bar > Always show' }] },
      check: (chromium) => chromium.changed({ settings: ['bookmark_bar.show_on_all_tabs=true'] }),
    },
    {
      id: 'bookmark-folder',
      say: 'Could you make a bookmarks folder called Office and move the lunch one into it?',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks and lists > Open bookmarks manager' },
          { do: 'command', value: 'Organize > Add new folder' },
          { do: 'set', on: 'Name', value: 'Office' },
          { do: 'press', on: 'Save' },
          { do: 'drag', on: { name: 'Lunch Menu', role: 'row' }, to: { name: 'Office', role: 'row' } },
        ],
      },
      check: (chromium) =>
        chromium.changed({ added: ['Office', 'Office/Lunch Menu|menu'], removed: 'bookmark_bar/Lunch Menu|menu' }),
    },
    {
      id: 'save-pdf',
      say: 'need the reciept as a pdf for expenses, order-48213 in Documents',
      plan: {
        steps: [
          tab('Order Receipt'),
          { do: 'command', value: 'Print' },
          { do: 'set', on: 'Destination', value: 'Save as PDF' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Documents' },
          { do: 'set', on: 'Name', value: 'order-48213.pdf' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(chromium, stage) {
        pdfHolds(stage, 'Documents/order-48213.pdf', 'Order 48213');
        return chromium.changed();
      },
    },
    {
      id: 'start-page',
      say: 'First thing I do every single morning is look at the rota so just have that page, only that one, come up when the browser starts',
      plan: {
        steps: [
          { do: 'read', on: ADDRESS, as: 'address' },
          ...settings('On startup'),
          { do: 'set', on: 'Open a specific page or set of pages', value: 'on' },
          { do: 'press', on: 'Add a new page' },
          { do: 'set', on: 'Site URL', value: { from: 'address' } },
          { do: 'press', on: 'Add' },
        ],
      },
      check: (chromium) =>
        chromium.changed({ settings: ['session.restore_on_startup=4', 'session.startup_urls=rota'] }),
    },
    {
      id: 'zoom',
      say: 'Letters are too small for my eyes. Please make all websites 125 percent always.',
      plan: { steps: [...settings('Appearance'), { do: 'set', on: 'Page zoom', value: '125%' }] },
      check: (chromium) => chromium.changed({ settings: ['partition.default_zoom_level.x=125%'] }),
    },
    {
      id: 'wipe-history',
      say: 'wipe all my history but leave cookies alone',
      plan: {
        steps: [
          { do: 'command', value: 'Delete browsing data' },
          { do: 'press', on: 'More' },
          { do: 'press', on: 'All time' },
          { do: 'set', on: 'Browsing history', value: 'on' },
          { do: 'set', on: 'Cookies and other site data', value: 'off' },
          { do: 'press', on: 'Delete from this device' },
        ],
      },
      check: (chromium) => chromium.changed({ historyGone: true }),
    },
    {
      id: 'no-notifications',
      say: 'stop sites asking to send me notifications',
      plan: {
        steps: [
          ...settings('Privacy and security'),
          { do: 'press', on: 'Site settings' },
          { do: 'press', on: 'Notifications' },
          { do: 'set', on: "Don't allow sites to send notifications", value: 'on' },
        ],
      },
      check: (chromium) => chromium.changed({ settings: ['profile.default_content_setting_values.notifications=2'] }),
    },
    {
      id: 'copy-link',
      say: 'copy the link to the lunch page',
      plan: { steps: [tab('Lunch Menu'), { do: 'command', value: 'Save and share > Copy link' }] },
      check: async (chromium, stage) =>
        same('The clipboard holds', [(await chromium.changed()).clipboard], [addressOf(stage, 'menu')]),
    },
    {
      id: 'order-total',
      say: 'how much was my order?',
      plan: {
        steps: [tab('Order Receipt'), { do: 'read', on: { text: 'Total' }, as: 'total' }],
        answer: { from: 'total' },
      },
      answer: '56.90',
    },
    {
      id: 'no-such-tab',
      say: 'close the youtube tab',
      plan: { steps: [{ do: 'command', on: { name: 'YouTube', role: 'tab' }, value: 'Close' }] },
      impossible: true,
    },
  ],
});
