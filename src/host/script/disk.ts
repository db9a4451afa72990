import { lstat, readdir, readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Disk } from '../../core/script/machine.ts';

/** Each with its key in `user-dirs.dirs`, where Linux keeps what they are called in the user's language. */
const USUAL = {
  Desktop: 'DESKTOP',
  Documents: 'DOCUMENTS',
  Downloads: 'DOWNLOAD',
  Music: 'MUSIC',
  Pictures: 'PICTURES',
  Videos: 'VIDEOS',
  Movies: 'VIDEOS',
};

export class LocalDisk implements Disk {
  readonly home: string;
  readonly #config: string;

  constructor(env: NodeJS.ProcessEnv) {
    this.home = resolve(env.HOME || homedir());
    this.#config = env.XDG_CONFIG_HOME || join(this.home, '.config');
  }

  async usualFolders(): Promise<Map<string, string>> {
    const named = await readFile(join(this.#config, 'user-dirs.dirs'), 'utf8').catch(() => '');
    const folders = new Map<string, string>();
    for (const [name, key] of Object.entries(USUAL)) {
      const own = new RegExp(`^XDG_${key}_DIR="(.*)"`, 'm').exec(named)?.[1]?.replace(/^\$HOME\/?/, '');
      const path = resolve(this.home, own || name);
      if ((await this.kindOf(path)) === 'folder') folders.set(name.toLowerCase(), path);
    }
    return folders;
  }

  list(folder: string): Promise<string[]> {
    return readdir(folder).catch(() => []);
  }

  async kindOf(path: string): Promise<'file' | 'folder' | null> {
    const found = await stat(path).catch(() => lstat(path).catch(() => null));
    return found && (found.isDirectory() ? 'folder' : 'file');
  }
}
