/** A home as GTK programs know it, and what they leave in it: files, settings and the clipboard. */
import { ok } from 'node:assert';
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { KEYFILE } from './second.ts';

/** Texts by name. Null is for what is not there. */
type Texts = Record<string, string | RegExp | null>;

/** Makes Documents and Pictures, and has side bars list them, as a first login does. */
export function userFolders(stage: Stage): void {
  const names = ['Documents', 'Pictures'];
  for (const name of names) mkdirSync(stage.path(name), { recursive: true });
  stage.write(
    '.config/user-dirs.dirs',
    names.map((name) => `XDG_${name.toUpperCase()}_DIR="$HOME/${name}"\n`).join(''),
  );
}

function same(what: string, found: Record<string, string>, expected: Texts): void {
  for (const name of Object.keys({ ...expected, ...found })) {
    const [text = null, wanted = null] = [found[name], expected[name]];
    const right = wanted instanceof RegExp ? text !== null && wanted.test(text) : text === wanted;
    const tell = (one: Texts[string]) => (one === null ? 'absent' : JSON.stringify(String(one)).slice(0, 200));
    ok(right, `The ${what} ${name} is ${tell(text)}, not ${tell(wanted)}.`);
  }
}

/** Every file under these folders of the home, less its final newlines. A folder is empty text, with `/` after its name. */
export function filesUnder(stage: Stage, ...folders: string[]): Record<string, string> {
  const names = folders.flatMap((folder) =>
    readdirSync(stage.path(folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  return Object.fromEntries(
    names.map((name) =>
      statSync(stage.path(name)).isDirectory() ? [`${name}/`, ''] : [name, stage.read(name).replace(/\n+$/, '')],
    ),
  );
}

/** Notes what the folders hold, and gives a check that exactly the named files have changed since. */
export function watchFiles(stage: Stage, ...folders: string[]): (changes?: Texts) => void {
  const before = filesUnder(stage, ...folders);
  return (changes) => same('file', filesUnder(stage, ...folders), { ...before, ...changes });
}

/** Throws unless a group of settings is `defaults` with exactly these changes. Keys that it lacks are not looked at. */
export function settingsAre(stage: Stage, group: string, defaults: Record<string, string>, changes: Texts = {}): void {
  const keyfile = existsSync(stage.path(KEYFILE)) ? stage.read(KEYFILE) : '';
  const found = { ...defaults };
  for (const section of keyfile.split(/^\[/m).filter((one) => one.startsWith(`${group}]`))) {
    for (const [, key = '', value = ''] of section.matchAll(/^([\w-]+)=(?:uint32 )?'?(.*?)'?$/gm)) {
      if (key in defaults) found[key] = value;
    }
  }
  same('setting', found, { ...defaults, ...changes });
}

/** Throws unless the clipboard's text is this, but for white space at its ends. */
export async function clipboardHolds(stage: Stage, expected: string | RegExp): Promise<void> {
  const text = await tool(stage.desktop, 'timeout', '10', 'xclip', '-o', '-selection', 'clipboard').catch(() => '');
  same('text of', { 'the clipboard': text }, { 'the clipboard': expected });
}
