/** Which accessible elements are which X11 windows. AT-SPI does not say, so it goes by process, outline and title. */

import type { Rect } from '../../protocol.ts';
import { within } from '../waiting.ts';
import { popupsOf, type XWindow } from '../x11/windows.ts';
import { type App, otherwise } from './app.ts';
import type { Bus } from './bus.ts';
import * as calls from './calls.ts';
import { fitSpace, PIXELS, type Space, toScreen } from './space.ts';
import { has } from './vocabulary.ts';

export interface TopLevel {
  path: string;
  name: string;
  extents: Rect | null;
  showing: boolean;
  active: boolean;
}

export interface Root {
  path: string;
  space: Space;
}

export interface Located {
  app: App;
  /** The window's own element, then those of its popups. */
  roots: Root[];
}

/** Rounding at a fractional scale and a border that one side counts add up to less than this many pixels. */
const SAME_OUTLINE = 24;
/** An app that may not even be the window's is not waited for longer. */
const STRANGER_MS = 300;
/** Chromium hangs its bubbles this far under the frame they belong to. */
const NESTED_DEPTH = 2;
const NESTED_WIDTH = 32;

function sameTitle(name: string, title: string): boolean {
  // Chromium adds the profile, or a tab's state, to the name.
  return name !== '' && title !== '' && (name.startsWith(title) || title.startsWith(name));
}

/** The candidate that is this window, if any is. */
export function matchWindow(window: XWindow, candidates: TopLevel[]): Root | null {
  let best: { root: Root; score: number } | null = null;
  for (const { path, name, extents, showing, active } of candidates) {
    const fit = extents ? fitSpace(extents, [window.bounds, window.outline, window.visible]) : null;
    const placed = fit !== null && fit.error <= SAME_OUTLINE;
    const titled = sameTitle(name, window.title);
    if (!(placed && showing) && !(titled && !window.unmanaged)) continue;
    // Each kind of evidence outweighs all that follow it.
    const evidence = [showing, placed, titled, name === window.title, active === window.focused];
    const score = evidence.reduce((sum, holds) => sum * 2 + Number(holds), 0) - (placed ? fit.error / 100 : 0);
    if (best && score <= best.score) continue;
    // A window that has just moved is still the right size, which is enough to tell its scale.
    const sized = extents && fitSpace({ ...extents, x: 0, y: 0 }, [window.bounds, window.outline]);
    const scale = sized && sized.error <= SAME_OUTLINE * 2 ? sized.space.scale : 1;
    best = { root: { path, space: placed ? fit.space : { ...PIXELS, scale } }, score };
  }
  return best?.root ?? null;
}

async function topLevelsUnder(app: App, parent: string): Promise<TopLevel[]> {
  return asTopLevels(app, app.ownAll(await app.call(parent, calls.GetChildren).catch(otherwise([]))));
}

async function asTopLevels(app: App, paths: string[]): Promise<TopLevel[]> {
  const read = async (path: string): Promise<TopLevel> => {
    const [name, extents, states] = await Promise.all([
      app.property<string>(path, 'Accessible', 'Name'),
      app.call(path, calls.GetExtents, calls.SCREEN),
      app.call(path, calls.GetState),
    ]);
    const [showing, active] = [has(states, 'showing'), has(states, 'active')];
    return { path, name, extents: toScreen(extents, PIXELS), showing, active };
  };
  return (await Promise.all(paths.map((path) => read(path).catch(otherwise(null))))).filter((top) => top !== null);
}

async function matchNested(app: App, window: XWindow, tops: TopLevel[]): Promise<Root | null> {
  let level = tops;
  for (let depth = 0; depth < NESTED_DEPTH; depth++) {
    const parents = level.filter((top) => top.showing).slice(0, NESTED_WIDTH);
    level = (await Promise.all(parents.map((top) => topLevelsUnder(app, top.path)))).flat();
    const root = matchWindow({ ...window, title: '' }, level);
    if (root) return root;
  }
  return null;
}

/** GTK 4 counts from its own content, around which it draws a border of the same width on every side. */
function centredIn(outline: Rect, { width, height }: Rect, scale: number): Space {
  return {
    scale,
    x: outline.x + (outline.width - width * scale) / 2,
    y: outline.y + (outline.height - height * scale) / 2,
  };
}

async function locateIn(app: App, window: XWindow, windows: XWindow[]): Promise<Located | null> {
  await app.ready();
  const tops = await topLevelsUnder(app, calls.ROOT);
  const own = app.pid === window.pid;
  let root = matchWindow(window, own ? tops : tops.filter((top) => sameTitle(top.name, window.title)));
  if (!root && own && app.toolkit === 'chromium' && window.owner !== null) root = await matchNested(app, window, tops);
  if (!root && own) {
    // With one window on each side there is no doubt, whatever they say of themselves.
    const [only, ...more] = tops.filter((top) => top.showing);
    const alone = windows.every((other) => other === window || other.pid !== window.pid);
    if (only && more.length === 0 && alone) root = { path: only.path, space: PIXELS };
  }
  if (!root) return null;
  app.popups = popupsOf(window, windows).map(({ bounds }) => bounds);
  const extents = tops.find(({ path }) => path === root.path)?.extents;
  if (app.toolkit === 'gtk4' && extents)
    return { app, roots: [{ ...root, space: centredIn(window.visible, extents, root.space.scale) }] };
  const roots = [root];
  const popups = popupsOf(window, windows);
  const unlisted = app.toolkit === 'qt' && popups.length > 0 ? await asTopLevels(app, [...new Set(app.lastShown)]) : [];
  for (const popup of popups) {
    const found = matchWindow(
      popup,
      [...tops, ...unlisted].filter((top) => roots.every(({ path }) => path !== top.path)),
    );
    if (found) roots.push(found);
  }
  return { app, roots };
}

/** Null when the window has no tree. */
export async function locate(bus: Bus, window: XWindow, windows: XWindow[]): Promise<Located | null> {
  const apps = await bus.apps();
  const own = apps.filter((app) => app.pid === window.pid);
  // One process can be on the bus twice, as when a Qt app loads a GTK theme.
  for (const app of own) {
    const located = await locateIn(app, window, windows);
    if (located) return located;
  }
  if (own.length > 0) return null;
  // A sandboxed app reaches the bus through a proxy, whose process has no window.
  const strangers = apps.filter((app) => windows.every(({ pid }) => pid !== app.pid));
  const tries = strangers.map((app) => within(STRANGER_MS, locateIn(app, window, windows)).catch(() => null));
  return (await Promise.all(tries)).find(Boolean) ?? null;
}
