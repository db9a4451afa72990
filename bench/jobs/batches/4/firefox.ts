import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/firefox.ts';
import { PROFILE, rowsOf, same, shortened } from '../../rigs/browser-profile.ts';
import { preferencesOf } from '../../rigs/mozilla.ts';

const settings = (page: string): Step[] => [
  { do: 'command', value: 'Settings' },
  { do: 'press', on: page },
];

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'which-engine',
      say: 'which search engine is this thing using at the moment?',
      plan: {
        steps: [...settings('Search'), { do: 'read', on: 'Default search engine', as: 'engine' }],
        answer: { from: 'engine' },
      },
      answer: 'Google',
    },
    {
      id: 'no-password-offers',
      say: 'Could you stop Firefox from offering to remember my passwords, please?',
      plan: {
        steps: [...settings('Passwords and autofill'), { do: 'set', on: 'Ask to save passwords', value: 'off' }],
      },
      check(firefox, stage) {
        ok(preferencesOf(stage)['signon.rememberSignons'] === false, 'Firefox still offers to save passwords.');
        firefox.changed();
      },
    },
    {
      id: 'rename-bookmark',
      say: 'Rename the Bus Times bookmark to "Route 12"',
      plan: {
        steps: [
          { do: 'press', on: { name: 'Bus Times', role: 'tab' } },
          { do: 'command', value: 'Bookmarks > Edit This Bookmark' },
          { do: 'set', on: 'Name', value: 'Route 12' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(_, stage) {
        const rows = (query: string) =>
          rowsOf(stage.path(`${PROFILE}/places.sqlite`), query).map((row) => shortened(stage, row));
        same(
          'The bookmarks are',
          rows(`select folder.title, b.title, url from moz_bookmarks b join moz_bookmarks folder on folder.id = b.parent
            left join moz_places p on p.id = b.fk where folder.parent > 0`),
          ['toolbar|Route 12|bus', 'toolbar|Old Forum|forum'],
        );
        same(
          'History holds',
          rows(
            "select distinct url from moz_historyvisits join moz_places p on p.id = place_id where url like '%.html'",
          ),
          ['soup', 'bus', 'library', 'forum', 'bike'],
        );
      },
    },
    {
      id: 'easier-reading',
      say: 'my eyes arent what they were. i want every website to open at 150% zoom by default, and links should always be underlined',
      plan: {
        steps: [
          ...settings('Accessibility'),
          { do: 'set', on: 'Default zoom', value: '150%' },
          { do: 'set', on: 'Always underline links', value: 'on' },
        ],
      },
      check(firefox, stage) {
        const zoom = rowsOf(
          stage.path(`${PROFILE}/content-prefs.sqlite`),
          "select value from prefs join settings s on s.id = settingID where groupID is null and name = 'browser.content.full-zoom'",
        );
        same('The default zoom is', zoom, ['1.5']);
        ok(preferencesOf(stage)['layout.css.always_underline_links'] === true, 'Links are not always underlined.');
        firefox.changed();
      },
    },
  ],
});
