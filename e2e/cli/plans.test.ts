import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { farthing, runGoal } from '../harness/cli.ts';
import { type Opened, openBrowser, openProgram, PrivateDesktop, until, windowTitled } from '../harness/desktop.ts';
import { openFirefox } from '../harness/firefox.ts';
import { COUNT_PENDING, LONG_LISTS } from '../harness/long-lists.ts';
import { type Site, servePages } from '../harness/pages.ts';

const OFFICE = 'urn:oasis:names:tc:opendocument:xmlns';
const ORDERS = [
  ['Contoso', 120],
  ['Fabrikam', 300],
  ['Tailspin', 45],
  ['Northwind', 210],
].map(
  ([name, total]) =>
    `<tr><td>${name}<td>$${total}<td><button onclick="report('${name}'); this.closest('tr').remove()">Delete</button>`,
);

let desktop: PrivateDesktop;
let site: Site;
let opened: Opened | undefined;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  site = await servePages({
    '/': `<title>Orders</title><table><tr><th>Customer<th>Total<th>${ORDERS.join('')}</table>`,
  });
});
afterEach(() => opened?.close());
afterAll(async () => {
  site?.close();
  await desktop?.stop();
});

function inHome(name: string, text: string) {
  writeFileSync(join(desktop.home, name), text);
  return join(desktop.home, name);
}

const planFlags = (plan: object) => ['--plan', inHome('plan.json', JSON.stringify(plan))];
const follow = (plan: object, ...flags: string[]) => runGoal(desktop.env, 'the job', ...planFlags(plan), ...flags);

test('a plan is previewed whole, held by the guard, followed row by row, and replayed', async () => {
  opened = await openBrowser(desktop, site.url('/'), /Orders/);
  const plan = {
    steps: [{ do: 'each', on: { where: [{ column: 'Total', above: '100' }] }, steps: [{ do: 'press', on: 'Delete' }] }],
    never: [{ in: 'Fabrikam' }],
    answer: { sum: { column: 'Total' } },
  };
  const preview = await farthing(desktop.env, 'run', 'the job', '--json', ...planFlags(plan));
  expect(preview.json).toMatchObject([
    { type: 'plan', by: 'given', plan },
    { type: 'step', effect: null },
    { outcome: 'preview' },
  ]);

  const unconfirmed = await follow(plan);
  expect([unconfirmed.end.outcome, site.reports], unconfirmed.log).toEqual(['needs-user', []]);

  const { end, steps, log } = await follow(plan, '--yes');
  expect(end, log).toMatchObject({ outcome: 'done', answer: expect.stringContaining('345') });
  expect(site.reports).toEqual(['Contoso', 'Northwind']);
  expect(new Set(steps.map(({ decidedBy }) => decidedBy))).toEqual(new Set(['user']));
  const replayed = await farthing({ ...desktop.env, DISPLAY: undefined }, 'replay', end.run, '--json');
  expect(replayed.json[0]).toMatchObject({ type: 'plan', plan });
  expect(replayed.json.at(-1)).toMatchObject({ outcome: 'done', differences: 0 });
});

test('a command is run from a context menu that is built when it opens, and a name stays text', async () => {
  const folder = join(desktop.home, 'Letters');
  mkdirSync(folder);
  for (const name of ['old letter.txt', 'letter.txt']) inHome(`Letters/${name}`, name);
  opened = await openProgram(desktop, ['pcmanfm', folder], /Letters/, { env: { GTK_MODULES: 'gail:atk-bridge' } });
  const name = '$(sent) "today".txt';
  const { end, log } = await follow({
    steps: [
      { do: 'command', on: 'letter.txt', value: 'Rename' },
      { do: 'set', on: { role: 'textfield' }, value: name },
      { do: 'press', on: 'OK' },
    ],
    expect: [{ on: name, is: 'present' }],
  });
  expect(end.outcome, log).toBe('done');
  expect(readdirSync(folder).toSorted()).toEqual([name, 'old letter.txt']);
});

test('words of a document are selected and styled, and the rest is kept', async () => {
  const file = inHome(
    'report.fodt',
    `<?xml version="1.0"?><office:document xmlns:office="${OFFICE}:office:1.0" xmlns:text="${OFFICE}:text:1.0"
      office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text>
      <text:p>Our monthly report</text:p><text:p>Sales rose.</text:p></office:text></office:body></office:document>`,
  );
  opened = await openProgram(desktop, ['lowriter', '--norestore', '--nologo', file], /report\.fodt/);
  const { end, log } = await follow({
    steps: [
      { do: 'select', on: { text: 'monthly' } },
      { do: 'command', value: 'Format > Text > Bold', expect: [{ on: { text: 'monthly' }, format: 'bold' }] },
      { do: 'select', on: { text: 'Sales', whole: 'line' }, expect: [{ on: { text: 'rose' }, format: 'not bold' }] },
      { do: 'select', on: { text: 'report\nSales' } },
      { do: 'command', value: 'File > Save' },
    ],
  });
  expect(end.outcome, log).toBe('done');
  const wrong = await follow({
    steps: [{ do: 'select', on: { text: 'Our monthly' } }],
    expect: [{ on: { text: 'Our monthly' }, format: 'bold' }],
  });
  expect([wrong.end.outcome, wrong.end.reason], wrong.log).toEqual(['none', expect.stringContaining(' pt, ')]);
  const saved = () => readFileSync(file, 'utf8');
  await expect.poll(saved).toMatch(/>Our <text:span [^>]*>monthly<\/text:span> report<[\s\S]*>Sales rose\.</);
  const style = /<text:span text:style-name="(\w+)">monthly/.exec(saved())[1];
  expect(saved()).toMatch(new RegExp(`style:name="${style}"[^>]*>\\s*<[^>]*font-weight="bold"`));
});

