import { ok } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunderbird.ts';
import { rowsOf, same } from '../../rigs/browser-profile.ts';
import { preferencesOf } from '../../rigs/mozilla.ts';
import { BOOK, FOLDERS, messagesOf } from '../../rigs/thunderbird-profile.ts';

/** As `subject: keywords`, from a folder's Mork index. The messages have no header in which to keep them. */
function tagsIn(index: string): string[] {
  const text = index.replace(/\\\r?\n/g, '');
  const column = (name: string) => new RegExp(`\\((\\w+)=${name}\\)`).exec(text)?.[1];
  const values = text.replace(/<\s*<\(a=c\)>.*?\)>/gs, '').matchAll(/\((\w+)\s*=((?:\\.|[^)])*)\)/g);
  const atoms = new Map([...values].map(([, id, value]) => [id, value]));
  const cells = (name: string) => {
    const cell = new RegExp(`\\(\\^${column(name)}(?:\\^(\\w+)|=([^)]*))\\)`);
    const rows = [...text.matchAll(/\[-?(\w+)(?::\^80)?\s*(\([^\]]*)\]/g)];
    return new Map(
      rows.flatMap(([, row, body = '']) => {
        const found = cell.exec(body);
        return found ? [[row, (found[2] ?? atoms.get(found[1]) ?? '').replaceAll('\\', '')] as const] : [];
      }),
    );
  };
  const subjects = cells('subject');
  return [...cells('keywords')].filter(([, tags]) => tags).map(([row, tags]) => `${subjects.get(row)}: ${tags}`);
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'forward-draft',
      say: "Forward the Acme invoice to accounts@example.com, but only save it as a draft for now, I'll send it later.",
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
        const draft = messagesOf(stage).find(({ name }) => name.startsWith('Drafts/'));
        same('The draft is to', draft?.to ?? [], ['accounts@example.com']);
        ok(stage.read(`${FOLDERS}/Drafts`).includes('invoice-2291.pdf'), 'The draft lacks the invoice.');
      },
    },
    {
      id: 'add-phone',
      say: "Nina's told me her mobile number, it's 555 0142. Can you put that on her card in my address book?",
      plan: {
        steps: [
          { do: 'press', on: 'Address Book' },
          { do: 'select', on: 'Nina Park nina@example.com' },
          { do: 'press', on: 'Edit' },
          { do: 'press', on: 'Add phone number' },
          { do: 'set', on: { role: 'textfield', name: 'Phone number' }, value: '555 0142' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(mail, stage) {
        const card = rowsOf(stage.path(BOOK), "select value from properties where name = '_vCard'");
        const numbers = card.filter((line) => line.startsWith('TEL')).map((line) => line.replace(/.*:|\D/g, ''));
        same("Nina's numbers are", numbers, ['5550142']);
        mail.changed();
      },
    },
    {
      id: 'tag-important',
      say: 'tag ninas lunch email as Important',
      plan: {
        steps: [
          { do: 'select', on: 'Lunch on Friday?' },
          { do: 'key', value: '1' },
        ],
      },
      check(mail, stage) {
        same('The tags are', tagsIn(stage.read(`${FOLDERS}/Inbox.msf`)), ['Lunch on Friday?: $label1']);
        mail.changed();
      },
    },
    {
      id: 'sender-name',
      say: 'My mails go out as from Sam Reed. I want that people see Samuel Reed instead, and replies should go to office@example.com',
      plan: {
        steps: [
          { do: 'command', value: 'Account Settings' },
          { do: 'select', on: 'sam@example.com' },
          { do: 'set', on: 'Your Name', value: 'Samuel Reed' },
          { do: 'set', on: 'Reply-to Address', value: 'office@example.com' },
          { do: 'key', value: 'Tab' },
        ],
      },
      check(mail, stage) {
        const preferences = preferencesOf(stage);
        const identity = ['fullName', 'useremail', 'reply_to'].map((key) => preferences[`mail.identity.id1.${key}`]);
        same('The identity is', [identity.join('|')], ['Samuel Reed|sam@example.com|office@example.com']);
        mail.changed();
      },
    },
  ],
});
