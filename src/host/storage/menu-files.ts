import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { WindowInfo } from '../../../native/protocol.ts';
import type { MenuStore } from '../../core/perceive/commands/indexing-perceiver.ts';
import { KnownMenu } from '../../core/perceive/commands/menus.ts';
import { Secrets } from '../../core/secrets/secrets.ts';
import { findKeys } from '../key-rules.ts';
import { writePrivate } from './private-files.ts';

const Stored = z.object({ version: z.string(), menus: z.array(KnownMenu) });
type Stored = z.infer<typeof Stored>;

/** An upgrade changes the size or the date of a program's file. Null on macOS, whose menus are in the tree when closed. */
async function versionOf({ pid }: WindowInfo): Promise<string | null> {
  const file = await stat(`/proc/${pid}/exe`).catch(() => null);
  return file && `${file.size} ${file.mtimeMs}`;
}

/** One file for each program. It is a cache, so a damaged one is started afresh. */
export class MenuFiles implements MenuStore {
  readonly #folder: string;
  #last: { pid: number; path: string; stored: Promise<Stored | null> } | null = null;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async load(window: WindowInfo): Promise<KnownMenu[]> {
    return (await this.#open(window).stored)?.menus ?? [];
  }

  async save(window: WindowInfo, given: KnownMenu[]): Promise<void> {
    const { path, stored: reading } = this.#open(window);
    const stored = await reading;
    if (!stored) return;
    // An entry can be the title of a page or the name of a file.
    const secrets = new Secrets(findKeys, { numbered: false });
    const isClear = (texts: string[]) => texts.every((text) => secrets.mask(text) === text);
    const menus = given
      .filter((menu) => isClear(menu.path))
      .map((menu) => ({
        ...menu,
        entries: menu.entries.filter(({ label, hints = [] }) => isClear([label, ...hints])),
      }));
    if (JSON.stringify(menus) === JSON.stringify(stored.menus)) return;
    stored.menus = menus;
    await writePrivate(path, JSON.stringify(stored), { durable: false });
  }

  async forget(): Promise<void> {
    this.#last = null;
    await rm(this.#folder, { recursive: true, force: true });
  }

  #open(window: WindowInfo) {
    const path = join(this.#folder, `${encodeURIComponent(window.appId || window.app)}.json`);
    if (this.#last?.pid !== window.pid || this.#last.path !== path) {
      const read = readFile(path, 'utf8').then((text) => Stored.parse(JSON.parse(text)));
      const stored = Promise.all([versionOf(window), read.catch(() => null)]).then(([version, found]) =>
        version === null ? null : found?.version === version ? found : { version, menus: [] },
      );
      this.#last = { pid: window.pid, path, stored };
    }
    return this.#last;
  }
}
