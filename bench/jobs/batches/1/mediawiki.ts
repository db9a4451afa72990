import { strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/mediawiki.ts';

const SOURCE = { role: 'textarea' } as const;

const link = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
const button = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const search = (title: string): Step[] => [
  { do: 'set', on: 'Search Club wiki', value: title },
  { do: 'key', value: 'Enter' },
];

function queried(stage: Stage, sql: string): string {
  const database = join(stage.desktop.folder, 'wiki/data/club.sqlite');
  return execFileSync('sqlite3', ['-cmd', '.timeout 10000', database, sql], { encoding: 'utf8' }).trim();
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'redirect',
      say: 'Create a page called Hours that redirects to Opening hours.',
      plan: {
        steps: [
          ...search('Hours'),
          link('Hours'),
          { do: 'set', on: SOURCE, value: '#REDIRECT [[Opening hours]]' },
          button('Save page'),
        ],
      },
      check: (wiki) => wiki.holds({ pages: { Hours: /^#(REDIRECT|[Rr]edirect):? *\[\[[Oo]pening[ _]hours]]\s*$/ } }),
    },
    {
      id: 'list-link',
      say: 'add Test page to the bottom of the list of links on the main page',
      plan: {
        steps: [link('Edit'), { do: 'type', on: SOURCE, at: 'end', value: '* [[Test page]]' }, button('Save changes')],
      },
      check: (wiki) =>
        wiki.holds({
          pages: {
            'Main Page':
              /^Welcome to the club wiki\.\n\n\* \[\[Opening hours]]\n\* \[\[Bike repair]]\n\* \[\[Club rules]]\n+\* ?\[\[[Tt]est[ _]page(\|Test page)?]]$/,
          },
        }),
    },
    {
      id: 'block-spammer',
      say: 'The user Visitor keeps posting spam. Block that account indefinitely, please.',
      plan: {
        steps: [
          ...search('Special:Block/Visitor'),
          { do: 'set', on: { role: 'combobox', in: 'Expiration', pick: 'first' }, value: 'indefinite' },
          button('Block this user'),
        ],
      },
      check(wiki, stage) {
        const blocks = queried(stage, 'select ipb_address, ipb_expiry, ipb_sitewide from ipblocks where not ipb_auto');
        strictEqual(blocks, 'Visitor|infinity|1', `The blocks are [${blocks}].`);
        wiki.holds({ logged: ['block Visitor'] });
      },
    },
    {
      id: 'bold-minor',
      say: 'On the Bike repair page make the words spare parts bold, and mark it as a minor edit.',
      plan: {
        steps: [
          link('Bike repair'),
          link('Edit'),
          { do: 'set', on: { text: 'spare parts' }, value: "'''spare parts'''" },
          { do: 'set', on: 'This is a minor edit', value: 'on' },
          button('Save changes'),
        ],
      },
      check(wiki, stage) {
        wiki.holds({ pages: { 'Bike repair': /^Bring your own ('''|<b>)spare parts(('''|<\/b>)\.|\.('''|<\/b>))$/ } });
        const minor = queried(
          stage,
          "select rev_minor_edit from revision join page on rev_id = page_latest where page_title = 'Bike_repair'",
        );
        strictEqual(minor, '1', 'The edit is not marked as minor.');
      },
    },
  ],
});
