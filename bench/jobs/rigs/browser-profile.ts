/** What the browsers and the mail program share: a first profile that is made once, and ways to read a profile. */
import { deepStrictEqual, ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';

/** The profile's folder in the home. */
export const PROFILE = '.profile-folder';

const firstProfile = (name: string) => join(kept(name), 'profile');

/** Keeps the profile that `make` leaves, since a program's first start is slow. */
export async function keepProfile(name: string, make: (stage: Stage) => Promise<void>): Promise<void> {
  if (existsSync(firstProfile(name))) return;
  const stage = await Stage.start();
  try {
    await make(stage);
    const partial = mkdtempSync(join(kept(name), 'partial-'));
    cpSync(stage.path(PROFILE), partial, { recursive: true, filter: (path) => !/\/(lock|Singleton\w+)$/.test(path) });
    renameSync(partial, firstProfile(name));
  } finally {
    await stage.stop();
  }
}

export function copyProfile(name: string, stage: Stage): void {
  cpSync(firstProfile(name), stage.path(PROFILE), { recursive: true, preserveTimestamps: true });
}

export function execute(database: string, statements: string[]): void {
  execFileSync('sqlite3', ['-bail', database], { input: statements.join(';\n') });
}

/** Reads a copy, since the program holds a lock on its database. Columns are joined by `|`. */
export function rowsOf(database: string, query: string): string[] {
  const folder = mkdtempSync(join(tmpdir(), 'farthing-rows-'));
  try {
    for (const end of ['', '-wal']) if (existsSync(database + end)) cpSync(database + end, join(folder, `copy${end}`));
    return execFileSync('sqlite3', [join(folder, 'copy'), query], { encoding: 'utf8' })
      .split('\n')
      .filter(Boolean);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Throws unless the lists hold the same, in any order. */
export function same(what: string, found: unknown[], expected: unknown[]): void {
  const problem = `${what}: ${JSON.stringify(found)}, not ${JSON.stringify(expected)}.`;
  deepStrictEqual(found.toSorted(), expected.toSorted(), problem);
}

export type Pages = Record<string, [title: string, text: string]>;

export const addressOf = (stage: Stage, page: string) => pathToFileURL(stage.path(`site/${page}.html`)).href;

/** Puts each page's name in place of its address. */
export const shortened = (stage: Stage, text: string) =>
  text.replaceAll(`${pathToFileURL(stage.path('site')).href}/`, '').replaceAll('.html', '');

export function writeSite(stage: Stage, pages: Pages): void {
  for (const [page, [title, text]] of Object.entries(pages)) {
    const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>`;
    stage.write(`site/${page}.html`, `${head}<h1>${title}</h1><p>${text}</p>`);
  }
}

/** Makes Documents, and names it so that file pickers offer it. */
export function makeDocuments(stage: Stage): void {
  stage.write('.config/user-dirs.dirs', 'XDG_DOCUMENTS_DIR="$HOME/Documents"\n');
  stage.write('.config/gtk-3.0/bookmarks', `${pathToFileURL(stage.path('Documents')).href}\n`);
  mkdirSync(stage.path('Documents'), { recursive: true });
}

export function pdfHolds(stage: Stage, name: string, words: string): void {
  ok(existsSync(stage.path(name)), `There is no ${name}.`);
  const text = execFileSync('pdftotext', [stage.path(name), '-'], { encoding: 'utf8' });
  ok(text.includes(words), `${name} lacks '${words}'.`);
}
