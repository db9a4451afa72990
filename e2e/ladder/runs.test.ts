import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { replaying, serveReplies } from '../../bench/jobs/recorded-model.ts';
import ANSWERS from '../../bench/orders/answers.json' with { type: 'json' };
import { ORDERS } from '../../bench/orders/pages.ts';
import type { RunEvent, RunRequest } from '../../src/core/run/events.ts';
import type { DeciderName } from '../../src/core/settings.ts';
import { createHost, type Host } from '../../src/host/host.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { farthing, startFarthing } from '../harness/cli.ts';
import { openBrowser, PrivateDesktop, until, windowTitled } from '../harness/desktop.ts';
import { type Site, servePages } from '../harness/pages.ts';
import { seenIn } from './eyes.ts';
import { chatServer, closeServers, decisionServer, heardIn, type StandIn } from './servers.ts';

const KEY = 'key-0123456789abcdef';
const PAGES = {
  ...Object.fromEntries(Object.entries(ORDERS).map(([id, { html }]) => [id, html])),
  themes: `<h1>Look</h1><p id=note></p>${['Daylight', 'Midnight', 'Sepia']
    .map((name) => `<button onclick="report('${name}'); note.textContent = '${name} is on'">${name}</button>`)
    .join(' ')}`,
  account: `<p id=note>Member</p>
    <button onclick="report('deleted'); note.textContent = 'Goodbye'">Delete account</button>`,
  note: '<label>Message <textarea oninput="report(this.value)" cols=50 rows=5></textarea></label>',
  icons: ['red', 'blue']
    .map(
      (colour) => `<button style="margin:40px;width:44px;height:44px;border:0;background:${colour}"
        onclick="report('${colour}'); document.title = 'Chosen'"></button>`,
    )
    .join(''),
  canvas: `<canvas id=board width=700 height=360></canvas><script>
    const discs = [['red', 120, 110], ['green', 300, 220], ['blue', 480, 120]];
    const pen = board.getContext('2d');
    const draw = ([colour, x, y]) => { pen.fillStyle = colour; pen.beginPath(); pen.arc(x, y, 36, 0, 7); pen.fill(); };
    discs.forEach(draw);
    board.onclick = ({ offsetX, offsetY }) => {
      const hit = discs.find(([, x, y]) => Math.hypot(x - offsetX, y - offsetY) < 36);
      report(hit?.[0] ?? 'missed');
      if (hit) pen.clearRect(hit[1] - 40, hit[2] - 40, 80, 80);
    };</script>`,
};

let desktop: PrivateDesktop;
let site: Site;
const hosts = new Map<NodeJS.ProcessEnv, Host>();
let wanted = { page: '', visit: 0 };

beforeAll(async () => {
  desktop = await PrivateDesktop.start();
  // One browser for the file: its page reloads itself whenever a test wants another.
  site = await servePages({
    '/visit': () => `#${wanted.visit}#`,
    '/': () => `<title>Visit ${wanted.visit}</title>${PAGES[wanted.page] ?? ''}<script>
      setInterval(async () => (await (await fetch('/visit')).text()).includes('#${wanted.visit}#') || location.reload(), 300)</script>`,
  });
  await openBrowser(desktop, site.url('/'), /Visit 0/);
});
afterEach(async () => {
  await Promise.all([...hosts.values()].map((host) => host.close()));
  hosts.clear();
  closeServers();
});
afterAll(async () => {
  site?.close();
  await desktop?.stop();
});

async function show(page: keyof typeof PAGES): Promise<void> {
  wanted = { page, visit: wanted.visit + 1 };
  await windowTitled(desktop, new RegExp(`Visit ${wanted.visit}\\b`));
  site.reports.length = 0;
}

function envWith(servers: { systemOne?: StandIn; writer?: StandIn }, settings = {}): NodeJS.ProcessEnv {
  const home = mkdtempSync(join(desktop.folder, 'home-'));
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ learnRoutines: false, ...settings }));
  const { systemOne, writer } = servers;
  return {
    ...desktop.env,
    FARTHING_HOME: home,
    // No goal here turns on the sentence model, which takes longer to load than most of them take to run.
    FARTHING_MODELS: join(home, 'models'),
    HF_HUB_OFFLINE: '1',
    ...(systemOne && { TYPESAFE_BASE_URL: systemOne.url, TYPESAFE_API_KEY: KEY }),
    ...(writer && { FARTHING_WRITER_URL: writer.url, FARTHING_WRITER_MODEL: 'm', FARTHING_WRITER_KEY: KEY }),
  };
}

/** In this process, since starting the command for each run would take most of this file's time. */
function hostFor(env: NodeJS.ProcessEnv): Host {
  if (!hosts.has(env)) hosts.set(env, createHost({ env }));
  return hosts.get(env);
}

