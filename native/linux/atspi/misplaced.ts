/** Corrections for toolkits that report bounds where nothing is drawn. */
import { isDeepStrictEqual } from 'node:util';
import type { Point, Rect } from '../../protocol.ts';
import type { App, Kind } from './app.ts';
import * as calls from './calls.ts';
import { type Space, toScreen } from './space.ts';
import { has } from './vocabulary.ts';

const asking = new Map<string, Promise<Point>>();

/** The elements of one read share one answer. */
function offsetOf(app: App, path: string, ask: (app: App, path: string) => Promise<Point>): Promise<Point> {
  const key = app.handle(path);
  const asked = asking.get(key) ?? ask(app, path).finally(() => asking.delete(key));
  asking.set(key, asked);
  return asked;
}

async function scrolled(app: App, view: string): Promise<Point> {
  const offset = { x: 0, y: 0 };
  const pane = await app.parentOf(view);
  if (!pane || (await app.kind(pane)).role !== 'scroll pane') return offset;
  for (const child of app.ownAll(await app.call(pane, calls.GetChildren))) {
    if ((await app.kind(child)).role !== 'scroll bar') continue;
    const [states, value] = await Promise.all([
      app.call(child, calls.GetState),
      app.property<number>(child, 'Value', 'CurrentValue'),
    ]);
    offset[has(states, 'vertical') ? 'y' : 'x'] = value;
  }
  return offset;
}

export function isIconView(app: App, { role }: Kind): boolean {
  return (app.toolkit === 'gtk' || app.toolkit === 'gail') && role === 'layered pane';
}

/** The space of `parent`'s children. GTK's icon views place their icons as if they had never been scrolled. */
export async function spaceInside(app: App, parent: string, space: Space): Promise<Space> {
  if (!isIconView(app, await app.kind(parent))) return space;
  const { x, y } = await offsetOf(app, parent, scrolled);
  return { ...space, x: space.x - x * space.scale, y: space.y - y * space.scale };
}

async function adrift(app: App, pane: string): Promise<Point> {
  // The pane names the window as its parent, past the widget that lists it as a child.
  const host = app.placeOf(pane)?.parent;
  const extents = (path: string) => app.call(path, calls.GetExtents, calls.SCREEN);
  const [own, real] = await Promise.all([extents(pane), extents(host ?? pane)]);
  return own[2] === real[2] && own[3] === real[3] ? { x: real[0] - own[0], y: real[1] - own[1] } : { x: 0, y: 0 };
}

/**
 * The space inside a root pane. Until the pointer first enters its window, LibreOffice places all that it draws itself
 * too high by its menu bar. The GTK widget that the pane fills is placed rightly.
 */
export async function realigned(app: App, pane: string, space: Space): Promise<Space> {
  if (app.toolkit !== 'gtk') return space;
  const offset = await offsetOf(app, pane, adrift);
  const { scale, drift: old = { x: 0, y: 0 } } = space;
  const drift = { pane, x: offset.x * scale, y: offset.y * scale };
  return { scale, x: space.x - old.x + drift.x, y: space.y - old.y + drift.y, drift };
}

/** LibreOffice also hosts real GTK widgets, which need no correction: one shows by filling its parent without it. */
export function withoutNeedlessDrift(space: Space, extents: calls.Extents, parent: Rect | null | undefined): Space {
  const { scale, drift } = space;
  if (!parent || !drift || (drift.x === 0 && drift.y === 0)) return space;
  const plain = { scale, x: space.x - drift.x, y: space.y - drift.y };
  return isDeepStrictEqual(toScreen(extents, plain), parent) ? plain : space;
}
