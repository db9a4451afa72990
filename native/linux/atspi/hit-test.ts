import { setTimeout as sleep } from 'node:timers/promises';
import { contains } from '../../geometry.ts';
import type { Point } from '../../protocol.ts';
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { realigned, spaceInside } from './misplaced.ts';
import { WEB_ROLE } from './node.ts';
import { ancestorsOf } from './place.ts';
import type { Located } from './roots.ts';
import { boundsOf, fromScreen, PIXELS, type Space } from './space.ts';
import { cellPosition, isSheet } from './table.ts';

/** Chromium answers with a guess, and asks the page meanwhile; two frames later it has the page's own answer. */
const PAGE_ANSWER_MS = 35;

async function childAt(app: App, path: string, point: Point, space: Space): Promise<string | null> {
  const asked = app.call(path, calls.GetAccessibleAtPoint, ...fromScreen(point, space), calls.SCREEN);
  return app.own(await asked.catch(otherwise(null)));
}

async function inPage(app: App, page: string, point: Point): Promise<string> {
  await childAt(app, page, point, PIXELS);
  await sleep(PAGE_ANSWER_MS);
  const hit = (await childAt(app, page, point, PIXELS)) ?? page;
  // The page can name the text inside a button, which the tree leaves out.
  const parent = await app.parentOf(hit);
  return parent && (await app.property<number>(parent, 'Accessible', 'ChildCount')) === 0 ? parent : hit;
}

async function innermost(app: App, root: string, point: Point, outer: Space): Promise<string> {
  let path = root;
  // Chromium takes a point in pixels, even where it gives bounds in logical units.
  let space = app.toolkit === 'chromium' ? PIXELS : outer;
  for (const passed = new Set<string>(); !passed.has(path); ) {
    passed.add(path);
    if ((await app.kind(path)).role === 'root pane') space = await realigned(app, path, space);
    const parent = path;
    path = (await childAt(app, parent, point, await spaceInside(app, parent, space))) ?? parent;
    if (path !== parent && (await app.kind(parent)).interfaces.has('Table') && (await isSheet(app, parent))) {
      const cell = await cellPosition(app, parent, path);
      if (cell) app.place(path, { parent, space, web: false, cell, inSheet: true });
    }
    if (app.toolkit !== 'chromium') continue;
    for (const above of [path, ...(await ancestorsOf(app, path))].reverse()) {
      if ((await app.kind(above)).role === WEB_ROLE) return inPage(app, above, point);
    }
  }
  return path;
}

/** The handle of the innermost element at a point of the screen. */
export async function elementAt({ app, roots }: Located, point: Point): Promise<string | null> {
  // Popups lie over the window.
  for (const { path, space } of [...roots.slice(1), ...roots.slice(0, 1)]) {
    const bounds = await boundsOf(app, path, space);
    if (bounds && contains(bounds, point)) return app.handle(await innermost(app, path, point, space));
  }
  return null;
}
