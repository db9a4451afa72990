import { join } from 'node:path';
import { z } from 'zod';
import type { Platform } from '../../../native/protocol.ts';
import { Fault } from '../../core/errors.ts';
import { appsOf, type Catalogue, Priority } from '../../core/script/catalogue.ts';
import { DICTIONARY } from '../../core/script/dictionary.ts';
import { Book } from '../../core/script/recipe.ts';
import { Sites } from '../../core/script/sites.ts';
import { resourcePath } from '../paths.ts';
import { type Opened, open, openAll } from '../storage/opened.ts';
import { namesLike } from '../storage/spelling.ts';
import { PRIORITY } from './priority-file.ts';

export interface Loaded extends Catalogue {
  /** What is wrong with the user's files. A file with a flaw is left out, and the rest still work. */
  problems: string[];
  /** Those of the problems that keep recipes out. */
  bookFaults: string[];
  /** Why nothing is scripted, when that is a flaw in the priority list. */
  priorityFault: string | null;
}

const booksIn = (folder: string) => openAll(folder, Book, PRIORITY);

const readShipped = () =>
  Promise.all([
    booksIn(resourcePath('recipes', 'apps')),
    open(resourcePath('recipes', PRIORITY), Priority),
    open(resourcePath('sites.json'), Sites),
  ]);
let shipped: ReturnType<typeof readShipped> | undefined;

const LegibleIds = z.array(z.object({ id: z.string() }).nullable().catch(null)).catch([]);
const Outline = z.object({ apps: LegibleIds, recipes: LegibleIds });

/** Such as `files.move`, as far as a faulty book can be read. */
function recipeIdsIn({ raw }: Opened<Book>): string[] {
  const { apps = [], recipes = [] } = Outline.safeParse(raw).data ?? {};
  return apps.flatMap((app) => recipes.flatMap((recipe) => (app && recipe ? `${app.id}.${recipe.id}` : [])));
}

/** The recipes, priority list and sites that come with Farthing, under those in the user's folder. */
export async function loadCatalogue(home: string | null, platform: Platform): Promise<Loaded> {
  shipped ??= readShipped();
  const [[books, priority, sites], ownBooks, ownPriority, ownSites] = await Promise.all([
    shipped,
    home ? booksIn(join(home, 'recipes')) : [],
    home ? open(join(home, 'recipes', PRIORITY), Priority, 'nothing is scripted') : null,
    home ? open(join(home, 'sites.json'), Sites) : null,
  ]);
  const faultsOf = (files: (Opened<unknown> | null)[]) => files.flatMap((file) => file?.fault ?? []);
  const bookFaults = faultsOf([...books, ...ownBooks]);
  const problems = [...bookFaults, ...faultsOf([priority, ownPriority, sites, ownSites])];

  const { order = [], never = [] } = ownPriority?.value ?? {};
  const all = [...books, ...ownBooks].flatMap(({ value }) => value ?? []);
  const entries = all.flatMap(({ apps }) => apps);
  const known = ['*', DICTIONARY, ...entries.map(({ id }) => id)];
  const forbidden = [...never];
  for (const id of new Set([...order, ...never].filter((id) => !known.includes(id)))) {
    const named = entries.filter(({ name, called }) => namesLike(id, [name, ...called]).length > 0);
    // A slip in `never` must not let through the app that was meant.
    const meant = never.includes(id) ? new Set([...namesLike(id, known.slice(1)), ...named.map((app) => app.id)]) : [];
    forbidden.push(...meant);
    const held = [...meant].length > 0 ? ` Until that is fixed, these are not scripted: ${[...meant].join(', ')}.` : '';
    // The app may be in the file that could not be read, which is reported as that.
    if (held || bookFaults.length === 0) {
      problems.push(`${PRIORITY} names '${id}', which is no app's id: see \`farthing recipes\`.${held}`);
    }
  }

  const ownApps = ownBooks.flatMap(({ value }) => value?.apps.map(({ id }) => id) ?? []);
  // The user's version may be the one that asks first, so the recipe that it replaces does not stand in for it.
  const replaced = new Set(ownBooks.flatMap(recipeIdsIn));
  const apps = appsOf(all, platform, [...order, ...ownApps, ...(priority.value?.order ?? [])]);
  return {
    apps: apps.map((app) => ({ ...app, recipes: app.recipes.filter(({ id }) => !replaced.has(`${app.id}.${id}`)) })),
    // A list that cannot be read may be one that forbids something.
    never: ownPriority?.fault ? ['*'] : forbidden,
    sites: { ...sites.value, ...ownSites?.value },
    problems,
    bookFaults,
    priorityFault: ownPriority?.fault ?? null,
  };
}

/** Before an app or a recipe is said not to exist: it may be in a file that could not be read. */
export function requireReadable({ bookFaults }: Loaded, wanted: string): void {
  if (bookFaults.length > 0) throw new Fault('usage', `'${wanted}' may be in a faulty file. ${bookFaults.join(' ')}`);
}
