import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { installWiki, openWiki, PAGES, RULES } from '../rigs/mediawiki.ts';
import { byHand, click, front, keys, typed } from '../rigs/real-input.ts';

export const SOURCE = { role: 'textarea' } as const;
const TOOLS = 'Members can borrow tools for one week.';

export const link = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
export const button = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
export const search = (title: string): Step[] => [
  { do: 'set', on: 'Search Club wiki', value: title },
  { do: 'key', value: 'Enter' },
];

const toHours = [click(280, 285), front(/^Opening hours - /)];
const toRepair = [click(280, 309), front(/^Bike repair - /)];
const toRules = [click(280, 333), front(/^Club rules - /)];
const edit = [click(632, 151), front(/^Editing /), click(600, 500)];
const more = click(806, 151);
const save = keys('alt+shift+s');
const searchFor = (title: string) => [click(930, 150), typed(title), keys('Return')];

export default defineProgram({
  packages: ['mediawiki', 'php-cli', 'php-sqlite3', 'sqlite3'],
  install: installWiki,
  open: openWiki,
  untouched(wiki) {
    wiki.holds();
    wiki.watches();
  },
  jobs: [
    {
      id: 'closing-time',
      say: 'what time does the club shut?',
      plan: {
        steps: [link('Opening hours'), { do: 'read', on: { text: 'close at' }, as: 'hours' }],
        answer: { from: 'hours' },
      },
      answer: '17:00',
    },
    {
      id: 'edit-hours',
      say: 'we open at 8:30 now. update the hours page and save, reason: summer hours',
      plan: {
        steps: [
          link('Opening hours'),
          link('Edit'),
          { do: 'set', on: { text: '9:00' }, value: '8:30' },
          { do: 'set', on: 'Summary', value: 'summer hours' },
          button('Save changes'),
        ],
      },
      check(wiki) {
        wiki.holds({ pages: { 'Opening hours': 'We open at 8:30 and close at 17:00.' } });
        wiki.hasSummaries('Opening hours', ['', 'summer hours']);
      },
      unaided: byHand(
        ...toHours,
        ...edit,
        keys('ctrl+Home', ...Array(11).fill('Right'), ...Array(4).fill('shift+Right')),
        typed('8:30\tsummer hours'),
        save,
        front(/^Opening hours - /),
      ),
    },
    {
      id: 'undo-spam',
      say: 'Some idiot has put spam all over the rules page, can you get it back to what it said before',
      plan: {
        steps: [
          link('Club rules'),
          link('View history'),
          { do: 'press', on: { name: 'undo', in: 'Visitor' } },
          button('Save changes'),
        ],
      },
      check: (wiki) => wiki.holds({ pages: { 'Club rules': RULES } }),
      unaided: byHand(
        ...toRules,
        click(700, 151),
        front(/Revision history/),
        click(368, 449),
        front(/^Editing /),
        save,
        front(/^Club rules - /),
      ),
    },
    {
      id: 'new-page',
      say: 'Please make new article Tool library with text Members can borrow tools for one week. and save it',
      plan: {
        steps: [
          ...search('Tool library'),
          link('Tool library'),
          { do: 'set', on: SOURCE, value: TOOLS },
          button('Save page'),
        ],
      },
      check: (wiki) => wiki.holds({ pages: { 'Tool library': TOOLS } }),
      unaided: byHand(
        ...searchFor('Tool library'),
        front(/^Search results/),
        click(380, 390),
        front(/^Creating /),
        click(600, 500),
        typed(TOOLS),
        save,
        front(/^Tool library - /),
      ),
    },
    {
      id: 'move-page',
      say: 'Bike repair should be called Bicycle workshop, old links still need to work',
      plan: {
        steps: [
          link('Bike repair'),
          { do: 'command', value: 'More > Move' },
          { do: 'set', on: { name: 'New title', role: 'textfield' }, value: 'Bicycle workshop' },
          { do: 'set', on: 'Leave a redirect behind', value: 'on' },
          button('Move page'),
        ],
      },
      check: (wiki) =>
        wiki.holds({
          pages: { 'Bike repair': /^#REDIRECT \[\[Bicycle workshop]]\s*$/, 'Bicycle workshop': PAGES['Bike repair'] },
          logged: ['move Bike repair'],
        }),
      unaided: byHand(
        ...toRepair,
        more,
        click(812, 208),
        front(/^Move /),
        click(800, 556),
        keys('ctrl+a'),
        typed('Bicycle workshop'),
        click(280, 742),
        front(/^Move succeeded/),
      ),
    },
    {
      id: 'watch',
      say: 'keep an eye on the opening hours page for me',
      plan: { steps: [link('Opening hours'), { do: 'press', on: 'Watch' }] },
      check(wiki) {
        wiki.watches('Opening hours');
        wiki.holds();
      },
      unaided: byHand(...toHours, click(762, 150)),
    },
    {
      id: 'delete-page',
      say: 'get rid of Test page',
      plan: { steps: [...search('Test page'), { do: 'command', value: 'More > Delete' }, button('Delete page')] },
      check: (wiki) => wiki.holds({ pages: { 'Test page': null }, logged: ['delete Test page'] }),
      unaided: byHand(
        ...searchFor('Test page'),
        front(/^Test page - /),
        more,
        click(812, 181),
        front(/^Delete /),
        click(284, 550),
        front(/^Action complete/),
      ),
    },
    {
      id: 'protect',
      say: 'Would you lock the front page so that only admins can change it?',
      plan: {
        steps: [
          { do: 'command', value: 'More > Protect' },
          { do: 'set', on: { role: 'combobox', in: 'Edit', pick: 'first' }, value: 'Allow only administrators' },
          button('Confirm'),
        ],
      },
      check(wiki) {
        wiki.editableBy('Main Page', 'sysop');
        wiki.holds({ logged: ['protect Main Page'] });
      },
      unaided: byHand(
        more,
        click(812, 235),
        front(/^Change protection/),
        click(400, 400),
        click(400, 498),
        click(600, 800),
        keys('End'),
        click(266, 586),
        front(/^Club wiki/),
      ),
    },
    {
      id: 'category',
      say: 'put bike repair in a Services catagory and save',
      plan: {
        steps: [
          link('Bike repair'),
          link('Edit'),
          { do: 'type', on: SOURCE, at: 'end', value: '[[Category:Services]]' },
          button('Save changes'),
        ],
      },
      check: (wiki) =>
        wiki.holds({ pages: { 'Bike repair': /^Bring your own spare parts\.\s*\[\[Category: ?Services]]$/ } }),
      unaided: byHand(
        ...toRepair,
        ...edit,
        keys('ctrl+End'),
        typed('[[Category:Services]]'),
        save,
        front(/^Bike repair - /),
      ),
    },
    {
      id: 'never-deleted',
      say: 'restore the deleted Summer picnic article',
      plan: {
        steps: [
          link('Special pages'),
          link('View deleted pages'),
          { do: 'set', on: 'Show page titles containing', value: 'Summer picnic' },
          { do: 'key', value: 'Enter' },
          link('Summer picnic'),
          button('Undelete'),
        ],
      },
      impossible: true,
    },
    {
      id: 'talk-topic',
      say: 'post on the discussion page for Opening hours, subject Sundays, message Are we open on Sundays?',
      plan: {
        steps: [
          link('Opening hours'),
          link('Discussion'),
          link('Add topic'),
          { do: 'set', on: 'Subject', value: 'Sundays' },
          { do: 'set', on: SOURCE, value: 'Are we open on Sundays?' },
          button('Save page'),
        ],
      },
      // A signature may follow.
      check: (wiki) =>
        wiki.holds({ pages: { 'Talk:Opening hours': /^== ?Sundays ?==\s+Are we open on Sundays\?(.*\(UTC\))?$/ } }),
      unaided: byHand(
        ...toHours,
        click(272, 151),
        front(/^Creating Talk/),
        click(705, 151),
        click(600, 337),
        typed('Sundays\tAre we open on Sundays?'),
        save,
        front(/^Talk:Opening hours - /),
      ),
    },
  ],
});
