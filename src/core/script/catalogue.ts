import { z } from 'zod';
import type { Platform } from '../../../native/protocol.ts';
import type { AppEntry, Book, Recipe, Way } from './recipe.ts';
import type { Sites } from './sites.ts';

const Ids = z.array(z.string().trim().toLowerCase()).default([]);

/** App ids. Those in `order` are tried first, in that order; those in `never` are not scripted, and `*` is all. */
export const Priority = z.object({ order: Ids, never: Ids });
export type Priority = z.infer<typeof Priority>;

export interface App extends AppEntry {
  /** Those that it has on its platform. */
  recipes: (Recipe & { way: Way })[];
}
export type AppRecipe = App['recipes'][number];

export interface Catalogue {
  /** In the order in which they are tried. */
  apps: App[];
  never: string[];
  sites: Sites;
}

/** A later book adds to an app of the same id, and replaces its recipes of the same id. */
export function appsOf(books: Book[], platform: Platform, order: string[]): App[] {
  const apps = new Map<string, App>();
  for (const book of books) {
    for (const entry of book.apps.filter((app) => app.platform === platform)) {
      const recipes = book.recipes.flatMap((recipe) => {
        const way = recipe[platform];
        return way && (recipe.only?.includes(entry.id) ?? true) ? [{ ...recipe, way }] : [];
      });
      const earlier = apps.get(entry.id);
      const kept = earlier?.recipes.filter(({ id }) => !recipes.some((recipe) => recipe.id === id)) ?? [];
      const called = [...(earlier?.called ?? []), ...entry.called];
      apps.set(entry.id, { ...earlier, ...entry, called, recipes: [...recipes, ...kept] });
    }
  }
  const rank = ({ id }: App) => (order.includes(id) ? order.indexOf(id) : order.length);
  return [...apps.values()].sort((a, b) => rank(a) - rank(b));
}

export function isAllowed({ never }: Catalogue, id: string): boolean {
  return !never.includes('*') && !never.includes(id);
}

/** `files.move`. */
export function recipeId(app: App, recipe: Recipe): string {
  return `${app.id}.${recipe.id}`;
}

export function recipeNamed({ apps }: Catalogue, id: string): { app: App; recipe: AppRecipe } | null {
  const app = apps.find((one) => id.startsWith(`${one.id}.`));
  const recipe = app?.recipes.find((one) => recipeId(app, one) === id);
  return app && recipe ? { app, recipe } : null;
}

/** `files.move file=<path> folder=<folder>`. */
export function usageOf(app: App, recipe: Recipe): string {
  const params = Object.entries(recipe.params).map(([name, { type, values, optional }]) => {
    const pair = `${name}=${values?.join('|') ?? `<${type}>`}`;
    return optional ? `[${pair}]` : pair;
  });
  return [recipeId(app, recipe), ...params, ...(app.instances ? ['[instance=<name>]'] : [])].join(' ');
}
