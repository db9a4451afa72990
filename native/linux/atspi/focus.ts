/** Which element has the focus. Several can claim it at once: a container and its child, or a page and the address bar. */
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { cellEditor } from './cell-editor.ts';
import { withState } from './children.ts';
import { ancestorsOf, currentPlace } from './place.ts';
import type { Located } from './roots.ts';
import { has } from './vocabulary.ts';
import { startsOf, walk } from './walk.ts';

/** Far more than a window shows, and as long as an app may take before it counts as frozen. */
const SEARCH = { scope: 'visible', deep: true, maxNodes: 5000, budgetMs: 3000 } as const;

async function inBrowser(app: App, roots: string[]): Promise<string | undefined> {
  const claims = (await Promise.all(roots.map((root) => withState(app, root, 'focused', true)))).flat();
  if (claims.length < 2) return claims[0];
  const containers = new Set((await Promise.all(claims.map((path) => ancestorsOf(app, path)))).flat());
  const innermost = claims.filter((path) => !containers.has(path));
  const places = await Promise.all(innermost.map((path) => currentPlace(app, path)));
  // A page keeps its own focus while the keys go to the browser's controls.
  return innermost.findLast((_, index) => !places[index]?.web) ?? innermost.at(-1);
}

async function stillFocused({ app, roots }: Located, path: string): Promise<boolean> {
  const top = (await ancestorsOf(app, path).catch(otherwise([]))).at(-1) ?? path;
  if (!roots.some((root) => root.path === top)) return false;
  const states = await app.call(path, calls.GetState).catch(otherwise([]));
  // A table keeps the state while its cells pass the focus among themselves.
  return (
    has(states, 'focused') && (has(states, 'showing') || app.toolkit === 'gtk4') && !has(states, 'managesDescendants')
  );
}

export async function focusedElement(located: Located, signal: AbortSignal): Promise<string | null> {
  const { app, roots } = located;
  if (app.toolkit === 'chromium') {
    const path = await inBrowser(
      app,
      roots.map((root) => root.path),
    );
    return path ? app.handle(path) : null;
  }
  const last = app.lastFocused;
  const editor = await cellEditor(app);
  if (editor && (await stillFocused(located, editor))) return app.handle(editor);
  if (last && (await stillFocused(located, last))) return app.handle(last);
  // A search inside the app would visit every cell of a sheet.
  const { nodes } = await walk(app, startsOf(located), { ...SEARCH, signal });
  const claims = nodes.filter(({ states }) => states.includes('focused'));
  return (claims.findLast(({ states }) => states.includes('focusable')) ?? claims.at(-1))?.handle ?? null;
}
