import type { App, Place } from './app.ts';
import { realigned } from './misplaced.ts';
import { WEB_ROLE } from './node.ts';
import { PIXELS } from './space.ts';
import { cellPosition } from './table.ts';

/** Deeper than any real tree; it only ends a loop of parents. */
const MAX_DEPTH = 512;

export const UNPLACED: Place = { parent: null, space: PIXELS, web: false };

/** From the parent up to the window. */
export async function ancestorsOf(app: App, path: string): Promise<string[]> {
  const ancestors: string[] = [];
  for (let at: string | null = path; at && ancestors.length < MAX_DEPTH; ) {
    const known = app.placeOf(at);
    at = known ? known.parent : await app.parentOf(at);
    if (at) ancestors.push(at);
  }
  return ancestors;
}

async function inherited(app: App, path: string, depth: number): Promise<Place> {
  const known = app.placeOf(path);
  if (known) return known;
  const parent = depth < MAX_DEPTH ? await app.parentOf(path) : null;
  if (!parent) return UNPLACED;
  const [above, { role, interfaces }] = await Promise.all([inherited(app, parent, depth + 1), app.kind(parent)]);
  const web = above.web || role === WEB_ROLE;
  const cell = interfaces.has('Table') && !web ? await cellPosition(app, parent, path) : null;
  return { parent, space: web && app.toolkit === 'chromium' ? PIXELS : above.space, web, cell: cell ?? undefined };
}

/** The place of an element that is read alone. One that no read has reached takes it from its ancestors. */
export async function currentPlace(app: App, path: string): Promise<Place> {
  const place = await inherited(app, path, 0);
  const { drift } = place.space;
  // Rows above a cell can have come or gone since it was placed.
  const cell = place.cell && place.parent && !place.inSheet ? await cellPosition(app, place.parent, path) : null;
  return {
    ...place,
    cell: cell ?? place.cell,
    space: drift ? await realigned(app, drift.pane, place.space) : place.space,
  };
}
