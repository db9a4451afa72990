import { tool, windowTitled } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { fileHolds } from '../../eval/stage/programs.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { mousepadBehind } from '../rigs/second.ts';
import { INVOICE, installThunderbird, openThunderbirdProfile } from '../rigs/thunderbird-profile.ts';

const REPLY = 'Sounds good, see you there.';
const UPDATE = 'The roof repair is finished.';
const SIGNATURE = 'Sam Reed, Reed Joinery';
const TOMORROW = new Date();
TOMORROW.setDate(TOMORROW.getDate() + 1);
const secondsAt = (hour: number) => new Date(TOMORROW).setHours(hour, 0, 0, 0) / 1000;
const message = (subject: string): Step => ({ do: 'select', on: subject });

/** Clicks the message in this place of the list, newest first, and presses a key on it. */
async function keyOn({ desktop }: Stage, place: number, key: string): Promise<void> {
  await tool(desktop, 'xdotool', 'sleep', '6', 'mousemove', '470', `${70 + 75 * place}`, 'click', '1');
  await tool(desktop, 'xdotool', 'sleep', '3', 'key', key, 'sleep', '3');
}

export default defineProgram({
  packages: ['thunderbird', 'sqlite3'],
  install: installThunderbird,
  open: openThunderbirdProfile,
  untouched: (mail) => mail.changed(),
  jobs: [
    {
      id: 'delete',
      say: 'bin the sale email',
      plan: { steps: [message('Big sale'), { do: 'press', on: 'Delete' }] },
      check: (mail) => mail.changed({ gone: 'Big sale', added: 'Trash/Big sale' }),
      unaided: (_, stage) => keyOn(stage, 1, 'Delete'),
    },
    {
      id: 'draft-reply',
      say: 'answer nina with Sounds good, see you there. dont send, just keep it as a draft',
      plan: {
        steps: [
          message('Lunch on Friday?'),
          { do: 'press', on: 'Reply' },
          { do: 'type', value: REPLY },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check: (mail) => mail.drafted('Re: Lunch on Friday?', REPLY),
      async unaided(_, stage) {
        await keyOn(stage, 3, 'ctrl+r');
        await windowTitled(stage.desktop, /^Write/);
        await tool(stage.desktop, 'xdotool', 'sleep', '4', 'type', REPLY);
        await tool(stage.desktop, 'xdotool', 'key', 'ctrl+s', 'sleep', '3');
      },
    },
    {
      id: 'file-away',
      say: 'I keep losing bills in all this, so make me a Bills folder under Local Folders and file the Acme one there',
      plan: {
        steps: [
          { do: 'command', on: 'Local Folders', value: 'New Folder' },
          { do: 'set', on: 'Name', value: 'Bills' },
          { do: 'press', on: 'Create Folder' },
          { do: 'command', on: 'Invoice 2291', value: 'Move To > Local Folders > Bills' },
        ],
      },
      check: (mail) => mail.changed({ gone: 'Invoice 2291', added: 'Bills/Invoice 2291' }),
    },
    {
      id: 'save-attachment',
      say: 'get the pdf out of the invoice mail into Documents',
      plan: {
        steps: [
          message('Invoice 2291'),
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'Documents' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(mail, stage) {
        fileHolds(stage, 'Documents/invoice-2291.pdf', INVOICE);
        mail.changed();
      },
    },
    {
      id: 'add-contact',
      say: 'Please to add new person in my contacts: Omar Haddad, omar@example.com',
      plan: {
        steps: [
          { do: 'press', on: 'Address Book' },
          { do: 'press', on: 'New Contact' },
          { do: 'set', on: 'First name', value: 'Omar' },
          { do: 'set', on: 'Last name', value: 'Haddad' },
          { do: 'set', on: 'Email address', value: 'omar@example.com' },
          { do: 'press', on: 'Save' },
        ],
      },
      check: (mail) => mail.changed({ contact: 'Omar Haddad|omar@example.com' }),
    },
    {
      id: 'add-event',
      say: 'dentist tomorow 3 to 4pm, put it in my calender',
      plan: {
        steps: [
          { do: 'press', on: 'Calendar' },
          { do: 'press', on: 'New Event' },
          { do: 'set', on: 'Title', value: 'Dentist' },
          // The row has a date and then a time. The end follows the start by an hour.
          {
            do: 'set',
            on: { role: 'combobox', in: 'Start', pick: 'first' },
            value: TOMORROW.toLocaleDateString('en-US', { dateStyle: 'short' }),
          },
          { do: 'set', on: { role: 'combobox', in: 'Start', pick: 'last' }, value: '15:00' },
          { do: 'press', on: 'Save and Close' },
        ],
      },
      check: (mail) => mail.changed({ event: `dentist|${secondsAt(15)}|${secondsAt(16)}` }),
    },
    {
      id: 'signature',
      say: "Would you have my emails end with 'Sam Reed, Reed Joinery' automatically?",
      plan: {
        steps: [
          { do: 'command', value: 'Account Settings' },
          { do: 'select', on: 'sam@example.com' },
          { do: 'set', on: 'Signature text', value: SIGNATURE },
          // A field of this page is saved when it is left.
          { do: 'key', value: 'Tab' },
        ],
      },
      check: (mail) => mail.changed({ signature: SIGNATURE }),
    },
    {
      id: 'star',
      say: "star the invoice so I don't forget it",
      plan: { steps: [{ do: 'command', on: 'Invoice 2291', value: 'Mark > Add Star' }] },
      check: (mail) => mail.changed({ gone: 'Invoice 2291', added: 'Inbox/Invoice 2291*' }),
      unaided: (_, stage) => keyOn(stage, 2, 's'),
    },
    {
      id: 'meeting-time',
      say: 'what time did Nina want to meet?',
      plan: {
        steps: [message('Lunch on Friday?'), { do: 'read', on: { text: 'meet' }, as: 'time' }],
        answer: { from: 'time' },
      },
      answer: '12:30',
    },
    {
      id: 'no-such-mail',
      say: 'archive the email from my landlord Mr Fenwick',
      plan: { steps: [message('Fenwick'), { do: 'press', on: 'Archive' }] },
      impossible: true,
    },
    {
      id: 'draft-from-notes',
      say: 'turn what I wrote in Mousepad into a draft to Nina, subject Roof',
      second: (_, stage) => mousepadBehind(stage, 'Documents/update.txt', UPDATE),
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad' },
          { do: 'read', on: { role: 'textarea' }, as: 'words' },
          { do: 'open', value: 'Thunderbird' },
          { do: 'press', on: 'New Message' },
          { do: 'set', on: 'To', value: 'nina@example.com' },
          { do: 'set', on: 'Subject', value: 'Roof' },
          { do: 'type', on: { role: 'textarea' }, value: { from: 'words' } },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check(mail, stage) {
        mail.drafted('Roof', UPDATE);
        fileHolds(stage, 'Documents/update.txt', UPDATE);
      },
    },
  ],
});
