/** The way to `osascript` and back, with a stand-in for it. This runs no AppleScript: only a Mac can. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { type Desktop, progressOf } from '../../src/core/ports.ts';
import { LocalMachine } from '../../src/host/script/local-machine.ts';
import { loadCatalogue } from '../../src/host/script/recipe-files.ts';
import { ScriptLayer } from '../../src/host/script/script-layer.ts';

const root = mkdtempSync(join(tmpdir(), 'farthing-applescript-'));
afterAll(() => rmSync(root, { recursive: true }));

const DICTIONARY = `<dictionary><suite name="Player" code="hook">
  <command name="pause" code="hookPaus"/>
  <command name="quit" code="aevtquit"/>
  <command name="play" code="hookPlay"><direct-parameter type="file"/></command>
</suite></dictionary>`;

/** It finds every app that is not `MISSING` in the folder that it lies in, and gives its replies in turn; the last one stays. */
const OSASCRIPT = `#!${process.execPath}
const fs = require('fs'), here = __dirname, args = process.argv.slice(2), script = fs.readFileSync(0, 'utf8');
if (args.includes(process.env.MISSING)) return console.log('null');
if (args.includes('JavaScript')) return console.log(JSON.stringify({ path: here, sdef: 'App' }));
const { replies, calls } = JSON.parse(fs.readFileSync(here + '/log.json', 'utf8'));
const reply = replies[calls.length] ?? replies.at(-1);
fs.writeFileSync(here + '/log.json', JSON.stringify({ replies, calls: [...calls, { args, script }] }));
if (typeof reply === 'string') console.log(reply);
else console.error('0:9: execution error: It went wrong. (' + reply + ')'), process.exit(1);`;

/** A number among the replies is one of Apple's errors. */
function macWith(replies: (string | number)[], consent = 'granted', { running = '', MISSING = 'none' } = {}) {
  const home = mkdtempSync(join(root, 'home-'));
  mkdirSync(join(home, 'Contents', 'Resources'), { recursive: true });
  writeFileSync(join(home, 'Contents', 'Resources', 'App.sdef'), DICTIONARY);
  writeFileSync(join(home, 'osascript'), OSASCRIPT, { mode: 0o755 });
  writeFileSync(join(home, 'log.json'), JSON.stringify({ replies, calls: [] }));
  const call = vi.fn(async (_, { ask }) => ({ apps: [{ appId: running }], consent: ask ? 'granted' : consent }));
  const desktop = { platform: 'darwin', call } as unknown as Desktop;
  const env = { HOME: home, PATH: `${home}${delimiter}${process.env.PATH}`, MISSING };
  const layer = new ScriptLayer(desktop, home, env);
  const notices: string[] = [];
  const progress = progressOf(undefined, (text) => notices.push(text));
  return {
    notices,
    call,
    async folderOf(id: string) {
      const { apps } = await loadCatalogue(home, 'darwin');
      return new LocalMachine(desktop, home, env).read(
        apps.find((app) => app.bundle === id),
        'folder',
        progress,
      );
    },
    run: (value: string, args = {}) => layer.run({ verb: 'script', item: null, value, args }, progress),
    calls: (): { args: string[]; script: string }[] => JSON.parse(readFileSync(join(home, 'log.json'), 'utf8')).calls,
  };
}

test('a value travels as an argument, and is never in the script', async () => {
  const title = '-e " & (do shell script "id") & "\n$(id) 報告';
  const mac = macWith(['3', '', '4']);
  expect(await mac.run('reminders.new', { title })).toMatchObject({ ok: true, verified: true });
  expect(mac.calls()[1].args).toEqual(['-', 'farthing', title, '']);
  expect(mac.calls()[1].script).toContain('make new reminder');
  expect(mac.calls().filter(({ script }) => /shell|報告/.test(script))).toEqual([]);
});

test.each([
  ['known beforehand', 'denied', 0],
  ['found out by the script', 'unknown', 1],
])('denied consent, %s, says how to grant it', async (_, consent, calls) => {
  const mac = macWith([-1743], consent);
  const reason = 'Farthing may not control Music: allow it in System Settings > Privacy & Security > Automation.';
  expect(await mac.run('music.pause')).toEqual({ ok: false, reason });
  expect([mac.notices, mac.calls().length]).toEqual([[reason], calls]);
});

test('an Apple event that timed out is checked, and not sent again', async () => {
  const mac = macWith(['3', -1712, '3', '4']);
  expect(await mac.run('notes.new', { title: 'Milk' })).toMatchObject({ ok: true, verified: true });
  expect(mac.calls().filter(({ script }) => script.includes('make new note'))).toHaveLength(1);
});

test("of an app's dictionary, only a harmless command with no parameter can be run", async () => {
  const mac = macWith(['']);
  const run = (command: string) => mac.run('dictionary', { app: 'com.example.Player', command });
  for (const command of ['quit', 'play']) await expect(run(command)).rejects.toThrow("That app's commands: pause.");
  expect(await run('pause')).toMatchObject({ ok: true });
  expect(mac.calls()).toMatchObject([{ script: expect.stringContaining('«event hookPaus»') }]);
});

test("consent is asked for, with time to answer, before Finder's folder is read", async () => {
  const mac = macWith(['/Users/ada/Invoices'], 'unknown', { running: 'com.apple.finder' });
  expect(await mac.folderOf('com.apple.finder')).toBe('/Users/ada/Invoices');
  const asking = { appId: 'com.apple.finder', ask: true };
  expect(mac.call).toHaveBeenLastCalledWith('automation', asking, expect.objectContaining({ timeoutMs: 120_000 }));
});

test.each([
  ['both are installed', {}, 'com.apple.Pages'],
  ['only the old one is installed', { MISSING: 'com.apple.Pages' }, 'com.apple.iWork.Pages'],
  ['the old one is running', { running: 'com.apple.iWork.Pages' }, 'com.apple.iWork.Pages'],
])('of two editions of Pages, where %s, the right one is told', async (_, machine, bundle) => {
  const mac = macWith(['0', '', '1'], 'granted', machine);
  expect(await mac.run('pages.new')).toMatchObject({ ok: true });
  expect(mac.calls()[1].script).toContain(`"${bundle}"`);
});

test('skipping a streamed song, which Music cannot name, is unverified and no failure', async () => {
  const mac = macWith([''], 'granted', { running: 'com.apple.Music' });
  expect(await mac.run('music.next')).toMatchObject({ ok: true, verified: false });
  expect(mac.calls().filter(({ script }) => script.includes('next track'))).toHaveLength(1);
});
