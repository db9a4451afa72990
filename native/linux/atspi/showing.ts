/** What shows in a web page, by searches inside the browser. */
import { centre, intersection } from '../../geometry.ts';
import type { Rect } from '../../protocol.ts';
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { FEW_CHILDREN, runInView, withState } from './children.ts';
import { type ReadNode, readBasics, WEB_ROLE } from './node.ts';
import { ancestorsOf } from './place.ts';
import { boundsOf } from './space.ts';
import { has } from './vocabulary.ts';

/** A search takes time as the square of a list's rows. From here on that is longer than the rest of the read. */
const LONG_LIST = 500;
const LISTS = new Set(['list', 'list box', 'table']);
/** A narrower row may have neighbours in other columns, which a scan would not reach. */
const FULL_WIDTH = 0.8;
/** Less than this of an element in view holds no list worth looking for. */
const LEAST_HEIGHT = 120;
/** Of the view's height. What fills less is not looked into, which keeps the way down narrow. */
const LEAST_SHARE = 0.25;
/** It only ends a loop of children. */
const MAX_DEPTH = 128;

interface LongList {
  list: string;
  count: number;
  /** From the list's parent up to the root of the search. */
  above: string[];
}

/** The part of an element that is inside its page's viewport. */
async function partInView(app: App, { path, node, place }: ReadNode): Promise<Rect | null> {
  if (!node.bounds || node.bounds.height < LEAST_HEIGHT) return null;
  for (const above of [path, ...(await ancestorsOf(app, path))]) {
    if ((await app.kind(above)).role !== WEB_ROLE) continue;
    const viewport = await boundsOf(app, above, place.space);
    return viewport && intersection(viewport, node.bounds);
  }
  return null;
}

/**
 * A long list in view, if all around it is small. It is found by outlines, since Chromium
 * answers a question about a point with its last answer, which may be the whole page.
 */
async function longListIn(
  app: App,
  root: ReadNode,
  view: Rect,
  path: string,
  above: string[],
): Promise<LongList | null> {
  const { childCount: count } = await readBasics(app, path);
  if (count > LONG_LIST) {
    const row = app.own(await app.call(path, calls.GetChildAtIndex, count >> 1));
    const [{ role }, inner, outer] = await Promise.all([
      app.kind(path),
      boundsOf(app, row, root.place.space),
      boundsOf(app, path, root.place.space),
    ]);
    return LISTS.has(role) && inner && outer && inner.width >= FULL_WIDTH * outer.width
      ? { list: path, count, above }
      : null;
  }
  if (count === 0 || count > FEW_CHILDREN || above.length === MAX_DEPTH) return null;
  const found = app.ownAll(await app.call(path, calls.GetChildren)).map(async (child) => {
    const bounds = await boundsOf(app, child, root.place.space);
    const shown = (bounds && intersection(bounds, view)?.height) ?? 0;
    return shown < LEAST_SHARE * view.height ? null : longListIn(app, root, view, child, [path, ...above]);
  });
  return (await Promise.all(found.map((one) => one.catch(otherwise(null))))).find((list) => list !== null) ?? null;
}

/** The rows in view, and the first and the last, which a table can keep in view as its head and foot. */
async function rowsToSearch(app: App, root: ReadNode, view: Rect, { list, count }: LongList): Promise<string[]> {
  const at = (index: number) => app.call(list, calls.GetChildAtIndex, index);
  let [seed, past] = [0, count - 1];
  while (past - seed > 1) {
    const middle = (seed + past) >> 1;
    const bounds = await boundsOf(app, app.own(await at(middle)), root.place.space);
    if (bounds && bounds.y > centre(view).y) past = middle;
    else seed = middle;
  }
  const indices = new Set([0, ...(await runInView(app, root, view, { seed, count, at })), count - 1]);
  return app.ownAll(await Promise.all([...indices].map(at)));
}

/** Everything under `root` that shows, in document order. Of a very long list, only the rows in view are searched. */
export async function showingIn(app: App, root: ReadNode, limit: number): Promise<string[]> {
  const search = (path: string) => withState(app, path, 'showing', true, limit);
  const view = await partInView(app, root).catch(otherwise(null));
  const long = view && (await longListIn(app, root, view, root.path, []).catch(otherwise(null)));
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