test('words are written over and beside, and the whole text only with a confirmation', async () => {
  const file = inHome('pets.txt', 'a cat, a cat\nthe mat');
  opened = await openProgram(desktop, ['mousepad', file], /pets\.txt/);
  const save = { do: 'command', value: 'File > Save' };
  const overAll = await follow({ steps: [{ do: 'command', value: 'Select All' }, { do: 'type', value: 'x' }, save] });
  expect(overAll.end.outcome, overAll.log).toBe('needs-user');
  const { end, log } = await follow({
    steps: [
      { do: 'set', on: { text: 'cat', pick: 'all' }, value: 'big cat' },
      { do: 'type', on: { text: 'mat' }, value: 's' },
      save,
    ],
  });
  expect([end.outcome, readFileSync(file, 'utf8')], log).toEqual(['done', 'a big cat, a big cat\nthe mats']);
});

test('a GTK 4 program is edited, and worked by a named action and by its menu button', async () => {
  const file = inHome('plain.txt', 'hello world\n');
  opened = await openProgram(desktop, ['gnome-text-editor', file], /plain\.txt/);
  const { end, log } = await follow({
    steps: [
      { do: 'set', on: { text: 'world' }, value: 'there' },
      { do: 'command', value: 'Save' },
      { do: 'command', value: 'Preferences' },
      { do: 'set', on: 'Highlight Current Line', value: 'on' },
    ],
  });
  expect(end.outcome, log).toBe('done');
  await expect.poll(() => readFileSync(file, 'utf8')).toBe('hello there\n');
  await windowTitled(desktop, /^Preferences$/);
});

test("Firefox's settings are set, and a command is found under the program's own menu button", async () => {
  opened = await openFirefox(desktop, 'about:preferences', /^Settings/);
  const { end, log } = await follow({
    steps: [
      { do: 'set', on: { name: 'Ask where to save files', in: 'Downloads' }, value: 'on' },
      { do: 'command', value: 'Bookmarks > Manage bookmarks' },
    ],
  });
  expect(end.outcome, log).toBe('done');
  await windowTitled(desktop, /^Library/);
  const { spawnargs } = opened.child;
  const prefs = () => readFileSync(join(spawnargs[spawnargs.indexOf('--profile') + 1], 'prefs.js'), 'utf8');
  await until('the saved setting', () => prefs().includes('"browser.download.useDownloadDir", false'));
});

test('a menu that is built when it opens is remembered, without opening it again, until the history is deleted', async () => {
  opened = await openFirefox(desktop, 'about:preferences', /^Settings/);
  const listed = async () => (await farthing(desktop.env, 'observe', '--all', '--query', 'manage bookmarks')).stdout;
  await farthing(desktop.env, 'history', 'delete', '--all');
  expect(await listed()).not.toContain('Manage bookmarks');
  const searched = await follow({ steps: [{ do: 'command', value: 'Bookmarks > No such command' }] });
  expect(searched.end.outcome, searched.log).toBe('none');
  expect(await listed()).toMatch(/in 'Firefox > Bookmarks':\n(?: {2}.*\n)* {2}.*'Manage bookmarks' \(menu\)/);
  const { end, steps, log } = await follow({ steps: [{ do: 'command', value: 'Manage bookmarks' }] });
  expect([end.outcome, ...steps.map(({ target }) => target?.label)], log).toEqual([
    'done',
    'Firefox',
    'Bookmarks',
    'Manage bookmarks',
  ]);
  await windowTitled(desktop, /^Library/);
});

test('cells are set and read by address, and a check that fails is not done', async () => {
  const file = inHome(
    'sums.fods',
    `<?xml version="1.0"?><office:document xmlns:office="${OFFICE}:office:1.0" xmlns:table="${OFFICE}:table:1.0"
      office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body><office:spreadsheet>
      <table:table table:name="Sums"><table:table-row><table:table-cell office:value-type="float" office:value="21"/>
      </table:table-row></table:table></office:spreadsheet></office:body></office:document>`,
  );
  opened = await openProgram(desktop, ['localc', '--norestore', '--nologo', file], /sums\.fods/);
  const { end, log } = await follow({
    steps: [
      { do: 'set', on: { cell: 'C4' }, value: '=A1*2' },
      { do: 'read', on: { cell: 'C4' }, as: 'twice' },
      { do: 'command', value: 'File > Save' },
    ],
    answer: { from: 'twice' },
  });
  expect(end, log).toMatchObject({ outcome: 'done', answer: '42' });
  await expect.poll(() => readFileSync(file, 'utf8')).toMatch(/formula="of:=\[\.A1\]\*2"[^>]*office:value="42"/);

  const wrong = await follow({ steps: [], expect: [{ on: { cell: 'C4' }, equals: '41' }] });
  expect([wrong.code, wrong.end.reason], wrong.log).toEqual([1, expect.stringContaining("reads '42'")]);
});

test('a list too long to read whole is counted, and a row far down it is chosen', async () => {
  opened = await LONG_LISTS.GTK(desktop, 2400);
  const printed = opened.child.stdout.toArray();
  const steps = [
    { do: 'select', on: 'Order 2345' },
    { do: 'press', on: 'OK' },
  ];
  expect((await follow(COUNT_PENDING)).end).toMatchObject({ outcome: 'done', answer: '6' });
  const { end, log } = await follow({ steps });
  expect(end.outcome, log).toBe('done');
  expect(String(await printed)).toBe('Order 2345\n');
});
