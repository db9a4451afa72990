import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Settings } from '../../core/settings.ts';
import { SettingsFile } from './settings-file.ts';

let folder: string;
let file: SettingsFile<typeof Settings>;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'farthing-settings-'));
  file = new SettingsFile(join(folder, 'settings.json'), Settings);
});
afterEach(() => rmSync(folder, { recursive: true }));

const CLEAN = '{\n  "floor": 0.6,\n  "allowAgents": "no",\n  "ignoredApps": ["Bank"]\n}\n';

test.each([
  ['a byte order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['comments and a trailing comma', `// mine\n${CLEAN.replace(']', '], /* no more */')}`],
  ['another letter case', '{"FLOOR": 0.6, "allow_agents": "No", "IgnoredApps": ["Bank"]}'],
])('a file with %s loads', async (_name, content) => {
  writeFileSync(file.path, content);
  expect(await file.load()).toMatchObject({ floor: 0.6, allowAgents: 'no', ignoredApps: ['Bank'], maxSteps: 100 });
  expect(file.problems).toEqual([]);
});

test.each([
  ['a missing comma', CLEAN.replace('0.6,', '0.6'), /line 3: comma expected/],
  ['a value out of range', CLEAN.replace('0.6', '6'), /line 2: 'floor'/],
])('a file with %s is kept aside, the line is named, and the rest stays in force', async (_name, content, words) => {
  writeFileSync(file.path, content);
  expect((await file.load()).ignoredApps).toEqual(['Bank']);
  expect(file.problems[0]).toMatch(words);
  const aside = readdirSync(folder).find((name) => name.includes('damaged'));
  expect(readFileSync(join(folder, aside), 'utf8')).toBe(content);
});

test('a misspelt key is named and the file is left alone', async () => {
  writeFileSync(file.path, '{\n"flor": 0.9}');
  expect((await file.load()).floor).toBe(0.4);
  expect(file.problems).toEqual([expect.stringContaining("line 2: 'flor'")]);
  expect(readdirSync(folder)).toEqual(['settings.json']);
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

test('a file from a newer release is not touched', async () => {
  writeFileSync(file.path, '{"format": 2, "floor": "auto"}');
  await expect(file.load()).rejects.toThrow(/newer Farthing/);
  expect(readdirSync(folder)).toEqual(['settings.json']);
});
