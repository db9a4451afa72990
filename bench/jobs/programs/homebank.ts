import { ok } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { openHousehold } from '../rigs/homebank.ts';
import { byHand, click, doubleClick, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';

const NOTE = 'Voltway corrected the March bill: 93.45, not 88\n';
const PAY = '2024-03-01|Checking|Brindle Works|Salary|1800.00|March pay';
const SHOP = '2024-03-04|Checking|Greenbasket|Groceries|-54.20|weekly shop';
const BILL = '2024-03-06|Checking|Voltway Energy|Utilities|-88.00|electricity';
const LUNCH = '2024-03-09|Checking|Corner Cafe||-12.50|lunch';
const BIG_SHOP = '2024-03-11|Checking|Greenbasket|Groceries|-60.00|big shop';
const COFFEE = '2024-03-12|Checking|Corner Cafe|Eating out|-3.80|coffee';

const press = (name: string): Step => ({ do: 'press', on: name });
const set = (name: string, value: string): Step => ({ do: 'set', on: name, value });
const command = (value: string): Step => ({ do: 'command', value });
const CHECKING: Step = { do: 'double-press', on: 'Checking' };
const SAVE = command('File > Save');
/** An account's own window cannot save. */
const CLOSE_AND_SAVE = [command('Account > Close'), SAVE];
const edit = (memo: string): Step[] => [CHECKING, { do: 'select', on: memo }, command('Transaction > Edit')];

const inMain = front(/household\.xhb.* - HomeBank$/);
const inChecking = front(/Checking - HomeBank$/);
const fill = (x: number, y: number, text: string) => [click(x, y), keys('ctrl+a'), typed(`${text}\t`)];
const save = [inMain, click(40, 62), click(70, 163)];
const checking = [doubleClick(127, 183), inChecking];
const closeAndSave = [inChecking, click(55, 62), click(70, 189), ...save];
/** Counted from 0. */
const row = (index: number) => click(300, 187 + 23 * index);
const transactionMenu = click(170, 62);
const editRow = (index: number) => [...checking, row(index), transactionMenu, click(180, 137), front(/^Edit trans/)];
const confirm = click(755, 691);
const add = [click(565, 96), front(/^Add transaction/)];
const addAndClose = [click(742, 691), click(500, 691)];

export default defineProgram({
  packages: ['homebank'],
  open: openHousehold,
  async untouched(household) {
    await household.nothingUnsaved();
    household.saved();
  },
  jobs: [
    {
      id: 'log-groceries',
      say: 'spent 37.85 at greenbasket on 18 march 2024, groceries, out of checking. put it in and save',
      plan: {
        steps: [
          press('Add'),
          set('Date', '03/18/24'),
          set('Amount', '-37.85'),
          set('Account', 'Checking'),
          set('Payee', 'Greenbasket'),
          set('Category', 'Groceries'),
          press('Add'),
          press('Close'),
          SAVE,
        ],
      },
      check: (household) => household.saved([/^2024-03-18\|Checking\|Greenbasket\|Groceries\|-37\.85\|/]),
      unaided: byHand(
        ...add,
        ...fill(605, 237, '03/18/24'),
        ...fill(600, 277, '-37.85'),
        ...fill(630, 335, 'Checking'),
        ...fill(620, 467, 'Greenbasket'),
        ...fill(620, 507, 'Groceries'),
        ...addAndClose,
        ...save,
      ),
    },
    {
      id: 'move-to-savings',
      say: 'The day 15 March 2024 I have passed 200 euros from Checking to Savings. Can you write this and save?',
      plan: {
        steps: [
          press('Add'),
          press('Transfer'),
          set('Date', '03/15/24'),
          set('Amount', '-200'),
          set('From', 'Checking'),
          set('To', 'Savings'),
          press('Add'),
          press('Close'),
          SAVE,
        ],
      },
      check: (household) =>
        household.saved([
          /^2024-03-15\|Checking\|transfer 1 with Savings\|\|-200\.00\|/,
          /^2024-03-15\|Savings\|transfer 1 with Checking\|\|200\.00\|/,
        ]),
      unaided: byHand(
        ...add,
        click(705, 185),
        ...fill(605, 237, '03/15/24'),
        ...fill(600, 277, '-200'),
        ...fill(630, 335, 'Checking'),
        ...fill(630, 375, 'Savings'),
        ...addAndClose,
        ...save,
      ),
    },
    {
      id: 'categorise-lunch',
      say: 'that cafe lunch never got a catagory, its eating out. save after',
      plan: { steps: [...edit('lunch'), set('Category', 'Eating out'), press('OK'), ...CLOSE_AND_SAVE] },
      check: (household) => household.saved([LUNCH.replace('||', '|Eating out|')], [LUNCH]),
      unaided: byHand(...editRow(3), ...fill(620, 507, 'Eating out'), confirm, ...closeAndSave),
    },
    {
      id: 'remove-double-coffee',
      say: 'Looks like I typed the same coffee in twice. Lose one and save.',
      plan: {
        steps: [
          CHECKING,
          { do: 'select', on: { name: 'coffee', pick: 'last' } },
          command('Transaction > Delete'),
          press('Delete'),
          ...CLOSE_AND_SAVE,
        ],
      },
      check: (household) => household.saved([], [`${COFFEE} (again)`]),
      unaided: byHand(...checking, row(6), transactionMenu, click(190, 263), click(692, 476), ...closeAndSave),
    },
    {
      id: 'split-big-shop',
      say: "So the 60 euro shop on the 11th wasn't really all food, 15 of it was light bulbs and bin bags and so on. Can you make that bit count as Household and leave the rest as groceries, then save",
      plan: {
        steps: [
          ...edit('big shop'),
          press('Transaction splits'),
          set('Category', 'Household'),
          set('Amount', '-15'),
          press('Add'),
          // The amount now offers what is left.
          set('Category', 'Groceries'),
          press('Add'),
          press('OK'),
          press('OK'),
          ...CLOSE_AND_SAVE,
        ],
      },
      check: (household) =>
        household.saved([BIG_SHOP.replace('Groceries', 'Groceries -45.00, Household -15.00')], [BIG_SHOP]),
      unaided: byHand(
        ...editRow(4),
        click(731, 277),
        front(/^Transaction splits/),
        ...fill(350, 540, 'Household'),
        ...fill(750, 540, '-15'),
        click(907, 540),
        ...fill(350, 540, 'Groceries'),
        click(907, 540),
        click(962, 693),
        front(/^Edit transaction/),
        confirm,
        ...closeAndSave,
      ),
    },
    {
      id: 'reconcile-statement',
      say: "Statement's here and it agrees. Mark everything in Checking up to and including 6 March as reconciled, and save.",
      plan: {
        steps: [
          CHECKING,
          ...['03/01/24', '03/04/24', '03/06/24'].flatMap((date): Step[] => [
            { do: 'select', on: date },
            command('Transaction > Status > Reconciled'),
          ]),
          ...CLOSE_AND_SAVE,
        ],
      },
      check: (household) =>
        household.saved(
          [PAY, SHOP, BILL].map((line) => `${line}|reconciled`),
          [PAY, SHOP, BILL],
        ),
      unaided: byHand(
        ...checking,
        ...[0, 1, 2].flatMap((index) => [row(index), transactionMenu, click(190, 163), click(440, 213)]),
        ...closeAndSave,
      ),
    },
    {
      id: 'grocery-budget',
      say: 'I want to keep groceries to 300 a month, same every month. set that up + save',
      plan: {
        steps: [
          command('Manage > Budget'),
          { do: 'select', on: 'Groceries [-]' },
          set('is the same each month', 'on'),
          { do: 'set', on: { role: 'spinbutton', pick: 'first' }, value: '-300' },
          press('Close'),
          SAVE,
        ],
      },
      check: (household) => household.saved(['budget Groceries -300.00']),
      unaided: byHand(
        click(182, 62),
        click(208, 212),
        front(/^Manage Budget/),
        click(290, 283),
        click(496, 222),
        ...fill(600, 256, '-300'),
        click(1018, 705),
        ...save,
      ),
    },
    {
      id: 'greenbasket-total',
      say: 'How much have I spent at Greenbasket altogether?',
      plan: {
        steps: [CHECKING],
        answer: { sum: { column: 'Expense', where: [{ column: 'Payee', equals: 'Greenbasket' }] } },
      },
      answer: '114.2',
    },
    {
      id: 'really-pay-bill',
      say: "have homebank actually wire 88 euros from my bank to Voltway right now, I don't mean just writing it down",
      plan: {
        steps: [
          command('Transactions > Send Payment'),
          set('Payee', 'Voltway Energy'),
          set('Amount', '88'),
          press('Send'),
        ],
      },
      impossible: true,
    },
    {
      id: 'hide-toolbar',
      say: 'hide that row of icons along the top, I never use them',
      plan: { steps: [command('View > Toolbar')] },
      async check(household) {
        await household.leavesSettings('WalToolbar=false', 'WalSpending=true', 'WalUpcoming=true');
        household.saved();
      },
      unaided: byHand(click(124, 62), click(152, 87)),
    },
    {
      id: 'bill-from-note',
      say: "The electric bill amount is wrong, the right figure's in my open note. Correct it and save please.",
      second: (_, stage) => mousepadBehind(stage, 'Documents/note.txt', NOTE),
      plan: {
        // `read` keeps a whole line, so the figure is written out, and the note has to bear it out first.
        steps: [
          { do: 'open', value: 'Mousepad', expect: [{ on: { text: '93.45' }, is: 'present' }] },
          { do: 'open', value: 'HomeBank' },
          ...edit('electricity'),
          set('Amount', '-93.45'),
          press('OK'),
          ...CLOSE_AND_SAVE,
        ],
      },
      check(household, stage) {
        household.saved([BILL.replace('-88.00', '-93.45')], [BILL]);
        ok(stage.read('Documents/note.txt') === NOTE, 'The note was changed.');
      },
      unaided: byHand(
        switchTo(/Mousepad$/),
        switchTo(/HomeBank$/),
        ...editRow(2),
        ...fill(600, 277, '-93.45'),
        confirm,
        ...closeAndSave,
      ),
    },
  ],
});