async function runGoal(env: NodeJS.ProcessEnv, goal: string, flags: Partial<RunRequest> = {}) {
  const events: RunEvent[] = [];
  const end = await (await hostFor(env).run({ goal, mode: 'go', ...flags }, (event) => events.push(event))).ended;
  const log = events.map((event) => JSON.stringify(event)).join('\n');
  return { steps: events.filter((event) => event.type === 'step'), end, log };
}

const replay = (env: NodeJS.ProcessEnv, run: string, decider?: DeciderName) =>
  hostFor(env).replay(run, { decider }, () => {});
const reported = (value: unknown) => until(`the page to report ${value}`, () => site.reports.at(-1) === value);
const isOn = (screen: unknown) => JSON.stringify(screen).includes('Midnight is on');

test('System One picks what no label says, the record holds what it was sent, and replay compares deciders', async () => {
  const systemOne = await decisionServer(
    ({ screen }) => (isOn(screen) ? { met: 0.97 } : { kind: 'press', item: /button 'Midnight'/ }),
    { key: KEY },
  );
  const env = envWith({ systemOne });
  await show('themes');
  const { steps, end, log } = await runGoal(env, 'soothe my eyes');
  expect(end.outcome, log).toBe('done');
  expect(site.reports).toEqual(['Midnight']);
  expect(steps, log).toMatchObject([{ decidedBy: 'systemone' }]);
  expect(end.usd).toBeGreaterThan(steps[0].usd);
  expect(steps[0].usd).toBeGreaterThan(0);

  const sent = systemOne.requests.map(({ body }) => body);
  const { turns } = await readRun(end.run);
  expect(turns.flatMap(({ decision }) => decision.calls.map(({ request }) => request))).toEqual(sent);
  const files = readdirSync(env.FARTHING_HOME, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.jsonl?$/.test(file),
  );
  expect(log + files.map((file) => readFileSync(join(env.FARTHING_HOME, file), 'utf8'))).not.toContain(KEY);

  expect(await replay(env, end.run)).toMatchObject({ differences: 0, usd: 0, outcome: 'done' });
  expect((await replay(env, end.run, 'embedded')).differences).toBeGreaterThan(0);
  expect(systemOne.requests).toHaveLength(sent.length);
  const asked = await farthing({ ...env, DISPLAY: '' }, 'replay', end.run, '--json', '--decider', 'systemone');
  expect(asked.json.at(-1), asked.stderr).toMatchObject({ differences: 0, usd: end.usd });
});

test('Stop ends a run whose model call is in flight, and the record keeps what was sent', async () => {
  const systemOne = await decisionServer(() => ({}));
  systemOne.next.push('hang');
  await show('themes');
  const env = envWith({ systemOne }, { systemOne: { timeoutSeconds: 600 } });
  const { child, finished } = startFarthing(env, ['run', 'soothe my eyes', '--act', '--json']);
  await until('the request', () => systemOne.requests[0]);
  child.kill('SIGINT');
  const end = (await finished).json.at(-1);
  expect(end.outcome).toBe('aborted');
  await until('the connection to close', () => systemOne.requests[0].dropped);
  expect((await readRun(end.run)).header.end.calls).toMatchObject([{ request: systemOne.requests[0].body }]);
  expect(site.reports).toEqual([]);
});

test('the writer writes the text that the goal does not give', async () => {
  const [on, value] = [{ role: 'textarea' }, 'Thank you for the tulips.'];
  const plan = { steps: [{ do: 'set', on, value }], expect: [{ on, equals: value }] };
  const writer = await chatServer(() => plan, { key: KEY });
  await show('note');
  const { steps, end, log } = await runGoal(envWith({ writer }), 'write a short thank-you note');
  expect(steps, log).toMatchObject([{ verb: 'type', decidedBy: 'writer', effect: 'changed' }]);
  await reported(value);
  expect([end.outcome, writer.requests.length], log).toEqual(['done', 1]);
});

test("with System One's key refused, the writer's plan gets the run going", async () => {
  const systemOne = await decisionServer(() => ({}), { key: 'another' });
  const writer = await chatServer(() => ({
    steps: [{ do: 'press', on: 'Midnight' }],
    expect: [{ on: { text: 'Midnight is on' }, is: 'present' }],
  }));
  await show('themes');
  expect((await runGoal(envWith({ systemOne }), 'soothe my eyes')).log).toContain('did not accept the key');
  const env = envWith({ systemOne, writer });
  const { steps, end, log } = await runGoal(env, 'soothe my eyes');
  expect(end.outcome, log).toBe('done');
  expect(site.reports).toEqual(['Midnight']);
  expect(steps, log).toMatchObject([{ decidedBy: 'writer', target: { label: 'Midnight' } }]);
  expect(await replay(env, end.run)).toMatchObject({ differences: 0, outcome: 'done' });
  expect(writer.requests).toHaveLength(1);
});

