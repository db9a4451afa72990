import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { HelperError, type Result } from '../../protocol.ts';
import { type DesktopEntry, entryNamed, entryOfWindow, parseEntry, shortName } from './desktop-entry.ts';

/** An earlier folder's entry hides a later one's of the same id. */
async function readEntries(): Promise<DesktopEntry[]> {
  const { XDG_DATA_HOME, XDG_DATA_DIRS } = process.env;
  const roots = [
    XDG_DATA_HOME || join(homedir(), '.local/share'),
    ...(XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':'),
  ];
  const files = new Map<string, string>();
  for (const folder of roots.filter(Boolean).map((root) => join(root, 'applications'))) {
    for (const file of (await readdir(folder, { recursive: true }).catch(() => [])).sort()) {
      const id = file.replace(/\.desktop$/, '').replaceAll('/', '-');
      if (file.endsWith('.desktop') && !files.has(id)) files.set(id, join(folder, file));
    }
  }
  const entries = [...files].map(async ([id, file]) => parseEntry(id, await readFile(file, 'utf8').catch(() => '')));
  return (await Promise.all(entries)).filter((entry) => entry !== null);
}

/** Names and starts the apps that have a desktop entry. */
export class InstalledApps {
  #entries: Promise<DesktopEntry[]> | null = null;
  readonly #names = new Map<string, Promise<string>>();

  nameOf({ appId, className }: { appId: string; className: string }): Promise<string> {
    const key = `${appId}\0${className}`;
    let name = this.#names.get(key);
    if (!name) {
      this.#entries ??= readEntries();
      name = this.#entries.then((entries) => {
        const entry = entryOfWindow(entries, appId, className);
        return entry ? shortName(entry, className) : className || appId;
      });
      this.#names.set(key, name);
    }
    return name;
  }

  /** Null for a process that is no listed app, such as a settings daemon. */
  async ofProcess(pid: number): Promise<{ name: string; appId: string } | null> {
    const appId = (await readFile(`/proc/${pid}/comm`, 'utf8').catch(() => '')).trim();
    this.#entries ??= readEntries();
    const entry = entryOfWindow(await this.#entries, appId, '');
    return entry?.listed ? { name: shortName(entry, appId), appId } : null;
  }

  async launch(query: string, signal: AbortSignal): Promise<Result<'launch'>> {
    // The app may have been installed a moment ago.
    this.#entries = readEntries();
    this.#names.clear();
    const entry = entryNamed(await this.#entries, query);
    if (!entry) throw new HelperError('not-found', `No installed app is called '${query}'.`);
    const [program = '', ...args] = entry.command;
    // With this variable, an Electron app would start as plain Node.
    const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
    signal.throwIfAborted();
    const child = spawn(program, args, { cwd: entry.folder || homedir(), env, detached: true, stdio: 'ignore' });
    await once(child, 'spawn').catch(() => {
      throw new HelperError('not-found', `${entry.name} is listed, but its program '${program}' does not start.`);
    });
    child.unref();
    const appId = entry.windowClass || entry.id.replace(/.*\./, '');
    return { name: shortName(entry, appId), appId };
  }
}
