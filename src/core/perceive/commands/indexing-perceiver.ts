import type { WindowInfo } from '../../../../native/protocol.ts';
import { inView } from '../items/draft.ts';
import type { Perceiver } from '../perceiver.ts';
import type { Item, Snapshot } from '../snapshot.ts';
import { entriesOpened, isOpener, type KnownMenu, rememberedItems, withLeftovers, withMenu } from './menus.ts';

/** Keeps the menus of each program and version. */
export interface MenuStore {
  load(window: WindowInfo): Promise<KnownMenu[]>;
  save(window: WindowInfo, menus: KnownMenu[]): Promise<void>;
}

/** Learns each menu that a move opens, and lists its entries from then on in a snapshot of everything. It opens none. */
export function withCommandIndex(inner: Perceiver, store: MenuStore): Perceiver {
  let last: Snapshot | null = null;
  let opening: { path: string[]; before: Snapshot } | null = null;
  /** The paths of the menus that hold the entries in view, by the entries' ids. Few toolkits tell. */
  let open = new Map<string, string[]>();

  async function learn(snapshot: Snapshot, window: WindowInfo): Promise<void> {
    const shown = new Set(snapshot.items.filter(inView).map(({ id }) => id));
    open = new Map([...open].filter(([id]) => shown.has(id)));
    if (opening?.before.target?.id !== window.id) return;
    const { path, before } = opening;
    const items = entriesOpened(path, before, snapshot);
    for (const { id } of items) open.set(id, path);
    const menus = await store.load(window);
    const isNew = ({ handle }: Item) => !before.items.some((known) => known.handle === handle);
    const isBuiltLate =
      menus.some((menu) => menu.path[0] === path[0]) || (before.reach === 'all' && items.every(isNew));
    if (items.length === 0 || !isBuiltLate) return;
    const entries = items.map(({ role, label, shortcut, hints }) => ({ role, label, shortcut, hints }));
    await store.save(window, withMenu(menus, { path, entries }));
  }

  function forget(): void {
    [last, opening, open] = [null, null, new Map()];
  }

  function pathThrough(item: Item, before: Snapshot): string[] | null {
    const above = open.get(item.id);
    return above ? [...above, item.label] : isOpener(item, before) ? [item.label] : null;
  }

  return {
    async observe(options, progress) {
      const snapshot = await inner.observe(options, progress);
      last = snapshot;
      if (!snapshot.target) return snapshot;
      await learn(snapshot, snapshot.target);
      if (snapshot.reach !== 'all') return snapshot;
      const innermost = [...open.values()].at(-1) ?? [];
      const menus = await store.load(snapshot.target);
      if (menus.length === 0) return snapshot;
      return {
        ...snapshot,
        items: [...withLeftovers(menus, snapshot.items), ...rememberedItems(menus, snapshot, innermost)],
      };
    },
    // An item is read again just before it is acted on, so the entries that appear next are its own.
    recheck(item, progress) {
      const path = last && pathThrough(item, last);
      opening = last && path && { path, before: last };
      return inner.recheck(item, progress);
    },
    expectChange() {
      // Whatever follows the opening, such as a key, may bring up another menu.
      if (opening && last !== opening.before) opening = null;
      return inner.expectChange();
    },
    attach: (query, progress) => inner.attach(query, progress),
    stayOnTarget: () => inner.stayOnTarget(),
    picture: (progress) => inner.picture(progress),
    standBy() {
      forget();
      inner.standBy();
    },
    detach() {
      forget();
      return inner.detach();
    },
  };
}
