import { defineProgram } from '../../job.ts';
import base from '../../programs/firefox.ts';
import { PROFILE, rowsOf, same, shortened } from '../../rigs/browser-profile.ts';
import { preferencesOf } from '../../rigs/mozilla.ts';

const BOOKMARKS = `select parent.title, b.title, url from moz_bookmarks b
  join moz_bookmarks parent on parent.id = b.parent left join moz_places p on p.id = b.fk where parent.parent > 0`;
const VISITED =
  "select distinct url from moz_historyvisits join moz_places p on p.id = place_id where url like '%.html'";
const ZOOM = `select value from prefs join settings on settings.id = settingID
  where name = 'browser.content.full-zoom' and groupID is null`;

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'rename-bookmark',
      say: 'the bookmark Bus Times should be called Night Bus instead',
      plan: {
        steps: [
          { do: 'press', on: { name: 'Bus Times', role: 'tab' } },
          { do: 'command', value: 'Bookmarks > Edit This Bookmark' },
          { do: 'set', on: 'Name', value: 'Night Bus' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(_, stage) {
        const rows = (query: string) =>
          rowsOf(stage.path(`${PROFILE}/places.sqlite`), query).map((row) => shortened(stage, row));
        same('The bookmarks are', rows(BOOKMARKS), ['toolbar|Night Bus|bus', 'toolbar|Old Forum|forum']);
        same('History holds', rows(VISITED), ['soup', 'bus', 'library', 'forum', 'bike']);
      },
    },
    {
      id: 'zoom-and-scrolling',
      say: 'Web pages are always too small for me, so make 120% the default zoom for every site. Turn off smooth scrolling too, it makes me queasy.',
      plan: {
        steps: [
          { do: 'command', value: 'Settings' },
          { do: 'press', on: 'Accessibility' },
          { do: 'set', on: 'Default zoom', value: '120%' },
          { do: 'set', on: 'Use smooth scrolling', value: 'off' },
        ],
      },
      check(firefox, stage) {
        same('The default zoom is', rowsOf(stage.path(`${PROFILE}/content-prefs.sqlite`), ZOOM), ['1.2']);
        same('Smooth scrolling is', [preferencesOf(stage)['general.smoothScroll']], [false]);
        firefox.changed();
      },
    },
    {
      id: 'toolbar-bookmark',
      say: 'Bookmark the library page on the toolbar, but name it Opening times',
      plan: {
        steps: [
          { do: 'press', on: { name: 'Library Hours', role: 'tab' } },
          { do: 'command', value: 'Bookmarks > Bookmark Current Tab' },
          { do: 'set', on: 'Name', value: 'Opening times' },
          { do: 'set', on: 'Location', value: 'Bookmarks Toolbar' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (firefox) => firefox.changed({ added: ['toolbar/Opening times|library'] }),
    },
    {
      id: 'delete-missing-bookmark',
      say: 'Delete my Train Tickets bookmark',
      plan: {
        steps: [
          { do: 'command', value: 'Bookmarks > Manage Bookmarks' },
          { do: 'set', on: 'Search Bookmarks', value: 'Train Tickets' },
          { do: 'command', on: { name: 'Train Tickets', role: 'row' }, value: 'Delete Bookmark' },
        ],
      },
      impossible: true,
    },
  ],
});
