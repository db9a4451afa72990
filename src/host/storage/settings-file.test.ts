import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { isIgnoredApp } from '../../core/perceive/ignored-apps.ts';
import { Settings } from '../../core/settings.ts';
import { SettingsFile } from './settings-file.ts';

let folder: string;
let file: SettingsFile;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'farthing-settings-'));
  file = new SettingsFile(join(folder, 'settings.json'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const CLEAN = '{\n  "floor": 0.6,\n  "allowAgents": "no",\n  "ignoredApps": ["Bank"]\n}\n';

test.each([
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['notes as keys', CLEAN.replace('{', '{"$schema": "x", "//": "a", "//": "b", "_comment": "c",')],
  ['plain values in other types', '{"floor": "0.6", "allowAgents": false, "ignoredApps": "Bank"}'],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['comments and a trailing comma', `// mine\n${CLEAN.replace(']', '], /* no more */')}`],
  ['another letter case', '{"FLOOR": 0.6, "allow_agents": "No", "IgnoredApps": ["Bank"]}'],
])('a file with %s loads', async (_name, content) => {
  writeFileSync(file.path, content);
  expect(await file.load()).toMatchObject({ floor: 0.6, allowAgents: 'no', ignoredApps: ['Bank'], maxSteps: 100 });
  expect(file.problem).toBeNull();
});

test('a number and a switch in quotes, and one name for a list, are taken as they are meant', async () => {
  writeFileSync(file.path, '{"retentionDays":"365","keepPictures":"false","ignoredApps":"Chromium"}');
  const meant = { retentionDays: 365, keepPictures: false, ignoredApps: ['Chromium'] };
  expect(await file.loadProtections()).toEqual(Settings.parse(meant));
  expect(file.problem).toBeNull();
});

test.each(['Trésor', 'Tre\u0301sor', 'Bank, Trésor'])('the entry %j has that app ignored', async (entry) => {
  writeFileSync(file.path, JSON.stringify({ ignoredApps: [entry] }));
  expect(isIgnoredApp({ app: 'Trésor', appId: '' }, await file.loadProtections())).toBe(true);
});

async function expectUntouched(content: string | Buffer, words: RegExp) {
  await expect(file.update({ launchAtLogin: true }, () => expect.unreachable())).rejects.toThrow(words);
  expect([readdirSync(folder), readFileSync(file.path)]).toEqual([['settings.json'], Buffer.from(content)]);
}

test.each([
  ['a decimal comma', '{"floor":0,65}', /line 1: after 'floor', a number has a comma/],
  ['curly quotes', '{\n"ignoredApps": [“Chromium”]}', /line 2: after 'ignoredApps', “Chromium” needs straight/],
  ['a key in curly quotes', '{\n“ignoredApps”: ["Chromium"]}', /line 2: “ignoredApps” needs straight/],
  [
    'Windows-1252',
    Buffer.from('{\n"ignoredApps": ["Trésor"]}', 'latin1'),
    /line 2: 'ignoredApps.0' is not valid UTF-8/,
  ],
  ['UTF-16 with no mark', Buffer.from(CLEAN, 'utf16le'), /line 1: .*not valid UTF-8/],
  ['a space that does not break', '{"floor":\u00a00.6}', /after 'floor', invalid symbol '<U\+00A0>/],
  ['a missing comma', CLEAN.replace('0.6,', '0.6'), /line 3: after 'floor', comma expected/],
  ['its end cut off', '{"hotkey": "F9",', /line 1/],
  ['a list for the whole', '[]', /line 1: give an object/],
  ['a floor out of range', CLEAN.replace('0.6', '6'), /line 2: 'floor': give 1 or less/],
  ['several names in one text', '{"ignoredApps": "Bank, Mail"}', /'ignoredApps': give a list/],
  ['a switch that is neither', '{"keepPictures": "sometimes"}', /'keepPictures': give true or false/],
  ['a cap of null', '{"spendingCap": null}', /'spendingCap': give a number/],
  ['an unknown choice', '{"allowAgents": "never"}', /'allowAgents': give one of ask, yes, no/],
  ['a key given twice', '{"ignoredApps": ["A"],\n"ignored_apps": []}', /line 2: 'ignoredApps' is given twice/],
  ['a misspelt key', '{\n"folor": 0.9}', /line 2: 'folor' is not a known key \(is it 'floor'\?\)/],
  ['a key in other words', '{"blockedApps": ["Bank"]}', /is it 'ignoredApps'/],
  ['a dotted key', '{"vision.on": false}', /is it 'vision'/],
  ['keys one level too deep', '{"privacy": {"ignoredApps": ["Bank"]}}', /'privacy' is not a known key/],
  ["a provider's misspelt key", '{"writer": {"provider": "openai", "ulr": "http://localhost"}}', /'writer.ulr'.*'url'/],
  ['a newer format', '{"format": 2, "floor": "auto"}', /newer Farthing/],
])('a file with %s starts nothing, and is left as it is', async (_name, content, words) => {
  writeFileSync(file.path, content);
  await expect(file.loadProtections()).rejects.toThrow(words);
  expect((await file.load()).floor).toBe(0.4);
  await expectUntouched(content, words);
});

test.each([
  ['days in words', '"retentionDays": "a year"', /line 1: 'retentionDays': give a number/],
  ['days that are one or a thousand', '"retentionDays": "1.000"', /'retentionDays': give a number/],
  ['misspelt days', '"retensionDays": 365', /is it 'retentionDays'/],
  ['a key that is like no other', '"theme": "dark"', /'theme' is not a known key\./],
])('a file with %s lets runs start with the rest in force, and is left as it is', async (_name, pair, words) => {
  const content = `{${pair}, "floor": 0.6}`;
  writeFileSync(file.path, content);
  expect((await file.loadProtections()).floor).toBe(0.6);
  expect(file.problem.fault.message).toMatch(words);
  await expectUntouched(content, words);
});

test('an empty file, as a failed save leaves, is reported and undoes nothing', async () => {
  await file.update({ ignoredApps: ['Bank'] });
  writeFileSync(file.path, '');
  expect((await file.loadProtections()).ignoredApps).toEqual(['Bank']);
  await expectUntouched('', /is empty.*no old run is deleted/);
});

test('the message names every faulty key and its line, and quotes no value', async () => {
  const lines = ['"floor": 0,65', '"maxSteps": "many"', '"keepPictures": True', '"ignordApps": "Bank"'];
  writeFileSync(file.path, `{\n${[...lines, '"writer": {"url": "https://me:hunter2@host"}'].join(',\n')}\n}`);
  await file.load();
  const { message } = file.problem.fault;
  expect(Array.from(message.matchAll(/line (\d): [^']*'([\w.]+)'/g), ([, line, key]) => `${line} ${key}`)).toEqual([
    '2 floor',
    '3 maxSteps',
    '4 keepPictures',
    '5 ignordApps',
    '6 writer.url',
  ]);
  expect(message).not.toContain('hunter2');
});

test.each([
  ['a folder', () => mkdirSync(file.path), /could not be read: .*EISDIR/],
  ['a link to nothing', () => symlinkSync(join(folder, 'gone'), file.path), /links to a file that is missing/],
  ['too large', () => writeFileSync(file.path, ' '.repeat(2 ** 20 + 1)), /over the limit/],
])('a file that is %s does not pass for the defaults', async (_name, make, words) => {
  make();
  await expect(file.loadProtections()).rejects.toThrow(words);
});

test.each(['{"ignoredApps": [', '{"ignoredApps": 0}', '{"ignordApps": []}'])(
  'what was in force stays so while the file reads %s, and mending it ends the problem',
  async (content) => {
    writeFileSync(file.path, CLEAN);
    await file.load();
    const heard = [];
    file.subscribe(({ ignoredApps }) => heard.push([ignoredApps, file.problem?.blocks]));
    for (const text of [content, content, '{"ignoredApps": "Mail"}']) {
      writeFileSync(file.path, text);
      await file.load();
    }
    expect(heard).toEqual([
      [['Bank'], true],
      [['Mail'], undefined],
    ]);
  },
);

test('a list built on what was shown does not undo an edit made since', async () => {
  const shown = await file.load();
  writeFileSync(file.path, CLEAN);
  await expect(file.update({ ignoredApps: [...shown.ignoredApps, 'Mail'] })).rejects.toThrow(/just been edited/);
  expect((await file.update({ ignoredApps: [...file.value.ignoredApps, 'Mail'] })).ignoredApps).toEqual([
    'Bank',
    'Mail',
  ]);
});

test("changes keep the user's comments and spelling, and only the owner can read them", async () => {
  writeFileSync(file.path, '{\n  // careful\n  "Floor": 0.6\n}');
  await Promise.all([file.update({ floor: 0.7 }), file.update({ maxSteps: 9 })]);
  expect(readFileSync(file.path, 'utf8')).toBe('{\n  // careful\n  "Floor": 0.7,\n  "maxSteps": 9\n}');
  expect(statSync(file.path).mode & 0o077).toBe(0);
});

test('a wrong change is refused and loses nothing', async () => {
  await file.update({ floor: 0.7 });
  await expect(file.update({ floor: 7 })).rejects.toThrow(/'floor' was not changed/);
  expect((await file.load()).floor).toBe(0.7);
});
