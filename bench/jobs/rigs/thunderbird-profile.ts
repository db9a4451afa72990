import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { copyProfile, execute, keepProfile, makeDocuments, PROFILE, rowsOf, same } from './browser-profile.ts';
import { preferencesOf, QUIET, quit, startMozilla, writePreferences } from './mozilla.ts';

export const FOLDERS = `${PROFILE}/Mail/Local Folders`;
const LOCAL = 'mailbox://nobody@Local%20Folders';
export const BOOK = `${PROFILE}/abook.sqlite`;
const CALENDAR = `${PROFILE}/calendar-data/local.sqlite`;
const HOME = 'calendar.registry.6f1c7b0e-3d52-4a88-9c41-0a5e2b7d9f10';
const TITLE = /^Inbox - Local Folders/;
const [STARRED, DELETED] = [0x4, 0x8];

export const INVOICE = `%PDF-1.1
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>endobj
trailer<</Root 1 0 R>>
%%EOF
`;
const plain = (text: string) => `Content-Type: text/plain; charset=UTF-8\n\n${text}\n`;
const WITH_INVOICE = `Content-Type: multipart/mixed; boundary="part"

--part
${plain('Amount due: $148.00')}
--part
Content-Type: application/pdf; name="invoice-2291.pdf"
Content-Disposition: attachment; filename="invoice-2291.pdf"
Content-Transfer-Encoding: base64

${Buffer.from(INVOICE).toString('base64').replace(/.{76}/g, '$&\n')}
--part--
`;
const MESSAGES = [
  ['Nina Park <nina@example.com>', 'Lunch on Friday?', plain("Shall we meet at 12:30 at Rosa's?")],
  ['Acme Billing <billing@example.com>', 'Invoice 2291', WITH_INVOICE],
  ['Shop Deals <deals@example.com>', 'Big sale', plain('Everything half price.')],
] as const;

/** Local Folders has an Inbox only as the store of a POP account. Its server is never asked. */
const PREFERENCES = {
  ...QUIET,
  'mail.accountmanager.accounts': 'account1,account2',
  'mail.accountmanager.defaultaccount': 'account2',
  'mail.accountmanager.localfoldersserver': 'server1',
  'mail.account.account1.server': 'server1',
  'mail.account.account2.server': 'server2',
  'mail.account.account2.identities': 'id1',
  'mail.server.server1.type': 'none',
  'mail.server.server1.hostname': 'Local Folders',
  'mail.server.server1.name': 'Local Folders',
  'mail.server.server1.userName': 'nobody',
  'mail.server.server1.directory-rel': '[ProfD]Mail/Local Folders',
  'mail.server.server2.type': 'pop3',
  'mail.server.server2.hostname': 'mail.invalid',
  'mail.server.server2.name': 'sam@example.com',
  'mail.server.server2.userName': 'sam',
  'mail.server.server2.deferred_to_account': 'account1',
  'mail.server.server2.login_at_startup': false,
  'mail.server.server2.check_new_mail': false,
  'mail.identity.id1.fullName': 'Sam Reed',
  'mail.identity.id1.useremail': 'sam@example.com',
  'mail.identity.id1.valid': true,
  'mail.identity.id1.reply_on_top': 1,
  'mail.identity.id1.draft_folder': `${LOCAL}/Drafts`,
  'mail.identity.id1.fcc_folder': `${LOCAL}/Sent`,
  'mail.identity.id1.archive_folder': `${LOCAL}/Archives`,
  [`${HOME}.name`]: 'Home',
  [`${HOME}.type`]: 'storage',
  [`${HOME}.uri`]: 'moz-storage-calendar://',
  [`${HOME}.calendar-main-default`]: true,
  [`${HOME}.calendar-main-in-composite`]: true,
  'mail.rights.version': 1,
  'mail.shell.checkDefaultClient': false,
  'mail.inappnotifications.enabled': false,
  'mailnews.start_page.enabled': false,
  'mailnews.start_page_override.mstone': 'ignore',
  'offline.startup_state': 3,
};

function inbox(): string {
  return MESSAGES.map(([from, subject, content], index) => {
    const date = new Date(Date.now() - (3 - index) * 3_600_000).toUTCString();
    const head = [
      'From - Mon Jan  1 00:00:00 2024',
      'X-Mozilla-Status: 0000',
      'X-Mozilla-Status2: 00000000',
      `Message-ID: <${index}@example.com>`,
      `Date: ${date}`,
      `From: ${from}`,
      'To: Sam Reed <sam@example.com>',
      `Subject: ${subject}`,
      'MIME-Version: 1.0',
    ];
    return `${head.join('\n')}\n${content}\n`;
  }).join('');
}

