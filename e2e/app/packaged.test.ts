import { type ChildProcess, execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { electronRuntime } from '../../scripts/setup/electron.mjs';
import { modelsFolder, packageRoot } from '../../src/host/paths.ts';
import { readRun } from '../../src/host/storage/run-reader.ts';
import { missingFiles } from '../../src/models/encoder/model-files.ts';
import { farthing } from '../harness/cli.ts';
import { PrivateDesktop, tool, until } from '../harness/desktop.ts';
import { observeByConfig } from '../harness/mcp.ts';
import { familyOf, listeningPorts } from './processes.ts';
import { checkboxes, openStage } from './stage.ts';

const PAGE = `${checkboxes('Olives', 'Capers')}<canvas id="menu" width="420" height="70"></canvas><script>
  const bases = ['Thin crust', 'Deep pan'], pen = menu.getContext('2d');
  const draw = (chosen) => bases.forEach((name, at) => {
    Object.assign(pen, { fillStyle: name === chosen ? '#bfe0cc' : '#eee' }).fillRect(at * 210, 0, 200, 70);
    Object.assign(pen, { fillStyle: '#000', font: '20px sans-serif' }).fillText(name, at * 210 + 50, 42);
  });
  menu.onclick = ({ offsetX }) => { draw(bases[Math.floor(offsetX / 210)]); report(bases[Math.floor(offsetX / 210)]); };
  draw();</script>`;

let desktop: PrivateDesktop;
let stage: Awaited<ReturnType<typeof openStage>>;
let folder: string;
let env: NodeJS.ProcessEnv;
let app: ChildProcess;

const focused = (title: RegExp) =>
  until(`the focus to be in ${title}`, async () =>
    title.test(await tool(desktop, 'xdotool', 'getactivewindow', 'getwindowname').catch(() => '')),
  );

/** An asar archive starts with the length of its index, and then the index as JSON. */
function filesInArchive(): string[] {
  const archive = readFileSync(join(folder, 'resources', 'app.asar'));
  const under = (entry, path: string) =>
    entry.files ? Object.entries(entry.files).flatMap(([name, inner]) => under(inner, join(path, name))) : [path];
  return under(JSON.parse(archive.toString('utf8', 16, 16 + archive.readUInt32LE(12))), '');
}

beforeAll(async () => {
  desktop = await PrivateDesktop.start({ tray: true });
  const out = join(desktop.folder, 'dist');
  const script = join(packageRoot, 'scripts', 'package.mjs');
  [stage] = await Promise.all([
    openStage(desktop),
    promisify(execFile)(process.execPath, [script, '--dir', '--out', out]),
  ]);
  folder = join(
    out,
    readdirSync(out).find((name) => name.endsWith('unpacked')),
  );

  env = { ...desktop.env, FARTHING_HOME: join(desktop.home, 'farthing') };
  mkdirSync(env.FARTHING_HOME);
  writeFileSync(join(env.FARTHING_HOME, 'settings.json'), '{ "allowAgents": "yes" }');
  const preloaded = join(desktop.home, 'preloaded.cjs');
  writeFileSync(preloaded, `require('fs').writeFileSync(__filename + '.ran', '')`);
  // Each of these would turn a stock Electron into something else. The fuses make them void.
  app = desktop.launch(join(folder, 'farthing-app'), [...electronRuntime().flags, '--inspect=0'], {
    env: { ...env, ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: `--require ${preloaded}` },
  });
  await focused(/^Farthing$/);
}, 300_000);
afterAll(async () => {
  stage?.close();
  await desktop?.stop();
});

test('by real keys, the package meets a goal that needs the tree and OCR, and records its pictures', async () => {
  await stage.show(PAGE);
  const goal = 'Tick Capers and click Deep pan';
  await tool(desktop, 'xdotool', 'key', '--delay', '0', 'alt+shift+space', 'type', '--delay', '0', `${goal}\n`);
  const runs = join(env.FARTHING_HOME, 'runs');
  const run = join(runs, await until('a run', () => existsSync(runs) && readdirSync(runs)[0]));
  const { header, turns } = await until('its end', async () => {
    const record = await readRun(run).catch(() => null);
    return record?.header.end && record;
  });
  expect(header.goal).toBe(goal);
  expect(header.end, JSON.stringify([header.end, turns.at(-1).snapshot.items.map(({ label }) => label)])).toMatchObject(
    { outcome: 'done' },
  );
  expect(stage.reports).toEqual(['Capers', 'Deep pan']);
  expect(turns.flatMap(({ made }) => made?.layer ?? [])).toEqual(['ax', 'ocr']);
  expect(readFileSync(join(run, turns[0].picture)).toString('latin1', 1, 4)).toBe('PNG');
});

test('the sentence model runs inside it', async ({ skip }) => {
  if ((await missingFiles(modelsFolder())).length > 0) skip('The sentence model has not been downloaded.');
  const { json, stderr } = await farthing(env, 'run', 'Choose the pickled flower buds', '--json');
  expect(json.at(-1).type).toBe('end');
  expect(stderr).toBe('');
});

test('it finds its recipes', async () => {
  // With no path the command has no gio, so only the app can do this.
  const { json, stderr } = await farthing(
    { ...env, PATH: '' },
    'run',
    'create a folder called Packed in ~',
    '--act',
    '--json',
  );
  expect(json, stderr).toMatchObject([{ type: 'plan' }, { layer: 'script' }, { outcome: 'done' }]);
  expect(existsSync(join(desktop.home, 'Packed'))).toBe(true);
});

test('by the configuration that it prints, it serves MCP through the running app and never alone', async () => {
  const flags = [...electronRuntime().flags, '--mcp-config'];
  const { stdout } = await promisify(execFile)(join(folder, 'farthing-app'), flags, { env });
  expect(JSON.parse(stdout).mcpServers.farthing.command).toBe(join(folder, 'farthing-app'));
  const withNoApp = stdout.replace(env.FARTHING_HOME, join(desktop.home, 'other'));
  expect(await Promise.all([stdout, withNoApp].map((config) => observeByConfig(config, desktop.home)))).toEqual([
    { isError: false, text: expect.stringContaining('Stage') },
    { isError: true, text: expect.stringContaining('The Farthing app is not running') },
  ]);
});

test('a command that works alone does not take its panel for the target', async () => {
  const alone = { ...env, FARTHING_HOME: join(desktop.home, 'other') };
  expect((await farthing(alone, 'observe', '--ocr', 'never', '--json')).json[0].window).toMatch(/^Stage/);
});

test('its helper and native parts are its own, and not those of the checkout', () => {
  const family = familyOf(app.pid);
  const natives = family.flatMap((pid) => readFileSync(`/proc/${pid}/maps`, 'utf8').match(/\/\S+\.node$/gm) ?? []);
  expect(natives).toContainEqual(expect.stringContaining('koffi'));
  expect(natives.filter((path) => !path.startsWith(folder))).toEqual([]);
  expect(new Set(family.map((pid) => readlinkSync(`/proc/${pid}/exe`)))).toEqual(
    new Set([join(folder, 'farthing-app')]),
  );
});

test('it runs no code from its environment, and listens on no port', () => {
  expect(existsSync(join(desktop.home, 'preloaded.cjs.ran'))).toBe(false);
  expect(listeningPorts(familyOf(app.pid))).toEqual([]);
  expect(listeningPorts([process.pid])).not.toEqual([]);
});

test('it holds no sources, tests or other platforms’ binaries', () => {
  const files = filesInArchive();
  expect(files).toContain('out/main/index.js');
  expect(new Set(files.map((file) => file.split('/')[0]))).toEqual(
    new Set(['package.json', 'LICENSE', 'out', 'resources', 'node_modules']),
  );
  expect(
    files.filter((file) => /\.([cm]?ts|tsx|map|rs|cc|c|h)$|\.(test|spec)\.|\/(__)?tests?(__)?\//.test(file)),
  ).toEqual([]);
  const binaries = files.filter((file) => /\.(node|dll|dylib|so|exe)$/.test(file));
  expect(binaries.filter((file) => !file.includes(`linux_${process.arch}`))).toEqual([]);
});
