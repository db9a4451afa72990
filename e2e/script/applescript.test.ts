/** The way to `osascript` and back, with a stand-in for it. This runs no AppleScript: only a Mac can. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { type Desktop, progressOf } from '../../src/core/ports.ts';
import { ScriptLayer } from '../../src/host/script/script-layer.ts';

const root = mkdtempSync(join(tmpdir(), 'farthing-applescript-'));
afterAll(() => rmSync(root, { recursive: true }));

const DICTIONARY = `<dictionary><suite name="Player" code="hook">
  <command name="pause" code="hookPaus"/>
  <command name="quit" code="aevtquit"/>
  <command name="play" code="hookPlay"><direct-parameter type="file"/></command>
</suite></dictionary>`;

/** It finds every app in the folder that it lies in, and gives its replies in turn; the last one stays. */
const OSASCRIPT = `#!${process.execPath}
const fs = require('fs'), here = __dirname, args = process.argv.slice(2), script = fs.readFileSync(0, 'utf8');
if (args.includes('JavaScript')) return console.log(JSON.stringify({ path: here, sdef: 'App' }));
const { replies, calls } = JSON.parse(fs.readFileSync(here + '/log.json', 'utf8'));
const reply = replies[calls.length] ?? replies.at(-1);
fs.writeFileSync(here + '/log.json', JSON.stringify({ replies, calls: [...calls, { args, script }] }));
if (typeof reply === 'string') console.log(reply);
else console.error('0:9: execution error: It went wrong. (' + reply + ')'), process.exit(1);`;

/** A number among the replies is one of Apple's errors. */
function macWith(replies: (string | number)[], consent = 'granted') {
  const home = mkdtempSync(join(root, 'home-'));
  mkdirSync(join(home, 'Contents', 'Resources'), { recursive: true });
  writeFileSync(join(home, 'Contents', 'Resources', 'App.sdef'), DICTIONARY);
  writeFileSync(join(home, 'osascript'), OSASCRIPT, { mode: 0o755 });
  writeFileSync(join(home, 'log.json'), JSON.stringify({ replies, calls: [] }));
  const desktop = { platform: 'darwin', call: async () => ({ apps: [], consent }) } as unknown as Desktop;
  const layer = new ScriptLayer(desktop, home, { HOME: home, PATH: `${home}${delimiter}${process.env.PATH}` });
  const notices: string[] = [];
  const progress = progressOf(undefined, (text) => notices.push(text));
  return {
    notices,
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
