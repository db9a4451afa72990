/** Menus that a program builds only when they are opened, as they were last seen. */
import { z } from 'zod';
import { appeared, isField } from '../../act/items.ts';
import { inView, newItem } from '../items/draft.ts';
import { digest } from '../items/ids.ts';
import { NOWHERE } from '../layout.ts';
import { Item, type Snapshot } from '../snapshot.ts';

export const KnownMenu = z.object({
  /** The labels that are pressed to open it, from one that is always in the window. */
  path: z.array(z.string()).min(1),
  /** No states, which would be stale. */
  entries: z.array(Item.pick({ role: true, label: true, shortcut: true, hints: true })),
});
export type KnownMenu = z.infer<typeof KnownMenu>;

const isPrograms = ({ chrome, row, dialog, source }: Item, { url }: Snapshot) =>
  (chrome === true || url === null) && !row && dialog === undefined && source !== 'ocr';

const isEntry = (item: Item, snapshot: Snapshot) =>
  (item.role === 'menuitem' || item.role === 'menu') && item.label !== '' && isPrograms(item, snapshot);

/** One of a menu bar, or a button that may have a menu. */
export const isOpener = (item: Item, snapshot: Snapshot) =>
  (item.role === 'menu' || item.role === 'button') && item.label !== '' && inView(item) && isPrograms(item, snapshot);

/** A program with no menu bar keeps its commands under a button that bears its own name, or is called its menu. */
export const isAppMenu = (label: string, { app }: Snapshot) =>
  /^(?:open )?(?:app|application|main|primary)? ?menu$/i.test(label) ||
  (label !== '' && `${app} `.startsWith(`${label} `));

/** The menu that a press on this path has brought up, if any. A program's own may be a panel of buttons. */
export function entriesOpened(path: string[], before: Snapshot, after: Snapshot): Item[] {
  const [root = ''] = path;
  // Such an entry brings up a dialog.
  if (/(?:…|\.{3})$/.test(path.at(-1) ?? '')) return [];
  const items = appeared(before, after);
  const buttons = items.filter(({ role, label, dialog }) => role === 'button' && label !== '' && dialog === undefined);
  const isPanel =
    isAppMenu(root, after) && before.window === after.window && buttons.length > 1 && !items.some(isField);
  return isPanel ? buttons : items.filter((item) => isEntry(item, after));
}

const startsWith = (path: string[], start: string[]) => start.every((label, at) => path[at] === label);

/** The menus with this one as it now is, less those that hung from an entry that it has lost. */
export function withMenu(menus: KnownMenu[], seen: KnownMenu): KnownMenu[] {
  const stays = ({ path }: KnownMenu) =>
    !startsWith(path, seen.path) || seen.entries.some(({ label }) => label === path[seen.path.length]);
  return [...menus.filter(stays), seen];
}

/** What such a menu leaves in the tree when it closes can point at things that are gone, and crash the program. */
export function withLeftovers(menus: KnownMenu[], items: Item[]): Item[] {
  const roots = new Set(menus.map(({ path }) => path[0]));
  const isLeft = ({ states, groups = [] }: Item) =>
    states.includes('in-closed-menu') && groups.some((one) => roots.has(one));
  return items.map((item) => (isLeft(item) ? { ...item, remembered: true } : item));
}

/** An item for each known entry that the tree does not hold now. `open` is the path of the innermost open menu. */
export function rememberedItems(menus: KnownMenu[], snapshot: Snapshot, open: string[]): Item[] {
  const { items, app } = snapshot;
  const roots = new Set(items.filter((item) => isOpener(item, snapshot)).map(({ label }) => label));
  const held = new Set(
    items.filter((item) => isEntry(item, snapshot)).map((one) => `${one.groups?.at(-1)}\n${one.label}`),
  );
  return menus
    .filter(({ path }) => roots.has(path[0] ?? '') && !startsWith(open, path))
    .flatMap(({ path, entries }) =>
      entries
        .filter(({ label }) => !held.has(`${path.at(-1)}\n${label}`))
        .map((entry) => ({
          ...entry,
          ...newItem(entry.role === 'menu' ? 'menu' : 'menuitem', entry.label, NOWHERE, 'ax'),
          id: digest([app, ...path, entry.label].join('\n')),
          states: ['in-closed-menu'],
          where: 'menu',
          actions: ['press'],
          groups: path,
          chrome: true,
          remembered: true,
        })),
    );
}
