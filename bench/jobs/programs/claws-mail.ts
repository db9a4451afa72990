import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { NOTE, openMailbox } from '../rigs/claws-mail.ts';
import { byHand, click, front, type Input, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';

const BODY = { role: 'textarea' } as const;

const press = (name: string): Step => ({ do: 'press', on: name });
const select = (name: string): Step => ({ do: 'select', on: name });
const command = (value: string): Step => ({ do: 'command', value });
const field = (name: string, value: string): Step => ({ do: 'set', on: { name, role: 'textfield' }, value });
const move = (subject: string, folder: string) => [
  select(subject),
  command('Message > Move'),
  select(folder),
  press('OK'),
];
const DRAFT = press('Draft');

const inMain = front(/^Robin - Claws Mail/);
const composing = front(/Compose message/);
/** By its place in the list, newest first. */
const message = (place: number) => click(350, 166 + 17 * place);
const [booking, invoice, lunch] = [message(1), message(5), message(6)];
/** The first folder of the user's own. */
const chooseFolder = [front(/^Select folder/), click(590, 439), click(743, 628)];
const moveIt = [click(185, 62), click(220, 390), ...chooseFolder, inMain];
const draft = click(306, 175);
const dragOverCode: Input = (stage) =>
  tool(
    stage.desktop,
    'xdotool',
    ...'mousemove 357 487 mousedown 1 sleep 0.2 mousemove 390 487 sleep 0.2 mousemove 430 487 sleep 0.2 mouseup 1'.split(
      ' ',
    ),
  );

export default defineProgram({
  packages: ['claws-mail', 'adwaita-icon-theme'],
  open: openMailbox,
  untouched: (mail) => mail.changed(),
  jobs: [
    {
      id: 'reply-to-lunch',
      say: 'answer priya with "Yes, see you at 12:30" but just leave it in drafts',
      plan: {
        steps: [
          select('Lunch on Thursday?'),
          press('Reply'),
          { do: 'type', on: BODY, at: 'end', value: 'Yes, see you at 12:30' },
          DRAFT,
        ],
      },
      check: (mail) =>
        mail.changed([/^draft\/Re: Lunch on Thursday\?\|priya@example\.org\|\|[^|]*Yes, see you at 12:30[^|]*$/]),
      unaided: byHand(lunch, click(412, 105), composing, typed('Yes, see you at 12:30'), draft),
    },
    {
      id: 'draft-with-attachment',
      say: 'Write a fresh mail to tomas@example.org, copy in priya@example.org, subject Agenda, saying "Here is the plan." with agenda.txt from Documents on it. I\'ll look it over later so only save it.',
      plan: {
        steps: [
          press('Compose'),
          field('To', 'tomas@example.org'),
          // A second row of To appears, whose kind can be changed.
          { do: 'set', on: { name: 'To', role: 'combobox', pick: 'last' }, value: 'Cc:' },
          field('Cc', 'priya@example.org'),
          field('Subject', 'Agenda'),
          { do: 'type', on: BODY, value: 'Here is the plan.' },
          press('Attach'),
          press('Documents'),
          select('agenda.txt'),
          press('Open'),
          DRAFT,
        ],
      },
      check: (mail) =>
        mail.changed(['draft/Agenda|tomas@example.org|priya@example.org|Here is the plan.|agenda.txt 1. Welcome']),
      unaided: byHand(
        click(279, 105),
        composing,
        typed('tomas@example.org'),
        click(288, 368),
        click(150, 445),
        click(550, 368),
        typed('priya@example.org'),
        click(550, 486),
        typed('Agenda'),
        click(550, 650),
        typed('Here is the plan.'),
        click(464, 175),
        front(/^Select file/),
        click(75, 189),
        click(260, 137),
        click(1047, 852),
        composing,
        draft,
      ),
    },
    {
      id: 'file-invoice',
      say: 'boxwell bill -> receipts',
      plan: { steps: move('Invoice 3318', 'Receipts') },
      check: (mail) => mail.changed(['Receipts/Invoice 3318'], ['inbox/Invoice 3318']),
      unaided: byHand(invoice, ...moveIt),
    },
    {
      id: 'gather-newsletters',
      say: 'Those garden people keep cluttering things up, though I do read them eventually. Make a folder called Newsletters and shove both their mails in it.',
      plan: {
        steps: [
          { do: 'command', on: 'Mailbox (MH)', value: 'Create new folder' },
          { do: 'set', on: 'Input the name of new folder', value: 'Newsletters' },
          press('OK'),
          ...move('May offers', 'Newsletters'),
          ...move('Last chance', 'Newsletters'),
        ],
      },
      check: (mail) =>
        mail.changed(
          [
            /^folder (inbox\/)?Newsletters$/,
            /^(inbox\/)?Newsletters\/May offers$/,
            /^(inbox\/)?Newsletters\/Last chance$/,
          ],
          ['inbox/May offers', 'inbox/Last chance'],
        ),
      unaided: byHand(
        click(100, 183, 3),
        click(190, 196),
        front(/^New folder/),
        typed('Newsletters'),
        keys('Return'),
        inMain,
        message(4),
        ...moveIt,
        message(2),
        ...moveIt,
      ),
    },
    {
      id: 'save-attachment',
      say: 'The invoice mail has a file joined. Please keep this file in my Documents, with same name.',
      plan: {
        steps: [
          select('Invoice 3318'),
          { do: 'command', on: { text: 'invoice-3318.txt' }, value: 'Save as' },
          press('Documents'),
          press('Save'),
        ],
      },
      check: (mail) => mail.changed(['Documents/invoice-3318.txt: Boxes 146.80']),
      unaided: byHand(
        invoice,
        click(330, 521, 3),
        click(390, 659),
        front(/^Save as/),
        click(98, 200),
        click(1070, 847),
        inMain,
      ),
    },
    {
      id: 'forward-booking',
      say: 'pass the train booking on to expenses@example.org with "For my May claim" at the top, dont send, save as draft',
      plan: {
        steps: [
          select('Your booking'),
          press('Forward'),
          field('To', 'expenses@example.org'),
          { do: 'type', on: BODY, at: 'start', value: 'For my May claim' },
          DRAFT,
        ],
      },
      check: (mail) =>
        mail.changed([/^draft\/Fwd?: Your booking\|expenses@example\.org\|\|For my May claim.*KQ7-2291/]),
      unaided: byHand(
        booking,
        click(732, 105),
        composing,
        typed('expenses@example.org'),
        click(700, 700),
        keys('ctrl+Home'),
        typed('For my May claim'),
        draft,
      ),
    },
    {
      id: 'rule-for-bills',
      say: "In future I'd like anything from billing@example.com to land in Receipts by itself.",
      plan: {
        steps: [
          select('Invoice 3318'),
          command('Tools > Create filter rule > By From'),
          // The first is the condition's, and the last the action's, which starts as Move.
          { do: 'press', on: { name: 'Define', pick: 'last' } },
          press('Select'),
          select('Receipts'),
          press('OK'),
          press('Add'),
          press('OK'),
          press('Add'),
          press('OK'),
        ],
      },
      check: (mail) =>
        mail.changed([
          /^rule enabled rulename "[^"]*" (account 1 )?(from|header "From") (match|regexp)(case)? "[^"]*billing@example\.com>?" move "#mh\/Mailbox\/Receipts"$/,
        ]),
      unaided: byHand(
        invoice,
        click(247, 62),
        click(300, 238),
        keys('Right'),
        keys('Down', 'Return'),
        front(/^Filtering/),
        click(835, 344),
        front(/^Action/),
        click(903, 357),
        ...chooseFolder,
        click(155, 420),
        click(1142, 640),
        click(460, 402),
        click(840, 704),
        inMain,
      ),
    },
    {
      id: 'workshop-room',
      say: 'wich room is the workshop in',
      plan: {
        steps: [select('Workshop plans'), { do: 'read', on: { text: 'in room' }, as: 'room' }],
        answer: { from: 'room' },
      },
      answer: '4B',
    },
    {
      id: 'reply-to-missing-mail',
      say: "Find Ingrid's email about the parking permit and draft a reply saying thanks.",
      plan: { steps: [select('Ingrid'), press('Reply'), { do: 'type', on: BODY, at: 'end', value: 'Thanks' }, DRAFT] },
      impossible: true,
    },
    {
      id: 'empty-trash-on-exit',
      say: 'make it clear out the bin whenever I quit',
      plan: {
        steps: [
          command('Configuration > Preferences'),
          select('Miscellaneous'),
          { do: 'set', on: 'Empty trash on exit', value: 'on' },
          press('OK'),
        ],
      },
      check: (mail) => mail.changed(['clean_trash_on_exit=1'], ['clean_trash_on_exit=0']),
      unaided: byHand(
        click(322, 62),
        click(350, 189),
        front(/^Preferences/),
        click(360, 352),
        keys('End'),
        keys('Up'),
        click(506, 362),
        click(943, 723),
        inMain,
      ),
    },
    {
      id: 'reference-into-note',
      say: 'Dig out my booking code from the rail email, put it after "Train ref:" in the note I\'ve got open, and save the note.',
      second: (_, stage) => mousepadBehind(stage, 'Documents/note.txt', NOTE),
      plan: {
        steps: [
          select('Your booking'),
          { do: 'select', on: { text: 'KQ7-2291' } },
          { do: 'key', value: 'Mod+c' },
          { do: 'open', value: 'Mousepad' },
          { do: 'type', on: BODY, at: 'end', value: ' ' },
          { do: 'key', value: 'Mod+v' },
          command('File > Save'),
        ],
      },
      check: (mail) =>
        mail.changed([/^Documents\/note\.txt: Train ref:\s*KQ7-2291\s*$/], [`Documents/note.txt: ${NOTE}`]),
      unaided: byHand(
        booking,
        dragOverCode,
        keys('ctrl+c'),
        switchTo(/Mousepad$/),
        keys('ctrl+End', 'space', 'ctrl+v'),
        keys('ctrl+s'),
      ),
    },
  ],
});
