/**
 * The first read of a window's tree, side by side with other readers on one private desktop.
 *
 * Unless its row says otherwise, a read is made by a new process with nothing cached, of an app that is already warm,
 * and is timed from finding the app to having its nodes, without loading the library. The readers do not
 * read the same things:
 *
 * - Farthing, visible: what is on screen, with role, name, description, states, bounds, text, range, actions, labels
 *   and attributes, through the helper's pipe and the host's validation. This is what a step uses.
 * - Farthing, all: the same for every node, closed menus and a sheet's used cells included.
 * - pyatspi: role, name, states and bounds, node by node, of every node or only of those that show. No cells of a sheet.
 * - xa11y: `App.tree()`, every node. cua-driver: `getWindowState` with no screenshot; the count is of the elements that
 *   it returns. Both are installed into a temporary folder for this run, with telemetry off.
 */
import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  connectHelper,
  type Opened,
  openBrowser,
  openProgram,
  PrivateDesktop,
  tool,
  until,
} from '../e2e/harness/desktop.ts';
import { servePages } from '../e2e/harness/pages.ts';
import { ordersPage } from './perception/programs.ts';
import { printTable, times } from './perception/rig.ts';
import { codecCosts } from './tree/codec.ts';

type Read = { ms: number; nodes: number };
type Target = { id: number; pid: number };

const ROUNDS = 3;
/** A read that takes this long varies little, and is made once. */
const SLOW_MS = 1500;
const GIVE_UP_MS = 12_000;
const RIVALS = ['@crowecawcaw/xa11y@0.15.4', '@trycua/cua-driver@0.34.0'];
const NO_TELEMETRY = { DO_NOT_TRACK: '1', CUA_TELEMETRY_ENABLED: 'false', CUA_DRIVER_RS_TELEMETRY_ENABLED: 'false' };
const run = promisify(execFile);

const desktop = await PrivateDesktop.start();
const site = await servePages({ '/': ordersPage(330) });
const rivals = join(desktop.folder, 'rivals');

/** `running` is the app's own case: its helper has read before, and has forgotten all that it read. */
async function farthing(
  { id }: Target,
  scope: 'visible' | 'all',
  state: 'unstarted' | 'new' | 'running' = 'new',
): Promise<Read> {
  const helper = connectHelper(desktop);
  const request = { window: id, scope, maxNodes: 50_000, budgetMs: GIVE_UP_MS };
  const read = async () => (await helper.call('tree', request, { timeoutMs: 2 * GIVE_UP_MS })).nodes;
  try {
    if (state === 'new') await helper.call('hello', {});
    if (state === 'running') await helper.call('release', { handles: (await read()).map(({ handle }) => handle) });
    const start = performance.now();
    const nodes = await read();
    return { ms: performance.now() - start, nodes: nodes.length };
  } finally {
    await helper.close();
  }
}

async function outside(program: string, ...args: unknown[]): Promise<Read> {
  const options = { env: { ...desktop.env, ...NO_TELEMETRY }, timeout: GIVE_UP_MS, killSignal: 'SIGKILL' as const };
  return JSON.parse((await run(program, args.map(String), options)).stdout.trim().split('\n').at(-1));
}

const pyatspi = ({ pid }: Target, scope: string) =>
  outside('/usr/bin/python3', join(import.meta.dirname, 'tree/pyatspi_read.py'), pid, scope);
const rival = ({ pid, id }: Target, name: string) => outside(process.execPath, join(rivals, 'read.mjs'), name, pid, id);

const BASELINE = 'pyatspi, every node';
const READERS: Record<string, (target: Target) => Promise<Read>> = {
  'Farthing, visible, helper already running': (target) => farthing(target, 'visible', 'running'),
  'Farthing, visible': (target) => farthing(target, 'visible'),
  "Farthing, visible, with the helper's start": (target) => farthing(target, 'visible', 'unstarted'),
  'Farthing, all': (target) => farthing(target, 'all'),
  [BASELINE]: (target) => pyatspi(target, 'all'),
  'pyatspi, showing nodes': (target) => pyatspi(target, 'showing'),
  xa11y: (target) => rival(target, 'xa11y'),
  'cua-driver': (target) => rival(target, 'cua'),
};

