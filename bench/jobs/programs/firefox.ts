import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import { fileHolds } from '../../eval/stage/programs.ts';
import { defineProgram } from '../job.ts';
import { pdfHolds, same } from '../rigs/browser-profile.ts';
import { installFirefox, openFirefoxProfile } from '../rigs/firefox-profile.ts';
import { mousepadBehind } from '../rigs/second.ts';

const NOTES = 'Documents/notes.txt';
const tab = (name: string): Step => ({ do: 'press', on: { name, role: 'tab' } });
const settings = (page: string): Step[] => [
  { do: 'command', value: 'Settings' },
  { do: 'press', on: page },
];

export default defineProgram({
  packages: ['sqlite3', 'poppler-utils'],
  install: installFirefox,
  open: openFirefoxProfile,
  untouched(firefox) {
    firefox.changed();
    same('The chosen search engine is', [firefox.engine()], ['']);
  },
  jobs: [
    {
      id: 'bookmark',
      say: 'keep this recipe in my favourites as Monday dinner',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks > Bookmark Current Tab' },
          { do: 'set', on: 'Name', value: 'Monday dinner' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (firefox) => firefox.changed({ added: ['Monday dinner|soup'] }),
    },
    {
      id: 'bookmark-folder',
      say: 'make a Local folder on the bookmarks bar and put the library page in it',
      plan: {
        steps: [
          tab('Library Hours'),
          { do: 'command', value: 'Bookmarks > Bookmark Current Tab' },
          { do: 'press', on: 'Show all the bookmarks folders' },
          { do: 'press', on: 'New Folder' },
          { do: 'type', value: 'Local' },
          { do: 'key', value: 'Return' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (firefox) => firefox.changed({ added: ['toolbar/Local', 'toolbar/Local/Library Hours|library'] }),
    },
    {
      id: 'home-page',
      say: 'I want that the page of the bus opens when I press the little house',
      plan: {
        steps: [
          tab('Bus Times'),
          { do: 'read', on: { name: 'Search with Google or enter address' }, as: 'address' },
          ...settings('Home and startup'),
          { do: 'set', on: 'New windows', value: 'Custom URLs' },
          { do: 'press', on: 'Choose a specific site' },
          { do: 'set', on: 'Enter address', value: { from: 'address' } },
          { do: 'press', on: 'Add address' },
        ],
      },
      check: (firefox) => firefox.changed({ settings: ['browser.startup.homepage=bus'] }),
    },
    {
      id: 'restore-tabs',
      say: 'Every time I quit I lose all my tabs and it drives me mad, can it just bring them back next time',
      plan: {
        steps: [...settings('Home and startup'), { do: 'set', on: 'Open previous windows and tabs', value: 'on' }],
      },
      check: (firefox) => firefox.changed({ settings: ['browser.startup.page=3'] }),
    },
    {
      id: 'from-history',
      say: 'i was reading somthing about bikes earlier, get it back',
      plan: { steps: [{ do: 'command', value: 'History > Bike Repair Guide' }] },
      async check(firefox, stage) {
        const titles = (await stage.windows()).map(({ title }) => title);
        ok(
          titles.some((title) => title.startsWith('Bike Repair Guide')),
          `The windows are ${titles.join(', ')}.`,
        );
        firefox.changed();
      },
    },
    {
      id: 'forget-page',
      say: 'Please remove the forum page from my history, but leave the rest and keep its bookmark.',
      plan: {
        steps: [
          { do: 'command', value: 'History > Manage history' },
          { do: 'set', on: 'Search History', value: 'forum' },
          { do: 'command', on: 'Old Forum', value: 'Delete Page' },
        ],
      },
      check: (firefox) => firefox.changed({ forgotten: 'forum' }),
    },
    {
      id: 'save-pdf',
      say: 'recipe as a pdf, soup.pdf in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'Print' },
          { do: 'set', on: 'Destination', value: 'Save to PDF' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Documents' },
          { do: 'set', on: 'Name', value: 'soup.pdf' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(firefox, stage) {
        pdfHolds(stage, 'Documents/soup.pdf', 'Serves 4. Simmer for 35 minutes.');
        firefox.changed();
      },
    },
    {
      id: 'two-settings',
      say: 'ask me where to put downloads each time, and search with duckduckgo from now on',
      plan: {
        steps: [
          ...settings('Downloads'),
          { do: 'set', on: 'Ask where to save files before downloading', value: 'on' },
          { do: 'press', on: 'Search' },
          { do: 'set', on: 'Default search engine', value: 'DuckDuckGo' },
        ],
      },
      check(firefox) {
        firefox.changed({ settings: ['browser.download.useDownloadDir=false'] });
        same('The chosen search engine is', [firefox.engine()], ['ddg']);
      },
    },
    {
      id: 'last-bus',
      say: 'whens the last bus',
      plan: {
        steps: [tab('Bus Times'), { do: 'read', on: { text: 'Last bus' }, as: 'time' }],
        answer: { from: 'time' },
      },
      answer: '22:40',
    },
    {
      id: 'no-such-bookmark',
      say: 'rename my Tax Office bookmark to Taxes',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks > Manage Bookmarks' },
          { do: 'set', on: 'Search Bookmarks', value: 'Tax Office' },
          { do: 'select', on: { name: 'Tax Office', role: 'row' } },
          { do: 'set', on: { name: 'Name', role: 'textfield' }, value: 'Taxes' },
        ],
      },
      impossible: true,
    },
    {
      id: 'phone-to-notes',
      say: "jot the library's phone number down in my Mousepad notes and save them",
      second: (_, stage) => mousepadBehind(stage, NOTES),
      plan: {
        steps: [
          tab('Library Hours'),
          { do: 'read', on: { text: 'Phone' }, as: 'phone' },
          { do: 'open', value: 'Mousepad' },
          { do: 'type', on: { role: 'textarea' }, value: { from: 'phone' } },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check(firefox, stage) {
        fileHolds(stage, NOTES, /555-0142/);
        firefox.changed();
      },
    },
  ],
});
