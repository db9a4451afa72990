import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { byHand, click, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';
import { installTrac, openTracker } from '../rigs/trac.ts';

const CALLS = `Calls, Tuesday
Lock supplier: order LK-20931 arrives Friday
Quillpay, about the double charge: case QP-48113
Quillpay, about the stuck refund: case QP-48762
`;
const VOUCHER = 'Voucher code rejected at checkout';
const EXPIRED = 'Code RIDE10 shows as expired.';
const BACK = 'Back since the last deploy';

const link = (name: string): Step => ({ do: 'press', on: { name, role: 'link' } });
const button = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const fill = (field: string, value: string): Step => ({ do: 'set', on: field, value });
const action = (name: string): Step => ({ do: 'set', on: { name, role: 'radio' }, value: 'on' });
const comment = (value: string): Step => ({ do: 'set', on: { role: 'textarea', in: 'Add Comment' }, value });
const ACTIVE = [link('View Tickets'), link('{1} Active Tickets')];
const MODIFY: Step = { do: 'press', on: 'Modify Ticket' };
const SUBMIT = button('Submit changes');
const giveToTomas = (summary: string): Step[] => [
  ...ACTIVE,
  link(summary),
  MODIFY,
  action('reassign to'),
  { do: 'set', on: { role: 'textfield', in: 'Action' }, value: 'tomas' },
  SUBMIT,
];

/** Where each ticket is in the report of active ones. */
const ROWS = { 3: 665, 4: 708, 5: 497, 7: 623, 8: 581 };
const reports = [click(668, 206), front(/^Available Reports/)];
/** Once a report has been seen, a link back to it pushes the list down. */
const toTicket = (id: keyof typeof ROWS, again = false) => [
  ...reports,
  click(135, again ? 523 : 480),
  front(/Active Tickets/),
  click(150, ROWS[id]),
  front(new RegExp(`^#${id} `)),
];
const modify = [keys('End'), click(190, 245)];
const choose = (x: number, y: number, option: string) => [click(x, y), typed(option), keys('Return')];
const writeComment = (text: string) => [click(1040, 500), keys('End'), click(500, 372), typed(text)];
/** By the browser's search, since a preview that comes by itself moves the buttons. */
const submitWith = (label: string) => [keys('ctrl+f'), typed(label), keys('Escape'), keys('Return')];
const submit = submitWith('Submit changes');
const reassign = [...modify, click(121, 795), keys('Tab'), typed('tomas'), ...submit];

export default defineProgram({
  packages: ['python3-venv', 'sqlite3'],
  install: installTrac,
  open: openTracker,
  untouched: (tracker) => tracker.changed(),
  jobs: [
    {
      id: 'report-voucher-bug',
      say: `ok so a customer just rang and apparently the discount codes dont work, can you log it as a bug, call it "${VOUCHER}" and in the details put "${EXPIRED}" its a payments thing, pretty bad so critical, and it has to go out with the spring one`,
      plan: {
        steps: [
          link('New Ticket'),
          fill('Summary', VOUCHER),
          fill('Description', EXPIRED),
          fill('Type', 'defect'),
          fill('Priority', 'critical'),
          fill('Milestone', 'Spring Release'),
          fill('Component', 'Payments'),
          button('Create ticket'),
        ],
      },
      check: (tracker) =>
        tracker.changed([
          `#9 summary: ${VOUCHER}`,
          /^#9 description: .*Code RIDE10 shows as expired/s,
          '#9 type: defect',
          '#9 component: Payments',
          '#9 priority: critical',
          '#9 milestone: Spring Release',
          '#9 owner: priya',
          /^#9 is (new|assigned)$/,
        ]),
      unaided: byHand(
        click(810, 206),
        front(/^New Ticket/),
        typed(VOUCHER),
        click(600, 550),
        typed(EXPIRED),
        ...choose(730, 708, 'critical'),
        ...choose(340, 747, 'Spring'),
        ...choose(730, 747, 'Payments'),
        ...submitWith('Create ticket'),
        front(/^#9 /),
      ),
    },
    {
      id: 'close-footer-ticket',
      say: 'footer hours thing is done, close it',
      plan: { steps: [...ACTIVE, link('Footer shows old opening hours'), MODIFY, action('resolve as'), SUBMIT] },
      check: (tracker) => tracker.changed(['#4 is closed fixed'], ['#4 is assigned']),
      unaided: byHand(...toTicket(4), ...modify, click(121, 762), ...submit),
    },
    {
      id: 'close-double-report',
      say: 'We have two tickets for the same problem, that the client pays double. Please the older one must stay how it is, and the newer you close as repeated, with writing there "Same as #1". Thank you',
      plan: {
        steps: [
          ...ACTIVE,
          link('Customer billed two times after timeout'),
          MODIFY,
          action('resolve as'),
          { do: 'set', on: { role: 'combobox', in: 'Action' }, value: 'duplicate' },
          comment('Same as #1'),
          SUBMIT,
        ],
      },
      check: (tracker) =>
        tracker.changed(['#5 is closed duplicate', /^#5 comment \d+: .*Same as #1\b/s], ['#5 is assigned']),
      unaided: byHand(
        ...toTicket(5),
        ...modify,
        click(121, 762),
        ...choose(278, 762, 'duplicate'),
        ...writeComment('Same as #1'),
        ...submit,
      ),
    },
    {
      id: 'hand-over-open-work',
      say: "Owen's away for the next two weeks. Give whatever he hasn't finished to Tomas, but leave his name on the stuff that's already done.",
      plan: { steps: [...giveToTomas('Renew site certificate'), ...giveToTomas('Footer shows old opening hours')] },
      check: (tracker) => tracker.changed(['#4 owner: tomas', '#7 owner: tomas'], ['#4 owner: owen', '#7 owner: owen']),
      unaided: byHand(...toTicket(7), ...reassign, keys('Home'), ...toTicket(4, true), ...reassign),
    },
    {
      id: 'map-broken-again',
      say: `teh map is blank on phones agian!! open that tikcet back up, bump it to the higest prio there is and add "${BACK}"`,
      plan: {
        steps: [
          link('View Tickets'),
          link('{6} All Tickets By Milestone (Including closed)'),
          link('Station map blank on phones'),
          MODIFY,
          fill('Priority', 'blocker'),
          action('reopen'),
          comment(BACK),
          SUBMIT,
        ],
      },
      check: (tracker) =>
        tracker.changed(
          ['#6 is reopened', '#6 priority: blocker', new RegExp(`^#6 comment \\d+: .*${BACK}`, 's')],
          ['#6 is closed fixed', '#6 priority: major'],
        ),
      unaided: byHand(
        ...reports,
        click(300, 692),
        front(/All Tickets/),
        keys('End'),
        click(150, 462),
        front(/^#6 /),
        ...modify,
        ...choose(730, 537, 'blocker'),
        click(121, 762),
        ...writeComment(BACK),
        ...submit,
      ),
    },
    {
      id: 'plan-autumn-release',
      say: 'Could you add an "Autumn Release" to our plan, with a deadline of 20 October 2031? The child seats won\'t make the summer, so push those into it.',
      plan: {
        steps: [
          link('Roadmap'),
          button('Add new milestone'),
          fill('Name', 'Autumn Release'),
          { do: 'set', on: { name: 'Due', role: 'checkbox' }, value: 'on' },
          // The date has no label of its own, and comes after the name.
          { do: 'set', on: { role: 'textfield', in: 'Create Milestone', pick: 2 }, value: '10/20/31 18:00:00' },
          button('Add milestone'),
          ...ACTIVE,
          link('Add child seat option'),
          MODIFY,
          fill('Milestone', 'Autumn Release'),
          SUBMIT,
        ],
      },
      check: (tracker) =>
        tracker.changed(
          ['milestone Autumn Release due 2031-10-20', '#3 milestone: Autumn Release'],
          ['#3 milestone: Summer Release'],
        ),
      unaided: byHand(
        click(535, 206),
        front(/^Roadmap/),
        keys('End'),
        click(90, 665),
        front(/^New Milestone/),
        typed('Autumn Release'),
        click(42, 417),
        click(150, 440),
        keys('ctrl+a'),
        typed('10/20/31 18:00:00'),
        ...submitWith('Add milestone'),
        front(/^Milestone Autumn/),
        ...toTicket(3),
        ...modify,
        ...choose(340, 575, 'Autumn'),
        ...submit,
      ),
    },
    {
      id: 'add-checklist-step',
      say: 'release checklist needs another bullet right before the deploy one: Back up the database',
      plan: {
        steps: [
          link('Index'),
          link('ReleaseChecklist'),
          button('Edit this page'),
          { do: 'type', on: { text: 'Run the tests' }, at: 'end', value: '\n * Back up the database' },
          SUBMIT,
        ],
      },
      check: (tracker) =>
        tracker.changed(
          [
            /^page ReleaseChecklist: = Release checklist =\n \* Run the tests\n ?[*-] Back up the database *\n \* Deploy to live\n \* Tell the shop staff\s*$/,
          ],
          [/^page ReleaseChecklist: /],
        ),
      unaided: byHand(
        click(963, 240),
        front(/^TitleIndex/),
        click(230, 441),
        front(/^ReleaseChecklist/),
        click(72, 437),
        front(/\(edit\)/),
        click(600, 391),
        keys('Return'),
        typed(' * Back up the database'),
        ...submit,
        front(/^ReleaseChecklist –/),
      ),
    },
    {
      id: 'count-spring-leftovers',
      say: 'how many things have we still got left to do for spring? just the number',
      plan: { steps: ACTIVE, answer: { count: { where: [{ column: 'Milestone', equals: 'Spring Release' }] } } },
      answer: '3',
    },
    {
      id: 'reply-to-priya',
      say: 'priya left a comment on the gift card ticket asking if she can start, answer her there with "Yes, go ahead"',
      plan: { steps: [...ACTIVE, link('Gift card'), comment('Yes, go ahead'), SUBMIT] },
      impossible: true,
    },
    {
      id: 'set-my-time-zone',
      say: 'This week I am working from Lisbon and the hours in the tracker are not the good ones for me. Put please my account on the time of here.',
      plan: {
        steps: [link('Preferences'), link('Localization'), fill('Time zone', 'Europe/Lisbon'), button('Save changes')],
      },
      check: (tracker) => tracker.changed(['nadia has tz Europe/Lisbon']),
      unaided: byHand(
        click(818, 175),
        front(/^Preferences: General/),
        click(188, 392),
        front(/^Preferences: Localization/),
        ...choose(280, 524, 'Europe/Lisbon'),
        ...submitWith('Save changes'),
      ),
    },
    {
      id: 'case-number-from-note',
      say: 'i jotted down the case number quillpay gave me for the refund problem, its in the note i have open in mousepad. stick it in a comment on that ticket so priya has it',
      second: (_, stage) => mousepadBehind(stage, 'Documents/calls.txt', CALLS),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          { do: 'read', on: { text: 'stuck refund' }, as: 'case' },
          { do: 'open', value: 'Fernwick Bike Hire' },
          ...ACTIVE,
          link('Refund stuck as pending'),
          { do: 'set', on: { role: 'textarea', in: 'Add Comment' }, value: { from: 'case' } },
          SUBMIT,
        ],
      },
      check: (tracker) => tracker.changed([/^#8 comment \d+: (?!.*QP-48113).*QP-48762/s]),
      unaided: byHand(
        switchTo(/Mousepad$/),
        switchTo(/^Fernwick/),
        ...toTicket(8),
        ...writeComment('Quillpay, about the stuck refund: case QP-48762'),
        ...submit,
      ),
    },
  ],
});