const sheet = join(desktop.home, 'orders.csv');
const APPS: { name: string; last: string; open(): Promise<Opened> }[] = [
  { name: 'Chromium, 2,000 nodes', last: 'Order 5', open: () => openBrowser(desktop, site.url('/'), /Orders/) },
  { name: 'GTK (Mousepad)', last: 'Help', open: () => openProgram(desktop, ['mousepad'], /Mousepad/) },
  { name: 'Qt (FeatherPad)', last: 'Help', open: () => openProgram(desktop, ['featherpad', sheet], /orders/) },
  {
    name: 'LibreOffice Calc',
    last: 'B3',
    open: () =>
      openProgram(desktop, ['soffice', '--norestore', '--nologo', '--infilter=CSV:44,34,76', sheet], /orders/),
  },
];

async function median(read: () => Promise<Read>): Promise<Read | string> {
  const reads: Read[] = [];
  try {
    while (reads.length < ROUNDS && !(reads[0]?.ms > SLOW_MS)) reads.push(await read());
  } catch (error) {
    return error.killed ? `over ${GIVE_UP_MS / 1000} s` : 'did not run';
  }
  return reads.sort((a, b) => a.ms - b.ms)[reads.length >> 1];
}

/** Waits for the app's content, and times the read that first has it. */
async function coldRead(id: number, last: string): Promise<{ target: Target; cold: Read }> {
  const helper = connectHelper(desktop);
  const { pid } = (await helper.call('windows', {})).windows.find((window) => window.id === id);
  const cold = await until(`'${last}' to show`, async () => {
    const start = performance.now();
    const request = { window: id, scope: 'visible' as const, maxNodes: 50_000, budgetMs: GIVE_UP_MS };
    const { nodes } = await helper.call('tree', request, { timeoutMs: 2 * GIVE_UP_MS });
    return nodes.some(({ name }) => name === last) ? { ms: performance.now() - start, nodes: nodes.length } : null;
  });
  await helper.close();
  return { target: { id, pid }, cold };
}

try {
  mkdirSync(rivals);
  writeFileSync(join(rivals, 'package.json'), '{}');
  copyFileSync(join(import.meta.dirname, 'tree/rival-read.mjs'), join(rivals, 'read.mjs'));
  await run('npm', ['install', '--prefix', rivals, '--ignore-scripts', '--no-audit', '--no-fund', ...RIVALS]).catch(
    () => console.error('The other libraries could not be installed.'),
  );
  writeFileSync(sheet, Array.from({ length: 100 }, (_, n) => `Order ${n},${n * 3},shipped`).join('\n'));

  const rows: (string | number)[][] = [];
  let codec: Awaited<ReturnType<typeof codecCosts>>;
  for (const { name, last, open } of APPS) {
    const opened = await open();
    const { target, cold } = await coldRead(opened.window, last);
    const results = new Map<string, Read | string>([['Farthing, visible, app just started', cold]]);
    for (const reader of Object.keys(READERS)) results.set(reader, await median(() => READERS[reader](target)));
    const baseline = results.get(BASELINE);
    for (const [reader, read] of results) {
      if (typeof read === 'string') rows.push([name, reader, '', read, '']);
      else
        rows.push([
          name,
          reader,
          read.nodes,
          Math.round(read.ms),
          typeof baseline === 'string' ? '' : times(baseline.ms / read.ms),
        ]);
    }
    codec ??= await codecCosts(/"(.*)"/.exec(await tool(desktop, 'xprop', '-root', 'AT_SPI_BUS'))[1]);
    await opened.close();
  }
  printTable(
    'The first read of a tree (target: 10× in Chromium, and ahead of both libraries)',
    ['Window', 'Reader', 'Nodes', 'ms', 'Speed against pyatspi, every node'],
    rows,
    `Each read has nothing cached and, unless its row says otherwise, a new process; a figure is the median of ${ROUNDS}, or one read where that takes over ${SLOW_MS / 1000} s. A step uses the visible read, while xa11y and cua-driver are used with their defaults.`,
  );
  console.log(
    `Client CPU for one D-Bus call: ${codec.ours.toFixed(0)} µs with the helper's codec, ${codec.library.toFixed(0)} µs with @homebridge/dbus-native.`,
  );
} finally {
  site.close();
  await desktop.stop();
}
