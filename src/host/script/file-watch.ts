/** Follows files by their inodes, since no file manager tells what it has moved. */
import { lstat, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Move } from '../../core/act/move.ts';
import type { Snapshot } from '../../core/perceive/snapshot.ts';
import type { FileChange } from '../../core/planners/undo/change.ts';
import type { FileWatch } from '../../core/run/traces.ts';
import type { Disk } from '../../core/script/machine.ts';
import { absolute } from '../../core/script/posix-path.ts';

/** A larger folder is not followed, and what is done in it is listed as lasting. */
const MOST_ENTRIES = 5000;
const SEARCH = { depth: 5, folders: 1500 };

interface Entry {
  path: string;
  inode: string;
  isFolder: boolean;
}

/** A number is given out again once its file is gone, and a move keeps the time of birth. */
export async function entryAt(path: string): Promise<Entry | null> {
  const found = await lstat(path, { bigint: true }).catch(() => null);
  return found && { path, inode: `${found.dev}-${found.ino}-${found.birthtimeNs}`, isFolder: found.isDirectory() };
}

async function entriesOf(folder: string): Promise<Entry[]> {
  const names = await readdir(folder).catch(() => []);
  const entries = await Promise.all(names.slice(0, MOST_ENTRIES + 1).map((name) => entryAt(join(folder, name))));
  return entries.length > MOST_ENTRIES ? [] : entries.filter((entry) => entry !== null);
}

/** The folders under the home that have the window's title for a name, and hold what it shows. */
export async function foldersTitled({ window, items }: Snapshot, home: string): Promise<string[]> {
  const name = window.split(/ [-–—] | \[/)[0];
  const path = absolute(name ?? '', home);
  if (path) return [path];
  const labels = new Set(items.map(({ label }) => label));
  const found: string[] = [];
  let [level, seen] = [[home], 0];
  for (let depth = 0; depth < SEARCH.depth && found.length === 0 && seen < SEARCH.folders; depth++) {
    const below: string[] = [];
    for (const folder of level.slice(0, SEARCH.folders - seen)) {
      const entries = (await readdir(folder, { withFileTypes: true }).catch(() => [])).filter(
        (one) => !one.name.startsWith('.'),
      );
      if (basename(folder) === name && (entries.length === 0 || entries.some((one) => labels.has(one.name))))
        found.push(folder);
      below.push(...entries.filter((one) => one.isDirectory()).map((one) => join(folder, one.name)));
    }
    [level, seen] = [below, seen + level.length];
  }
  return found;
}

export interface Whereabouts {
  disk: Disk;
  trash: string;
  /** Empty for a window that is no file manager's. */
  foldersShown(snapshot: Snapshot): Promise<string[]>;
}

export function watchFiles({ disk, trash, foldersShown }: Whereabouts): FileWatch {
  const listed = new Map<string, Entry[]>();
  const titles = new Set<string>();
  const managers = new Set<string>();
  let lastApp = '';

  async function foldersOf({ verb, args = {} }: Move, snapshot: Snapshot): Promise<string[]> {
    const paths = verb === 'script' ? Object.values(args).flatMap((text) => absolute(text, disk.home) ?? []) : [];
    if (paths.length > 0) return paths.flatMap((path) => [dirname(path), path]);
    if (titles.has(snapshot.window) || snapshot.target?.kind !== 'normal') return [];
    titles.add(snapshot.window);
    const shown = await foldersShown(snapshot);
    if (shown.length > 0) managers.add(snapshot.app);
    return shown;
  }

  return {
    async before(move, snapshot) {
      // Another program may have saved a file since it was listed, which gives that another inode.
      if (lastApp !== snapshot.app)
        for (const entry of [...listed.values()].flat()) Object.assign(entry, await entryAt(entry.path));
      lastApp = snapshot.app;
      for (const folder of await foldersOf(move, snapshot))
        if (!listed.has(folder)) listed.set(folder, await entriesOf(folder));
    },
    async changes() {
      const old = new Map([...listed.values()].flat().map((entry) => [entry.inode, entry]));
      const now = (await Promise.all([...listed.keys()].map(entriesOf))).flat();
      const gone = [...old.values()].filter(
        ({ inode, path }) => !now.some((one) => one.inode === inode && one.path === path),
      );
      const further = gone.some(({ inode }) => !now.some((one) => one.inode === inode))
        ? [
            ...now.flatMap(({ isFolder, path }) => (isFolder ? path : [])),
            ...[...listed.keys()].map(dirname),
            ...(await disk.usualFolders()).values(),
            trash,
          ]
        : [];
      const anywhere = [...now, ...(await Promise.all(further.map(entriesOf))).flat()];
      const moved = gone.flatMap(({ path: from, inode, isFolder }): FileChange[] => {
        const to = anywhere.find((one) => one.inode === inode)?.path ?? null;
        // A program saves a file by putting a new one in its place, and what is in a folder moves with it.
        const isAccounted =
          gone.some((other) => from.startsWith(`${other.path}/`)) ||
          (!to && now.some((one) => one.path === from && !old.has(one.inode)));
        return isAccounted || (!to && basename(from).startsWith('.')) ? [] : [{ from, to, inode, isFolder }];
      });
      const made = now.filter(
        ({ inode, path }) =>
          !old.has(inode) && !basename(path).startsWith('.') && !gone.some((one) => one.path === path),
      );
      const all = [...moved, ...made.map(({ path: to, inode, isFolder }) => ({ from: null, to, inode, isFolder }))];
      return all.map((change) => ({ ...change, apps: [...managers] }));
    },
  };
}
