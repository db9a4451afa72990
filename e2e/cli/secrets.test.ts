import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CARD, KEYS, madeUp, stripeKey } from '../../src/core/secrets/keys.fixture.ts';
import { farthing, runGoal } from '../harness/cli.ts';
import { openBrowser, PrivateDesktop, until } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';
import { chatServer, closeServers, decisionServer } from '../ladder/servers.ts';

const [TYPED, PLANNED, IN_FIELD, IN_ADDRESS] = [stripeKey(), madeUp(70), madeUp(24), madeUp(28)];
const SECRETS = [TYPED, PLANNED, IN_FIELD, IN_ADDRESS, KEYS.GitHub, CARD, '12/27 737', 'Xk7-pq2!vB', 'swordfish'];

/** Secrets are red and other text is blue, so that a picture can be judged by its colours. */
const PAGE = `<title>Account</title><style>b, input { color: #f00; font: bold 20px sans-serif } i { color: #00f; font: bold 20px sans-serif }</style>
<p><i>Password reset for order 1234567890123456</i><br><br><br>
<p><label><input type=radio> Pay with <b>${CARD} 12/27 737</b></label><p>Your temporary password is <b>Xk7-pq2!vB</b><p>Deploy with <b>${KEYS.GitHub}</b>
<table><tr><th>Device<th>Password<tr><td>Router<td><b>swordfish</b></table>
${[
  ['API token', IN_FIELD],
  ['Billing', ''],
  ['Notes', ''],
]
  .map(
    ([name, value]) =>
      `<p><label>${name} <input size=40 value="${value}" oninput="report('${name}: ' + this.value)"></label>`,
  )
  .join('')}`;

let desktop: PrivateDesktop;
let site: Site;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  site = await servePages({ '/': PAGE });
  await openBrowser(desktop, site.url(`/?access_token=${IN_ADDRESS}`), /Account/);
});
afterAll(async () => {
  closeServers();
  site?.close();
  await desktop?.stop();
});

function coloursOf(file: string) {
  const { data, channels } = decode(readFileSync(file));
  const count = { red: 0, blue: 0 };
  for (let at = 0; at < data.length; at += channels) {
    if (data[at] === 255 && data[at + 1] + data[at + 2] === 0) count.red++;
    if (data[at + 2] === 255 && data[at] + data[at + 1] === 0) count.blue++;
  }
  return count;
}

test('keys are typed and copied, and no file, picture, output or model gets a secret', async () => {
  const env = { ...desktop.env, FARTHING_HOME: join(desktop.folder, 'data') };
  const typed = await runGoal(env, `type ${TYPED} into Billing`);
  expect(typed.code, typed.log).toBe(0);
  await until('the key', () => site.reports.includes(`Billing: ${TYPED}`));

  const plan = join(desktop.folder, 'plan.json');
  const steps = [
    { do: 'set', on: 'API token', value: PLANNED, expect: [{ on: 'API token', equals: PLANNED }] },
    { do: 'read', on: { column: 'Password', in: 'Router' }, as: 'it' },
    { do: 'set', on: 'Notes', value: { from: 'it' } },
  ];
  writeFileSync(plan, JSON.stringify({ steps }));
  const planned = await runGoal(env, 'fill in the form', '--plan', plan);
  expect(planned.code, planned.log).toBe(0);
  await until('the copy', () => site.reports.includes('Notes: swordfish'));
  expect(site.reports).toContain(`API token: ${PLANNED}`);
  const replayed = await farthing(env, 'replay', planned.end.run, '--json');
  expect(replayed.json.at(-1)).toMatchObject({ outcome: 'done', differences: 0 });

  // With no label to mark it, the copy is ordinary text to any later look.
  const seen = await farthing(env, 'observe', '--all', '--json');
  const notes = seen.json[0].items.find(({ label }) => label === 'Notes');
  const replaced = await farthing(env, 'act', 'type', notes.id, TYPED);
  await until('the lone act', () => site.reports.includes(`Notes: ${TYPED}`));
  const observed = await farthing(env, 'observe', '--all', '--json');
  expect(observed.stdout).toContain('Password reset for order 1234567890123456');

  const [systemOne, writer] = await Promise.all([decisionServer(() => ({})), chatServer(() => '{"cannot":"No."}')]);
  const ask = (models) => runGoal({ ...env, ...models }, `sort out the router business using ${TYPED}`);
  const asked = [
    await ask({ TYPESAFE_BASE_URL: systemOne.url, TYPESAFE_API_KEY: 'k' }),
    await ask({ FARTHING_WRITER_URL: writer.url, FARTHING_WRITER_MODEL: 'm' }),
  ]
    .map(({ log }) => log)
    .join();
  const sent = [systemOne, writer].map(({ requests }) => JSON.stringify(requests));
  expect(sent, asked).toEqual([expect.stringContaining('••••secret1'), expect.stringContaining('Router')]);

  const files = readdirSync(env.FARTHING_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(files).toContainEqual(expect.stringContaining('routines'));
  const told = [typed.log, planned.log, asked, replayed.stdout, replaced.stdout, observed.stdout, ...sent];
  for (const text of [...told, ...files.map((file) => readFileSync(file, 'utf8'))])
    expect(
      SECRETS.filter((secret) => text.includes(secret.slice(0, 14))),
      text.slice(0, 300),
    ).toEqual([]);

  const pictures = files.filter((file) => file.endsWith('.png')).map(coloursOf);
  expect(pictures.length).toBeGreaterThan(3);
  expect(pictures.filter(({ red, blue }) => red > 0 || blue === 0)).toEqual([]);
});
