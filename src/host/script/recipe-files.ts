import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import type { Platform } from '../../../native/protocol.ts';
import { messageOf } from '../../core/errors.ts';
import { appsOf, type Catalogue, Priority } from '../../core/script/catalogue.ts';
import { DICTIONARY } from '../../core/script/dictionary.ts';
import { Book } from '../../core/script/recipe.ts';
import { Sites } from '../../core/script/sites.ts';
import { resourcePath } from '../paths.ts';
import { errorCode } from '../storage/private-files.ts';
import { describeFlaw, parseUserJson, readUserText } from '../storage/user-json.ts';
import { PRIORITY } from './priority-file.ts';

export interface Loaded extends Catalogue {
  /** What is wrong with the user's files. A file with a flaw is left out, and the rest still work. */
  problems: string[];
}

/** The recipes, priority list and sites that come with Farthing, under those in the user's folder. */
export async function loadCatalogue(home: string | null, platform: Platform): Promise<Loaded> {
  const problems: string[] = [];
  /** Null when there is no such file, and undefined when it is flawed. */
  async function read<T>(path: string, schema: z.ZodType<T>): Promise<T | null | undefined> {
    try {
      const { value, flaws, unknown } = parseUserJson(await readUserText(path), schema);
      // A misspelt key may be the one that makes a recipe safe.
      const [flaw] = [...unknown, ...flaws].sort((a, b) => Number(a.key !== null) - Number(b.key !== null));
      if (!flaw) return value;
      problems.push(`${describeFlaw(path, flaw)}. The file is not used until that is fixed.`);
    } catch (error) {
      if (errorCode(error) === 'ENOENT') return null;
      problems.push(`${path} could not be read: ${messageOf(error)}`);
    }
    return undefined;
  }
  async function booksIn(folder: string): Promise<Book[]> {
    const files = (await readdir(folder).catch(() => [])).filter((file) => /^[^.].*\.jsonc?$/i.test(file));
    const books = files.filter((file) => file !== PRIORITY).sort();
    return (await Promise.all(books.map((file) => read(join(folder, file), Book)))).flatMap((book) => book ?? []);
  }

  const [books, ownBooks, priority, ownPriority, sites, ownSites] = await Promise.all([
    booksIn(resourcePath('recipes', 'apps')),
    home ? booksIn(join(home, 'recipes')) : [],
    read(resourcePath('recipes', PRIORITY), Priority),
    home ? read(join(home, 'recipes', PRIORITY), Priority) : null,
    read(resourcePath('sites.json'), Sites),
    home ? read(join(home, 'sites.json'), Sites) : null,
  ]);
  const { order = [], never = [] } = ownPriority ?? {};
  const all = [...books, ...ownBooks];
  const known = ['*', DICTIONARY, ...all.flatMap(({ apps }) => apps.map(({ id }) => id))];
  for (const id of [...order, ...never]) {
    if (!known.includes(id)) problems.push(`${PRIORITY} names '${id}', which is no app: see \`farthing recipes\`.`);
  }
  const ownApps = ownBooks.flatMap(({ apps }) => apps.map(({ id }) => id));
  return {
    apps: appsOf(all, platform, [...order, ...ownApps, ...(priority?.order ?? [])]),
    // A list that cannot be read may be one that forbids something.
    never: ownPriority === undefined ? ['*'] : never,
    sites: { ...sites, ...ownSites },
    problems,
  };
}
