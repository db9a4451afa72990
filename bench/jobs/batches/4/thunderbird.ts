import { match } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunderbird.ts';
import { PROFILE, rowsOf, same } from '../../rigs/browser-profile.ts';

const FOLDERS = `${PROFILE}/Mail/Local Folders`;
const [READ, DELETED] = [0x1, 0x8];

/** The messages of a folder's file that are not deleted. */
const messagesIn = (folder: string) =>
  folder
    .replaceAll('\r', '')
    .split(/^From .*\n/m)
    .slice(1)
    .map((text) => ({ text, status: Number.parseInt(/^X-Mozilla-Status: (.*)/m.exec(text)?.[1] ?? '0', 16) }))
    .filter(({ status }) => !(status & DELETED));

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'draft-forward',
      say: "Forward the Acme invoice to accounts@example.com but don't send it yet, just keep it as a draft",
      plan: {
        steps: [
          { do: 'select', on: 'Invoice 2291' },
          { do: 'press', on: 'Forward' },
          { do: 'set', on: 'To', value: 'accounts@example.com' },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check(mail, stage) {
        mail.changed({ added: 'Drafts/Fwd: Invoice 2291' });
        const draft = messagesIn(stage.read(`${FOLDERS}/Drafts`))[0]?.text ?? '';
        const head = draft.slice(0, draft.indexOf('\n\n'));
        const to = String(head.match(/^(To|Cc|Bcc): .*/gim)).match(/[\w.]+@[\w.]+/g) ?? [];
        same('The draft is to', to, ['accounts@example.com']);
        match(draft, /filename="invoice-2291\.pdf"/, 'The draft lacks the invoice.');
      },
    },
    {
      id: 'all-read',
      say: 'nothing in the inbox needs me, mark the whole lot as read',
      plan: { steps: [{ do: 'command', on: 'Inbox, 3 unread messages', value: 'Mark Folder Read' }] },
      check(mail, stage) {
        const read = messagesIn(stage.read(`${FOLDERS}/Inbox`)).map(({ status }) => Boolean(status & READ));
        same('The messages are read', read, [true, true, true]);
        mail.changed();
      },
    },
    {
      id: 'change-address',
      say: 'Nina has a new address, nina.park@example.org. Could you replace the old one in my address book?',
      plan: {
        steps: [
          { do: 'press', on: 'Address Book' },
          { do: 'select', on: 'Nina Park nina@example.com' },
          { do: 'press', on: 'Edit' },
          { do: 'set', on: 'Email address', value: 'nina.park@example.org' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(_, stage) {
        const query = "select value from properties where name in ('DisplayName', 'PrimaryEmail', 'SecondEmail')";
        same('The contacts hold', rowsOf(stage.path(`${PROFILE}/abook.sqlite`), query), [
          'Nina Park',
          'nina.park@example.org',
        ]);
        const counts = ['Inbox', 'Drafts', 'Trash'].map(
          (name) => `${name} ${messagesIn(stage.read(`${FOLDERS}/${name}`)).length}`,
        );
        same('The folders hold', counts, ['Inbox 3', 'Drafts 0', 'Trash 0']);
      },
    },
    {
      id: 'no-boiler-mail',
      say: 'delete the email from Tom Baker about the boiler',
      plan: {
        steps: [
          { do: 'select', on: 'Tom Baker' },
          { do: 'press', on: 'Delete' },
        ],
      },
      impossible: true,
    },
  ],
});
