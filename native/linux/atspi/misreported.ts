/** Elements that say that they are not showing while they are, and the reverse. */
import { centre, intersection } from '../../geometry.ts';
import type { Rect } from '../../protocol.ts';
import { type App, otherwise, type Place } from './app.ts';
import * as calls from './calls.ts';
import { isIconView } from './misplaced.ts';
import type { ReadNode } from './node.ts';
import { boundsOf } from './space.ts';
import { has, type StateSet } from './vocabulary.ts';

/** A box that shows has a showing child among its first few. */
const CHILDREN_ASKED = 8;
/** Asking every small box would double the calls of a read. */
const LEAST_PAGE = 100;

/** Whether an element that says that it is not showing is worth a closer read. `view` is what its ancestors leave visible. */
export async function mayShow(
  app: App,
  path: string,
  place: Place,
  states: StateSet,
  view: Rect | null,
): Promise<boolean> {
  if (app.toolkit === 'gtk4') return true;
  if (place.parent && isIconView(app, await app.kind(place.parent))) return true;
  if (app.toolkit !== 'gecko' || !has(states, 'visible')) return false;
  const bounds = await boundsOf(app, path, place.space);
  return bounds !== null && (view === null || intersection(bounds, view) !== null);
}

/**
 * An icon that was added to a GTK view is "not showing" until the view is scrolled, so its place tells. Gecko says the
 * same of some boxes around a form, and their children tell.
 */
export async function showsAfterAll(app: App, { path, node, place, kind }: ReadNode): Promise<boolean> {
  if (!node.bounds || !place.parent || app.toolkit === 'gtk4') return false;
  if (kind.role === 'icon') {
    const view = await boundsOf(app, place.parent, place.space);
    return view !== null && intersection(view, node.bounds) !== null;
  }
  const asked = Array.from({ length: Math.min(node.childCount, CHILDREN_ASKED) }, async (_, index) => {
    const child = app.own(await app.call(path, calls.GetChildAtIndex, index));
    return child !== null && has(await app.call(child, calls.GetState), 'showing');
  });
  return (await Promise.all(asked.map((one) => one.catch(otherwise(false))))).includes(true);
}

/** A small page, such as a spinner with its caption, is set in the middle of its stack. */
const mayBePage = (bounds: Rect, above?: Rect | null) =>
  bounds.height >= LEAST_PAGE ||
  Boolean(above && above.height >= LEAST_PAGE && Math.abs(centre(bounds).y - centre(above).y) <= 2);

/** Toolkits in which what a hidden element holds says that it shows. */
export const forgetsAncestors = ({ toolkit }: App) => toolkit === 'qt' || toolkit === 'gtk4';

/**
 * Qt says that the list of a closed dropdown shows, and so does a dock that it has parked off the screen. A page
 * of a GTK 4 stack that was once in front keeps its place, and only tells that it has gone by holding no point.
 */
export async function isHiddenAfterAll(app: App, { path, node, place }: ReadNode, above?: Rect | null) {
  const { bounds } = node;
  if (!place.parent) return false;
  if (app.toolkit === 'qt' && node.role === 'frame') return bounds !== null && bounds.x + bounds.width <= 0;
  if (app.toolkit === 'qt')
    return node.role === 'list' && app.popups.length === 0 && (await app.kind(place.parent)).role === 'combo box';
  const isPage = app.toolkit === 'gtk4' && node.childCount > 0 && bounds !== null && mayBePage(bounds, above);
  if (!isPage || (above && bounds.width < above.width / 2)) return false;
  const [x, y, width, height] = await app.call(path, calls.GetExtents, calls.WINDOW);
  return !(await app
    .call(path, calls.Contains, x + (width >> 1), y + (height >> 1), calls.WINDOW)
    .catch(otherwise(true)));
}
