/**
 * `npm run sweep`: records what programs offer, which is what the phrasebook is written from. Nothing was written from
 * the sweeps of Ark, Claws Mail, Dolphin, Geany, Gnumeric, Gwenview, Shaarli and Trac.
 */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Command } from 'commander';
import { is } from '../../src/core/act/items.ts';
import { commandsOf } from '../../src/core/perceive/commands/index.ts';
import type { Item, Snapshot } from '../../src/core/perceive/snapshot.ts';
import type { Step } from '../../src/core/plan/schema.ts';
import type { Host } from '../../src/host/host.ts';
import { packageRoot } from '../../src/host/paths.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { settledView } from '../eval/settle.ts';
import { install } from '../jobs/install.ts';
import { loadProgram, PROGRAM_IDS } from '../jobs/load.ts';
import { onScene, withHost } from '../jobs/scene.ts';
import { SWEEPS, type Sweep } from './sweeps.ts';

/** No program has this, so the executor opens every menu, tab and section in search of it. */
const NOWHERE = 'Xyzzy';
const SETTINGS = /^(?:preferences|settings|options|configure (?!tool|key|short|noti|lang)\w+)\W*$/i;
const WORKED = /^(?:button|link|checkbox|radio|switch|textfield|textarea|combobox|slider|spinbutton|tab|treeitem)$/;
const MOST_PAGES = 14;
const SEARCH_LIMIT_MS = 40_000;

/** Every screen that the steps led over. They are refused whatever the guard would ask about. */
async function screensOf(host: Host, steps: Step[]): Promise<Snapshot[]> {
  const request = { goal: 'look around', plan: { steps }, mode: 'go', maxSteps: 60 } as const;
  const end = await (await host.run(request, () => {}, { signal: AbortSignal.timeout(SEARCH_LIMIT_MS) })).ended;
  return (await readRun(end.run)).turns.map(({ snapshot }) => snapshot);
}

const isOwn = (item: Item, { url }: Snapshot) => url === null || !item.chrome || !url.startsWith('http');

const commandsIn = (screens: Snapshot[]) =>
  screens.flatMap((screen) =>
    commandsOf(screen).flatMap(({ path, item }) => (isOwn(item, screen) ? path.join(' > ') : [])),
  );

function controlsIn(screens: Snapshot[]): string[] {
  const lineOf = ({ role, label, hints, groups }: Item) =>
    `${role}: ${[groups?.at(-1), label || hints?.[0]].filter(Boolean).join(' > ')}`;
  return screens.flatMap((screen) =>
    screen.items
      .filter((item) => WORKED.test(item.role) && (item.label || item.hints) && isOwn(item, screen))
      .filter((item) => !is(item, 'in-closed-menu'))
      .map(lineOf),
  );
}

async function pagesOf(host: Host, start: Snapshot): Promise<Snapshot[]> {
  const links = start.items.filter(({ role, url, chrome }) => role === 'link' && url && !chrome);
  const own = links.flatMap(({ url = '' }) =>
    URL.parse(url)?.origin === URL.parse(start.url ?? '')?.origin ? url : [],
  );
  const pages = [];
  for (const value of [...new Set(own)].filter((url) => !/#|log_?out|delete/i.test(url)).slice(0, MOST_PAGES))
    pages.push(...(await screensOf(host, [{ do: 'open', value }])).slice(-1));
  return pages;
}

async function sweep(host: Host, isSite: (start: Snapshot) => boolean): Promise<Sweep> {
  await settledView(host);
  const start = await host.observe({ reach: 'all', limit: 3000 });
  if (isSite(start)) {
    const controls = controlsIn([start, ...(await pagesOf(host, start))]);
    return { start, commands: [], controls: [...new Set(controls)], settings: [] };
  }
  const page = { ...start, url: null };
  const menus = (await screensOf(host, [{ do: 'command', value: NOWHERE }])).map((one) => ({ ...one, url: null }));
  const commands = [...new Set(commandsIn([page, ...menus]))];
  const controls = [...new Set(controlsIn([page]))];
  const value = commands.findLast((path) => SETTINGS.test(path.split(' > ').at(-1) ?? ''));
  const search: Step[] = [
    { do: 'command', value },
    { do: 'set', on: NOWHERE, value: 'on' },
  ];
  const settings = new Set(controlsIn(value ? await screensOf(host, search) : []));
  return { start, commands, controls, settings: [...settings].filter((line) => !controls.includes(line)) };
}

const { args } = new Command('npm run sweep --').argument('[programs...]', 'all by default').parse();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
mkdirSync(SWEEPS, { recursive: true });
for (const id of args.length > 0 ? args : PROGRAM_IDS) {
  const program = await loadProgram(id);
  await install([program]);
  const isSite = ({ url, app }: Snapshot) => Boolean(url?.startsWith('http')) && app.toLowerCase() !== id;
  const text = await onScene(program, undefined, async (_, stage) => {
    const found = await withHost(stage, join(packageRoot, '.cache', 'sweep', id), {}, (host) => sweep(host, isSite));
    console.log(
      `${id}: ${found.commands.length} commands, ${found.controls.length} controls, ${found.settings.length} settings`,
    );
    return JSON.stringify(found, (key, value) => (key === 'handle' ? undefined : value));
  });
  writeFileSync(
    join(SWEEPS, `${id}.json.gz`),
    gzipSync(text.replace(/\/tmp\/farthing-desktop-\w+/g, ''), { level: 9 }),
  );
}
