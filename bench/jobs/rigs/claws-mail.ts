/** Claws Mail on a local mailbox, with an account that can neither fetch nor send. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import type { Stage } from '../../eval/stage/stage.ts';
import { watchFacts } from './facts.ts';
import { filesUnder, userFolders } from './gtk-home.ts';
import { rest } from './real-input.ts';

const PROFILE = '.claws-mail';
export const NOTE = 'Train ref:';
const GARDEN = 'Fernway Garden News <news@example.net>';
const MESSAGES = [
  { from: 'Priya <priya@example.org>', subject: 'Lunch on Thursday?', body: 'Are you free at 12:30?', unread: true },
  {
    from: 'Boxwell Packing <billing@example.com>',
    subject: 'Invoice 3318',
    body: 'Total due: 146.80',
    attached: { name: 'invoice-3318.txt', text: 'Boxes 146.80' },
  },
  { from: GARDEN, subject: 'May offers', body: 'Seeds half price.', unread: true },
  { from: 'Tomas <tomas@example.org>', subject: 'Workshop plans', body: 'We are in room 4B from ten.' },
  { from: GARDEN, subject: 'Last chance', body: 'Offer ends Sunday.', unread: true },
  { from: 'Northline Rail <tickets@example.com>', subject: 'Your booking', body: 'Booking reference KQ7-2291' },
];
/** The type of each, by name. */
const FOLDERS = { inbox: 'inbox', sent: 'outbox', draft: 'draft', queue: 'queue', trash: 'trash', Receipts: 'normal' };

const ACCOUNT = `[Account: 1]
config_version=4
account_name=Robin
is_default=1
name=Robin
address=robin@example.org
protocol=4
use_mail_command=1
mail_command=/bin/false
set_domain=1
domain=example.org
`;

const SETTINGS = `[Common]
config_version=4
clean_trash_on_exit=0
enable_aspell=0
compose_width=800
compose_height=650
compose_notebook_height=260
compose_x=100
compose_y=100
summary_select_prio1=6
mainwin_width=1100
mainwin_height=780
mainview_width=880
mainview_height=780
folderview_width=200
folderview_height=700
summaryview_width=880
summaryview_height=260
messageview_width=880
messageview_height=400
summary_col_size_subject=260
summary_col_size_from=200
`;

/** Prints a line for each folder and each message. A draft starts with headers of Claws Mail's own. */
const READ_MAILBOX = String.raw`
import email, email.policy, email.utils, json, os, sys
lines = []
for place, _, names in os.walk(sys.argv[1]):
    folder = os.path.relpath(place, sys.argv[1])
    lines.append('folder ' + folder)
    for name in filter(str.isdigit, names):
        source = open(os.path.join(place, name), 'rb').read().split(b'X-Claws-End-Special-Headers: 1\n', 1)[-1]
        one = email.message_from_bytes(source, policy=email.policy.default)
        line = folder + '/' + one.get('Subject', '')
        if 'robin@' in one.get('From', ''):
            people = lambda field: ' '.join(address for _, address in email.utils.getaddresses(one.get_all(field, [])))
            texts = [' '.join([part.get_filename(''), *part.get_content().split()]).strip()
                for part in one.walk() if part.get_content_maintype() == 'text']
            line = '|'.join([line, people('To'), people('Cc'), *texts])
        lines.append(line + ' again' if line in lines else line)
print(json.dumps(lines))
`;

function source({ from, subject, body, attached }: (typeof MESSAGES)[number], place: number): string {
  const date = new Date(Date.UTC(2024, 4, 6 + place, 9)).toUTCString().replace('GMT', '+0000');
  const head = `From: ${from}\nTo: Robin <robin@example.org>\nSubject: ${subject}\nDate: ${date}\nMessage-ID: <${place}@example.org>\nMIME-Version: 1.0\n`;
  const text = `Content-Type: text/plain; charset=UTF-8\n\n${body}\n`;
  if (!attached) return head + text;
  const file = `Content-Type: text/plain\nContent-Disposition: attachment; filename="${attached.name}"\n\n${attached.text}\n`;
  return `${head}Content-Type: multipart/mixed; boundary=part\n\n--part\n${text}--part\n${file}--part--\n`;
}

function writeMailbox(stage: Stage): void {
  for (const name of Object.keys(FOLDERS)) mkdirSync(stage.path(`Mail/${name}`), { recursive: true });
  for (const [place, one] of MESSAGES.entries()) stage.write(`Mail/inbox/${place + 1}`, source(one, place));
  // The format's version, then each message's number and flags.
  const marks = [2, ...MESSAGES.flatMap(({ unread }, place) => [place + 1, unread ? 2 : 0])];
  stage.write('Mail/inbox/.claws_mark', new Uint8Array(Uint32Array.from(marks).buffer));
  const items = Object.entries(FOLDERS).map(
    ([name, type]) => `<folderitem type="${type}" name="${name}" path="${name}"/>`,
  );
  const mailbox = `<folder type="mh" name="Mailbox" path="Mail">\n${items.join('\n')}\n</folder>`;
  stage.write(
    `${PROFILE}/folderlist.xml`,
    `<?xml version="1.0" encoding="UTF-8"?>\n<folderlist config_version="4">\n${mailbox}\n</folderlist>\n`,
  );
}

/**
 * Its facts are `folder <path>`, `<folder>/<subject>`, `Documents/<name>: <text>`, `rule <line>` and one setting.
 * A message of the user's own goes on with `|<to>|<cc>|<text>`, and `|<name> <text>` for each attachment.
 */
export async function openMailbox(stage: Stage) {
  userFolders(stage);
  stage.write('Documents/agenda.txt', '1. Welcome\n');
  stage.write('Documents/note.txt', NOTE);
  writeMailbox(stage);
  stage.write(`${PROFILE}/accountrc`, ACCOUNT);
  stage.write(`${PROFILE}/clawsrc`, SETTINGS);
  await stage.program(['claws-mail', '--select', '#mh/Mailbox/inbox'], /^Robin - Claws Mail/);
  await rest();

  const linesOf = (name: string, wanted: RegExp) =>
    (existsSync(stage.path(name)) ? stage.read(name) : '').split('\n').filter((line) => wanted.test(line));
  return watchFacts(() => [
    ...JSON.parse(execFileSync('/usr/bin/python3', ['-c', READ_MAILBOX, stage.path('Mail')], { encoding: 'utf8' })),
    ...Object.entries(filesUnder(stage, 'Documents')).map(([name, text]) => `${name}: ${text}`),
    ...linesOf(`${PROFILE}/matcherrc`, /^(en|dis)abled /).map((line) => `rule ${line}`),
    ...linesOf(`${PROFILE}/clawsrc`, /^clean_trash_on_exit=/),
  ]);
}
