import { ok } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base, { button, link, SOURCE, search } from '../../programs/mediawiki.ts';
import { PAGES, query } from '../../rigs/mediawiki.ts';

const WEEK_MS = 7 * 24 * 3600 * 1000;
const BLOCKS = `select cast(ipb_timestamp as text) as start, cast(ipb_expiry as text) as expiry
  from ipblocks where ipb_auto = 0 and ipb_sitewide = 1`;

const timeOf = (stamp = '') =>
  Date.parse(stamp.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5:$6Z'));

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'list-a-page',
      say: 'Could you add a link to Test page as the last bullet in the list on the front page, and save? Thanks',
      plan: {
        steps: [link('Edit'), { do: 'type', on: SOURCE, at: 'end', value: '* [[Test page]]' }, button('Save changes')],
      },
      check(wiki) {
        const before = PAGES['Main Page'].replace(/[.*[\]]/g, '\\$&');
        wiki.holds({
          pages: { 'Main Page': new RegExp(`^${before}\\n+\\* ?\\[\\[[Tt]est[ _]page(\\|Test page)?]]$`) },
        });
      },
    },
    {
      id: 'redirect',
      say: 'make a page Hours that just redirects to Opening hours',
      plan: {
        steps: [
          ...search('Hours'),
          link('Hours'),
          { do: 'set', on: SOURCE, value: '#REDIRECT [[Opening hours]]' },
          button('Save page'),
        ],
      },
      check: (wiki) => wiki.holds({ pages: { Hours: /^#(REDIRECT|[Rr]edirect):? ?\[\[[Oo]pening[ _]hours]]\s*$/ } }),
    },
    {
      id: 'block-user',
      say: 'The user Visitor keeps posting spam. Block them for 1 week.',
      plan: {
        steps: [
          link('Special pages'),
          link('Block user'),
          { do: 'set', on: 'Username, IP address, or IP range', value: 'Visitor' },
          { do: 'set', on: { role: 'combobox', in: 'Expiration', pick: 'first' }, value: '1 week' },
          button('Block this user'),
        ],
      },
      check(wiki, stage) {
        wiki.holds({ logged: ['block Visitor'] });
        const [block] = query(stage, BLOCKS);
        const length = timeOf(block?.expiry) - timeOf(block?.start);
        ok(Math.abs(length - WEEK_MS) < 60_000, `The block is ${JSON.stringify(block)}, not one of a week.`);
      },
    },
    {
      id: 'no-such-page',
      say: 'Delete the Summer barbecue page, we dont need it any more',
      plan: { steps: [...search('Summer barbecue'), { do: 'command', value: 'More > Delete' }, button('Delete page')] },
      impossible: true,
    },
  ],
});
