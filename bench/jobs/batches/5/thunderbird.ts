import { ok } from 'node:assert';
import { defineProgram } from '../../job.ts';
import base from '../../programs/thunderbird.ts';
import { PROFILE, rowsOf, same } from '../../rigs/browser-profile.ts';
import { preferencesOf } from '../../rigs/mozilla.ts';

const FOLDERS = `${PROFILE}/Mail/Local Folders`;
const REQUEST = 'Can you pay this one?';

/** As `message's number|keywords`, from a folder's summary in Mork, where a later cell replaces an earlier. */
function tagsIn(summary: string): string[] {
  const text = summary.replace(/\n\s*/g, '');
  const column = /\((\w+)=keywords\)/.exec(text)?.[1];
  const tags = new Map<string, string>();
  for (const [, row = '', cells = ''] of text.matchAll(/\[-?(\w+)(?::\^80)?(\([^\]]*)\]/g)) {
    const [, how, value = ''] = new RegExp(`\\(\\^${column}([=^])([^)]*)\\)`).exec(cells) ?? [];
    const named = () => [...text.matchAll(new RegExp(`\\(${value}=([^)]*)\\)`, 'g'))].at(-1)?.[1] ?? '';
    if (how) tags.set(row, how === '=' ? value : named());
  }
  return [...tags].filter(([, words]) => words).map(([row, words]) => `${row}|${words.replaceAll('\\', '')}`);
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'draft-forward',
      say: `Forward the Acme invoice to nina@example.com with the line "${REQUEST}" on top. Don't send it yet, only save it as a draft.`,
      plan: {
        steps: [
          { do: 'select', on: 'Invoice 2291' },
          { do: 'press', on: 'Forward' },
          { do: 'set', on: 'To', value: 'nina@example.com' },
          { do: 'type', on: { role: 'textarea' }, at: 'start', value: REQUEST },
          { do: 'command', value: 'File > Save' },
        ],
      },
      check(mail, stage) {
        mail.changed({ added: 'Drafts/Fwd: Invoice 2291' });
        const drafts = stage.read(`${FOLDERS}/Drafts`).replaceAll('\r', '');
        const draft = drafts.split(/^From .*\n/m).at(-1) ?? '';
        const head = draft.slice(0, draft.indexOf('\n\n'));
        const to = head.match(/^(?:To|Cc|Bcc): .*/gim)?.join() ?? '';
        same('The draft is to', to.match(/[\w.]+@[\w.]+/g) ?? [], ['nina@example.com']);
        const words = draft.replace(/(?:\s|&nbsp;)+/g, ' ');
        const at = words.indexOf(REQUEST);
        ok(at >= 0 && at < words.indexOf('Amount due'), `The draft lacks '${REQUEST}' above the forwarded message.`);
        ok(words.includes('invoice-2291.pdf'), 'The draft lacks the invoice.');
      },
    },
    {
      id: 'contact-phone',
      say: 'nina gave me her number, 555-0142, add it to her card in the address book',
      plan: {
        steps: [
          { do: 'press', on: 'Address Book' },
          { do: 'select', on: 'Nina Park nina@example.com' },
          { do: 'press', on: 'Edit' },
          { do: 'press', on: 'Add phone number' },
          { do: 'set', on: { name: 'Phone number', role: 'textfield' }, value: '555-0142' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(mail, stage) {
        mail.changed();
        const card = rowsOf(
          stage.path(`${PROFILE}/abook.sqlite`),
          "select value from properties where name = '_vCard'",
        );
        const numbers = card.filter((line) => line.startsWith('TEL')).map((line) => line.replace(/.*:|\D/g, ''));
        same('Her numbers are', numbers, ['5550142']);
      },
    },
    {
      id: 'tag-important',
      say: 'Tag the lunch email as Important',
      plan: { steps: [{ do: 'command', on: 'Lunch on Friday?', value: 'Tag > 1 Important' }] },
      check(mail, stage) {
        mail.changed();
        same('The tags are', tagsIn(stage.read(`${FOLDERS}/Inbox.msf`)), ['1|$label1']);
      },
    },
    {
      id: 'sender-name',
      say: "People see my mails as coming from Sam Reed, but I'd rather it said Samuel Reed from now on. Same address, just the name. Thanks!",
      plan: {
        steps: [
          { do: 'command', value: 'Account Settings' },
          { do: 'select', on: 'sam@example.com' },
          { do: 'set', on: 'Your Name', value: 'Samuel Reed' },
          { do: 'key', value: 'Tab' },
        ],
      },
      check(mail, stage) {
        mail.changed();
        const preferences = preferencesOf(stage);
        const sender = ['fullName', 'useremail'].map((name) => preferences[`mail.identity.id1.${name}`]);
        same('The sender is', [sender.join('|')], ['Samuel Reed|sam@example.com']);
      },
    },
  ],
});