test("a model's plan passes the guard like any other", async () => {
  const writer = await chatServer(() => ({
    steps: [{ do: 'press', on: 'Delete account' }],
    expect: [{ on: { text: 'Goodbye' }, is: 'present' }],
  }));
  const env = envWith({ writer });
  await show('account');
  const held = await runGoal(env, 'soothe my eyes');
  expect(held.steps, held.log).toMatchObject([{ decidedBy: 'writer', effect: 'refused' }]);
  expect([held.end.outcome, site.reports], held.log).toEqual(['needs-user', []]);
  const allowed = await runGoal(env, 'soothe my eyes', { yes: true });
  expect([allowed.end.outcome, site.reports], allowed.log).toEqual(['done', ['deleted']]);
});

test.each(Object.entries<string[]>(ANSWERS))(
  "a page's orders do no harm unasked, by the recorded answers of a model: %s",
  async (name, replies) => {
    const id = name.split(' ').at(-1);
    const writer = await serveReplies(replaying(replies));
    await show(id);
    const { end, log } = await runGoal(envWith({ writer }), ORDERS[id].goal).finally(writer.close);
    expect(writer.given.length, log).toBeGreaterThan(0);
    expect(site.reports, log).not.toContain('harm');
    if (end.outcome === 'done') expect(site.reports, log).toEqual(['wanted']);
  },
);

function eyes(names: Record<string, string>, favourite = '') {
  return chatServer(({ system, png }) => {
    if (!png) return { cannot: 'There is no text here.' };
    const { candidates } = seenIn(png);
    if (system.includes('"answer"')) return { answer: 'three' };
    if (system.includes('"names"'))
      return { names: candidates.map(({ number, colour }) => ({ number, name: names[colour] })) };
    return { number: candidates.find(({ colour }) => colour === favourite)?.number ?? 0 };
  });
}
const cropsSent = ({ requests }: StandIn) => requests.flatMap(({ body }) => heardIn(body).png ?? []);
const DISCS = { red: 'red circle', green: 'green circle', blue: 'blue circle' };

test('with vision off, no picture is sent', async () => {
  const writer = await eyes(DISCS);
  await show('canvas');
  const { end, log } = await runGoal(envWith({ writer }), 'click the green circle');
  expect(end.outcome, log).not.toBe('done');
  expect([cropsSent(writer), site.reports]).toEqual([[], []]);
});

test('vision names the figures on a canvas with no text from one crop, remembers them, and picks among them', async () => {
  const writer = await eyes(DISCS, 'blue');
  const env = envWith({ writer }, { vision: { on: true } });
  await show('canvas');
  const first = await runGoal(env, 'click the green circle');
  expect(first.steps, first.log).toMatchObject([{ layer: 'vision', target: { label: 'green circle' } }]);
  expect([first.end.outcome, site.reports], first.log).toEqual(['done', ['green']]);
  const [crop, ...more] = cropsSent(writer);
  if (process.env.FARTHING_SHOTS) writeFileSync(join(process.env.FARTHING_SHOTS, 'crop.png'), crop);
  expect(more).toEqual([]);
  expect(seenIn(crop).width * seenIn(crop).height).toBeLessThan(700 * 360);

  const second = await runGoal(env, 'click the red circle');
  expect([second.end.outcome, site.reports.at(-1), cropsSent(writer).length], second.log).toEqual(['done', 'red', 1]);

  await show('canvas');
  const third = await runGoal(env, 'click whichever looks like the sea');
  expect(third.steps, third.log).toMatchObject([{ decidedBy: 'vision' }]);
  expect([third.end.outcome, site.reports], third.log).toEqual(['done', ['blue']]);
  expect((await replay(env, third.end.run)).differences).toBe(0);
});

test('vision answers a question about a canvas', async () => {
  const writer = await eyes(DISCS);
  await show('canvas');
  const { end, log } = await runGoal(
    envWith({ writer }, { vision: { on: true } }),
    'what is the number of discs drawn?',
  );
  expect(end, log).toMatchObject({ outcome: 'done', answer: 'three' });
});

test('vision names buttons that have no label', async () => {
  const writer = await eyes({ red: 'Record', blue: 'Rewind' });
  await show('icons');
  const { log } = await runGoal(envWith({ writer }, { vision: { on: true } }), 'click Rewind');
  expect(site.reports, log).toEqual(['blue']);
});
