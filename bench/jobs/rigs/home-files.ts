/** The user's files as a whole, so that a check also fails on what a job should have left alone. */
import { ok } from 'node:assert';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';

/** Contents by path from the home, one character a byte. A path that ends in `/` is a folder, and holds `''`. */
export type Files = Record<string, string>;
/** What a path now holds, or null where it is gone. */
export type Changes = Record<string, string | RegExp | null>;

export const TRASH = '.local/share/Trash/files/';
/** A hidden entry of the home itself is a program's. Kate's swap file comes and goes with unsaved edits. */
const NOT_THE_USERS = /^\.|\.kate-swp$/;

function filesNow(stage: Stage): Files {
  const under = (folder: string): [string, string][] =>
    readdirSync(stage.path(folder), { withFileTypes: true }).flatMap((entry): [string, string][] => {
      const path = folder + entry.name;
      if (folder !== TRASH && NOT_THE_USERS.test(path)) return [];
      if (entry.isDirectory()) return [[`${path}/`, ''], ...under(`${path}/`)];
      return [[path, readFileSync(stage.path(path), 'latin1')]];
    });
  return Object.fromEntries([...under(''), ...(existsSync(stage.path(TRASH)) ? under(TRASH) : [])]);
}

export interface Home {
  /** Throws unless these are the only changes to the user's files and the trash. Final newlines do not count. */
  changed(changes?: Changes, modes?: Record<string, number>): void;
}

/** Writes the files with mode 644. One under `TRASH` was thrown away from the home. */
export function homeWith(stage: Stage, files: Files): Home {
  for (const [path, content] of Object.entries(files)) {
    if (path.endsWith('/')) mkdirSync(stage.path(path), { recursive: true });
    else chmodSync(stage.write(path, Buffer.from(content, 'latin1')), 0o644);
    if (!path.startsWith(TRASH)) continue;
    const info = `[Trash Info]\nPath=${stage.path(basename(path))}\nDeletionDate=2024-03-01T10:00:00\n`;
    stage.write(join(TRASH, '../info', `${basename(path)}.trashinfo`), info);
    for (const folder of ['..', '.', '../info']) chmodSync(stage.path(join(TRASH, folder)), 0o700);
  }
  const before = filesNow(stage);
  const bare = (text: string) => text.replace(/(\r?\n)+$/, '');
  return {
    changed(changes = {}, modes = {}) {
      const [now, expected] = [filesNow(stage), { ...before, ...changes }];
      for (const [path, wanted] of Object.entries(expected)) {
        const found = now[path];
        if (wanted === null) {
          ok(found === undefined, `${path} is still there.`);
          continue;
        }
        ok(found !== undefined, `${path} is missing.`);
        const fits = wanted instanceof RegExp ? wanted.test(found) : bare(found) === bare(wanted);
        ok(fits, `${path} holds ${JSON.stringify(found.slice(0, 200))}.`);
        if (path.endsWith('/') || !(path in before)) continue;
        const mode = statSync(stage.path(path)).mode & 0o777;
        ok(mode === (modes[path] ?? 0o644), `${path} has mode ${mode.toString(8)}.`);
      }
      const extra = Object.keys(now).filter((path) => !(path in expected));
      ok(extra.length === 0, `${extra.join(', ')} should not be there.`);
    },
  };
}

/** A plain picture, padded after its end to this many bytes if it is smaller. */
export async function picture(stage: Stage, format: 'png' | 'jpg', colour: string, bytes = 0): Promise<string> {
  const file = join(stage.desktop.folder, `picture.${format}`);
  await tool(stage.desktop, 'convert', '-size', '160x120', `xc:${colour}`, file);
  return readFileSync(file, 'latin1').padEnd(bytes, '\0');
}

/** Throws unless the clipboard holds this, but for white space at its ends. */
export async function clipboardIs(stage: Stage, expected: string): Promise<void> {
  const held = await tool(stage.desktop, 'timeout', '5', 'xclip', '-o', '-selection', 'clipboard').catch(() => '');
  ok(held === expected, `The clipboard holds ${JSON.stringify(held)}, not '${expected}'.`);
}
