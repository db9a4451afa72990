/** What shows in a web page, by searches inside the browser. */
import { centre, intersection } from '../../geometry.ts';
import type { Rect } from '../../protocol.ts';
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { FEW_CHILDREN, runInView, withState } from './children.ts';
import { type ReadNode, readBasics, WEB_ROLE } from './node.ts';
import { ancestorsOf } from './place.ts';
import { toScreen } from './space.ts';
import { has } from './vocabulary.ts';

/** A search visits every row. From here on that takes longer than the rest of the read. */
const LONG_LIST = 500;
const LISTS = new Set(['list', 'list box', 'table']);
/** A narrower row may have neighbours in other columns, which a scan would not reach. */
const FULL_WIDTH = 0.8;
/** Less than this of an element in view holds no list worth looking for. */
const LEAST_HEIGHT = 120;
/** It only ends a loop of parents. */
const MAX_DEPTH = 128;

interface LongList {
  list: string;
  count: number;
  /** A row that shows. */
  row: string;
  /** From the list's parent up to the root of the search. */
  above: string[];
}

/** The part of an element that is inside its page's viewport. */
async function partInView(app: App, { path, node, place }: ReadNode): Promise<Rect | null> {
  if (!node.bounds || node.bounds.height < LEAST_HEIGHT) return null;
  for (const above of [path, ...(await ancestorsOf(app, path))]) {
    if ((await app.kind(above)).role !== WEB_ROLE) continue;
    const viewport = toScreen(await app.call(above, calls.GetExtents, calls.SCREEN), place.space);
    return viewport && intersection(viewport, node.bounds);
  }
  return null;
}

/** The long list in the middle of the view, if there is one and all around it is small. */
async function longListIn(app: App, root: string, view: Rect): Promise<LongList | null> {
  const { x, y } = centre(view);
  const chain: { path: string; count: number }[] = [];
  let path = app.own(await app.call(root, calls.GetAccessibleAtPoint, x, y, calls.SCREEN));
  while (path && chain.length < MAX_DEPTH) {
    const { childCount, parent } = await readBasics(app, path);
    chain.push({ path, count: childCount });
    path = path === root ? null : parent;
  }
  const at = chain.findIndex(({ count }) => count > LONG_LIST);
  const [row, list, ...above] = at > 0 && chain.at(-1)?.path === root ? chain.slice(at - 1) : [];
  if (!row || !list || above.some(({ count }) => count > FEW_CHILDREN)) return null;
  const widthOf = async (one: string) => (await app.call(one, calls.GetExtents, calls.SCREEN))[2];
  const [{ role }, rowWidth, listWidth] = await Promise.all([
    app.kind(list.path),
    widthOf(row.path),
    widthOf(list.path),
  ]);
  if (!LISTS.has(role) || rowWidth < FULL_WIDTH * listWidth) return null;
  return { list: list.path, count: list.count, row: row.path, above: above.map((one) => one.path) };
}

/** The rows in view, and the first and the last, which a table can keep in view as its head and foot. */
async function rowsToSearch(app: App, root: ReadNode, view: Rect, { list, count, row }: LongList): Promise<string[]> {
  const at = (index: number) => app.call(list, calls.GetChildAtIndex, index);
  const seed = await app.call(row, calls.GetIndexInParent);
  const indices = new Set([0, ...(await runInView(app, root, view, { seed, count, at })), count - 1]);
  return app.ownAll(await Promise.all([...indices].map(at)));
}

/** Everything under `root` that shows, in document order. Of a very long list, only the rows in view are searched. */
export async function showingIn(app: App, root: ReadNode, limit: number): Promise<string[]> {
  const search = (path: string) => withState(app, path, 'showing', true, limit);
  const view = await partInView(app, root).catch(otherwise(null));
  const long = view && (await longListIn(app, root.path, view).catch(otherwise(null)));
  if (!view || !long) return search(root.path);

  const under = async (path: string): Promise<string[]> => {
    if (path !== long.list && !long.above.includes(path)) return search(path);
    const children =
      path === long.list
        ? await rowsToSearch(app, root, view, long)
        : app.ownAll(await app.call(path, calls.GetChildren));
    const found = children.map(async (child) => {
      const [states, inside] = await Promise.all([app.call(child, calls.GetState), under(child)]);
      return has(states, 'showing') ? [child, ...inside] : inside;
    });
    return (await Promise.all(found.map((one) => one.catch(otherwise([]))))).flat();
  };
  return (await under(root.path)).slice(0, limit);
}
