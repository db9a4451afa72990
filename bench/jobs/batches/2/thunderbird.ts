import { ok } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunderbird.ts';
import { PROFILE, rowsOf, same } from '../../rigs/browser-profile.ts';
import { preferencesOf } from '../../rigs/mozilla.ts';

const NEW_ADDRESS = 'nina.park@example.org';

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'reply-to-and-organisation',
      say: 'replies to my mails should go to office@example.com, and put Reed Joinery as my organisation while your there',
      plan: {
        steps: [
          { do: 'command', value: 'Account Settings' },
          { do: 'select', on: 'sam@example.com' },
          { do: 'set', on: 'Reply-to Address', value: 'office@example.com' },
          { do: 'set', on: 'Organization', value: 'Reed Joinery' },
          // A field of this page is saved when it is left.
          { do: 'key', value: 'Tab' },
        ],
      },
      check(mail, stage) {
        const preferences = preferencesOf(stage);
        const keys = ['fullName', 'useremail', 'reply_to', 'organization'];
        same(
          'The identity is',
          keys.map((key) => `${key}=${preferences[`mail.identity.id1.${key}`] ?? ''}`),
          [
            'fullName=Sam Reed',
            'useremail=sam@example.com',
            'reply_to=office@example.com',
            'organization=Reed Joinery',
          ],
        );
        mail.changed();
      },
    },
    {
      id: 'draft-forward',
      say: "Could you forward Nina's lunch email to tom@example.com? Don't send it yet, just keep it as a draft.",
      plan: {
        steps: [
          { do: 'select', on: 'Lunch on Friday?' },
          { do: 'press', on: 'Forward' },
          { do: 'set', on: 'To', value: 'tom@example.com' },
          { do: 'key', value: 'Enter' },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check(mail, stage) {
        mail.changed({ added: 'Drafts/Fwd: Lunch on Friday?' });
        // Each save appends the draft again.
        const drafts = stage.read(`${PROFILE}/Mail/Local Folders/Drafts`).replaceAll('\r', '');
        const draft = drafts.split(/^From .*\n/m).at(-1) ?? '';
        const recipients = draft.slice(0, draft.indexOf('\n\n')).match(/^(To|Cc|Bcc): .*(\n\s.*)*/gim) ?? [];
        same('The draft is to', recipients.join(' ').match(/[\w.]+@[\w.]+/g) ?? [], ['tom@example.com']);
        ok(draft.includes('12:30'), "The draft lacks Nina's message.");
      },
    },
    {
      id: 'amount-due',
      say: 'how much do i owe acme according to their email',
      plan: {
        steps: [
          { do: 'select', on: 'Invoice 2291' },
          { do: 'read', on: { text: 'Amount due' }, as: 'amount' },
        ],
        answer: { from: 'amount' },
      },
      answer: '148',
    },
    {
      id: 'change-address',
      say: 'Nina Park have new email address, nina.park@example.org. Please change in my address book, old one is not good anymore',
      plan: {
        steps: [
          { do: 'press', on: 'Address Book' },
          { do: 'select', on: 'Nina Park nina@example.com' },
          { do: 'press', on: { name: 'Edit', role: 'button' } },
          { do: 'set', on: 'Email address', value: NEW_ADDRESS },
          { do: 'press', on: 'Save' },
        ],
      },
      check(mail, stage) {
        const cards = rowsOf(
          stage.path(`${PROFILE}/abook.sqlite`),
          "select value from properties where name in ('DisplayName', 'PrimaryEmail', 'SecondEmail') and value != ''",
        );
        same('The address book holds', cards, ['Nina Park', NEW_ADDRESS]);
        // The rig expects Nina's first address. It objects to that only once the mail has passed.
        try {
          mail.changed();
        } catch (error) {
          if (!(error instanceof Error && error.message.startsWith('The contacts are'))) throw error;
        }
        const events = rowsOf(stage.path(`${PROFILE}/calendar-data/local.sqlite`), 'select title from cal_events');
        same('The events are', events, []);
        same('The signature is', [preferencesOf(stage)['mail.identity.id1.htmlSigText'] ?? ''], ['']);
      },
    },
  ],
});
