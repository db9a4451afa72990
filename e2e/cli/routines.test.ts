import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createHost } from '../../src/host/host.ts';
import { farthing, runGoal } from '../harness/cli.ts';
import { type Opened, openBrowser, PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';

let guests = ['Ana Costa', 'Bo Berg', 'Chidi Obi'];
let finish = 'Save';
let outcome = 'Saved';
let loads = 0;
const page = () => `<title>Guests</title><script>report('loaded ${++loads}')</script>
<table>${guests.map((name) => `<tr><td>${name}<td><button onclick="edit('${name}')">Edit</button>`).join('')}</table>
<form hidden onsubmit="report([who, this.seat.value]); this.hidden = true; saved.textContent = '${outcome}'; return false">
  <label>Seat <input name="seat"></label> <button>${finish}</button>
</form><p id="saved"></p>
<p><button onclick="report('rung'); rings.textContent++">Ring the bell</button> <span id="rings">0</span>
<script>let who; function edit(name) { who = name; document.forms[0].hidden = false }</script>`;

let desktop: PrivateDesktop;
let site: Site;
let browser: Opened;

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  site = await servePages({ '/': page });
  browser = await openBrowser(desktop, site.url('/'), /Guests/);
});
afterAll(async () => {
  site?.close();
  await desktop?.stop();
});

async function reload() {
  const next = `loaded ${loads + 1}`;
  await tool(desktop, 'xdotool', 'key', 'F5');
  await until('the page', () => site.reports.includes(next));
}

const saved = (seat: string) => until('the form', () => site.reports.find((report) => report[1] === seat));
const listed = async () => (await farthing(desktop.env, 'routines', '--json')).json;

test('a finished run is repeated with new values, mended when the page changes, named, run and deleted', async () => {
  const first = await runGoal(desktop.env, 'edit Bo Berg, type 12A into Seat and save');
  expect(first.code, first.log).toBe(0);
  expect(await saved('12A')).toEqual(['Bo Berg', '12A']);
  expect(await listed()).toMatchObject([{ format: 2, goal: 'edit {1}, type {2} into Seat and save' }]);

  guests = guests.toReversed();
  await tool(desktop, 'xdotool', 'windowmove', String(browser.window), '90', '40');
  await reload();
  const again = await runGoal(desktop.env, 'Please edit Ana Costa, enter 3F in the Seat box, then save');
  expect(
    again.steps.map((step) => step.decidedBy),
    again.log,
  ).toEqual(['routine', 'routine', 'routine']);
  expect(again.end).toMatchObject({ outcome: 'done', usd: 0 });
  expect(await saved('3F')).toEqual(['Ana Costa', '3F']);
  const replayed = await farthing({ ...desktop.env, DISPLAY: undefined }, 'replay', again.end.run, '--json');
  expect(replayed.json.at(-1)).toMatchObject({ differences: 0 });

  finish = 'Save all seating';
  await reload();
  const mended = await runGoal(desktop.env, 'edit Chidi Obi, type 7C into Seat and save');
  expect(
    mended.steps.filter(({ verb }) => verb !== 'wait').map((step) => step.decidedBy),
    mended.log,
  ).toEqual(['routine', 'routine', 'embedded']);
  expect(await saved('7C')).toEqual(['Chidi Obi', '7C']);
  const [{ id, steps }, ...others] = await listed();
  expect([steps.at(-1).target.label, others]).toEqual(['Save all seating', []]);

  await reload();
  await farthing(desktop.env, 'routines', 'name', id, 'Seating');
  const named = await farthing(desktop.env, 'routines', 'run', 'seating', 'Bo Berg', '1 and 2', '--act', '--json');
  expect(named.json.map((line) => line.by ?? line.decidedBy ?? line.outcome)).toEqual([
    'routine',
    'routine',
    'routine',
    'routine',
    'done',
  ]);
  expect(await saved('1 and 2')).toEqual(['Bo Berg', '1 and 2']);

  await farthing(desktop.env, 'routines', 'delete', 'Seating');
  expect(await listed()).toEqual([]);
});

/** The folder `format-1` holds what commit 814ee94 wrote, untouched, after two goals on this page. */
test('what format 1 stored opens whole, and its routines have to prove themselves', async () => {
  const [written, home] = [join(import.meta.dirname, 'format-1'), join(desktop.home, 'format-1')];
  cpSync(written, home, { recursive: true });
  const env = { ...desktop.env, FARTHING_HOME: home };
  const stored = (...path: string[]) => JSON.parse(readFileSync(join(written, ...path), 'utf8'));

  const host = createHost({ env });
  const { format: _format, ...settings } = stored('settings.json');
  expect(await host.settings.load()).toMatchObject(settings);
  const runs = await host.runs.list(10).finally(() => host.close());
  expect(runs.map(({ header }) => header)).toMatchObject(
    readdirSync(join(written, 'runs'))
      .toSorted()
      .toReversed()
      .map((name) => stored('runs', name, 'run.json')),
  );
  const replayed = await farthing(env, 'replay', runs[1].folder, '--json');
  expect(replayed.json.filter(({ type }) => type === 'step')).toMatchObject([
    { verb: 'press', target: { label: 'Edit' }, effect: 'changed' },
    { verb: 'type', target: { label: 'Seat' }, value: '12A' },
    { verb: 'press', target: { label: 'Save' } },
  ]);
  expect(replayed.json.at(-1)).toMatchObject({ outcome: 'done', steps: 3, differences: 0 });

  const old = (await farthing(env, 'routines', '--json')).json;
  expect(old).toHaveLength(2);
  for (const routine of old)
    expect(routine).toMatchObject({ ...stored('routines', `${routine.id}.json`), unproved: true });

  // The change that it recorded has to show again.
  [finish, outcome] = ['Save', 'Pending'];
  await reload();
  const unshown = await runGoal(env, 'edit Ana Costa, type 4D into Seat and save');
  expect([unshown.plans[0].by, unshown.code], unshown.log).toEqual(['routine', 1]);
  outcome = 'Saved';
  await reload();
  const shown = await runGoal(env, 'edit Chidi Obi, type 9B into Seat and save');
  expect([shown.plans.map(({ by }) => by), shown.end.outcome], shown.log).toEqual([['routine'], 'done']);
  expect(await saved('9B')).toEqual(['Chidi Obi', '9B']);

  // A count that went up is no change to look for, so only the user can vouch for this one.
  const ring = async () => (await runGoal(env, 'press Ring the bell')).end.outcome;
  expect(await ring()).toBe('unverified');
  await farthing(env, 'routines', 'confirm', old.find(({ name }) => !name).id);
  expect(await ring()).toBe('done');
  expect(site.reports.filter((report) => report === 'rung')).toHaveLength(2);
});