export const installThunderbird = () =>
  keepProfile('thunderbird', async (stage) => {
    writePreferences(stage, PREFERENCES);
    stage.write(`${FOLDERS}/Inbox`, inbox());
    for (const name of ['Drafts', 'Trash']) stage.write(`${FOLDERS}/${name}`, '');
    const state = { firstTab: true, folderPaneVisible: true, messagePaneVisible: true, folderURI: `${LOCAL}/Inbox` };
    const tabs = { rev: 0, selectedIndex: 0, tabs: [{ mode: 'mail3PaneTab', state, ext: {} }] };
    stage.write(`${PROFILE}/session.json`, JSON.stringify({ rev: 0, windows: [{ type: '3pane', tabs }] }));
    const opened = await startMozilla(stage, 'thunderbird', TITLE);
    await until('the first profile', () => [BOOK, CALENDAR].every((file) => existsSync(stage.path(file))));
    await quit(stage, opened);
    // It holds the folders' full paths.
    rmSync(stage.path(`${PROFILE}/folderCache.json`), { force: true });
    const card =
      'BEGIN:VCARD\r\nVERSION:4.0\r\nFN:Nina Park\r\nN:Park;Nina;;;\r\nEMAIL;PREF=1:nina@example.com\r\nUID:nina\r\nEND:VCARD\r\n';
    const nina = {
      DisplayName: 'Nina Park',
      FirstName: 'Nina',
      LastName: 'Park',
      PrimaryEmail: 'nina@example.com',
      _vCard: card,
    };
    execute(
      stage.path(BOOK),
      Object.entries(nina).map(([name, value]) => `insert into properties values ('nina', '${name}', '${value}')`),
    );
  });

/** Every message that is not deleted. A starred one has `*` after its name. */
export function messagesOf(stage: Stage) {
  const files = readdirSync(stage.path(FOLDERS), { recursive: true, encoding: 'utf8' });
  return files
    .filter((file) => !/\.\w+$/.test(file) && statSync(stage.path(`${FOLDERS}/${file}`)).isFile())
    .flatMap((folder) =>
      stage
        .read(`${FOLDERS}/${folder}`)
        .replaceAll('\r', '')
        .split(/^From .*\n/m)
        .slice(1)
        .flatMap((text) => {
          const header = (name: string) => new RegExp(`^${name}: (.*)`, 'm').exec(text)?.[1] ?? '';
          const status = Number.parseInt(header('X-Mozilla-Status'), 16);
          const body = text
            .slice(text.indexOf('\n\n'))
            .replace(/<blockquote.*<\/blockquote>/s, '')
            .replace(/<[^>]*>/g, ' ')
            .replace(/\s+/g, ' ')
            .trim();
          const name = `${folder}/${header('Subject')}${status & STARRED ? '*' : ''}`;
          return status & DELETED ? [] : [{ name, to: header('To').match(/[\w.]+@[\w.]+/g) ?? [], body }];
        }),
    );
}

interface Changes {
  /** As `folder/subject`. */
  added?: string;
  /** The subject of a message that is no longer in the Inbox as it was. */
  gone?: string;
  /** As `name|address`. */
  contact?: string;
  /** As `title in lower case|start|end`, in seconds. */
  event?: string;
  signature?: string;
}

export async function openThunderbirdProfile(stage: Stage) {
  copyProfile('thunderbird', stage);
  makeDocuments(stage);
  await startMozilla(stage, 'thunderbird', TITLE);
  const rows = (file: string, query: string) => rowsOf(stage.path(file), query);
  const listed = (one?: string) => (one ? [one] : []);
  return {
    /** Throws unless mail, contacts, events and the signature differ from the start by just this. */
    changed({ added, gone, contact, event, signature }: Changes = {}) {
      const kept = MESSAGES.filter(([, subject]) => subject !== gone).map(([, subject]) => `Inbox/${subject}`);
      same(
        'The messages are',
        messagesOf(stage).map(({ name }) => name),
        [...kept, ...listed(added)],
      );
      const cards = rows(
        BOOK,
        "select max(iif(name = 'DisplayName', value, '')), max(iif(name = 'PrimaryEmail', value, '')) from properties group by card",
      );
      same('The contacts are', cards, ['Nina Park|nina@example.com', ...listed(contact)]);
      const events = rows(CALENDAR, 'select lower(title), event_start / 1000000, event_end / 1000000 from cal_events');
      same('The events are', events, listed(event));
      same('The signature is', [preferencesOf(stage)['mail.identity.id1.htmlSigText'] ?? ''], [signature ?? '']);
    },
    /** Throws unless the only change is this draft to Nina. */
    drafted(subject: string, words: string) {
      this.changed({ added: `Drafts/${subject}` });
      const draft = messagesOf(stage).find(({ name }) => name.startsWith('Drafts/'));
      same('The draft is to', draft?.to ?? [], ['nina@example.com']);
      same('The draft says', [draft?.body.replace(/On .* wrote:/, '').trim()], [words]);
    },
  };
}
