/** Which of an element's children to read, without visiting all of a list of thousands. */
import { intersection } from '../../geometry.ts';
import type { Rect } from '../../protocol.ts';
import { type App, otherwise, type Place } from './app.ts';
import * as calls from './calls.ts';
import { isIconView } from './misplaced.ts';
import type { ReadNode } from './node.ts';
import { boundsOf, fromScreen } from './space.ts';
import { has, STATE } from './vocabulary.ts';

export interface Child extends Pick<Place, 'cell' | 'inSheet'> {
  path: string;
}

/** Up to here, asking each child whether it shows is as quick as anything cleverer. */
export const FEW_CHILDREN = 64;
/** Calls in one batch of a scan: about a screenful of rows in two round trips. */
const SCAN_BATCH = 24;
/** More rows or columns than a display shows, with room for hidden ones between them. */
const MAX_SCAN = 2000;
/** Distances from a list's corner at which to look for its first row: past a border, a margin, then a header. */
const PROBE_OFFSETS = [2, 12, 30, 48, 72, 110];
const MATCH_ALL = 1;
const DOCUMENT_ORDER = 1;

export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

/** The children, or all descendants, that have a state. The app does the searching, which spares a call for each. */
export async function withState(app: App, path: string, state: 'showing' | 'focused', deep: boolean, limit = 0) {
  const states = [1 << STATE[state], 0];
  const rule: calls.MatchRule = [states, MATCH_ALL, [], MATCH_ALL, [], MATCH_ALL, [], MATCH_ALL, false];
  return app.ownAll(await app.call(path, calls.GetMatches, rule, DOCUMENT_ORDER, limit, deep));
}

/** Children that lie near the top left of `view`, nearest first. */
export async function probe(app: App, parent: ReadNode, view: Rect): Promise<string[]> {
  const hits = PROBE_OFFSETS.map((offset) => {
    const point = { x: view.x + Math.min(offset, view.width / 2), y: view.y + Math.min(offset, view.height - 1) };
    const [x, y] = fromScreen(point, parent.place.space);
    return app.call(parent.path, calls.GetAccessibleAtPoint, x, y, calls.SCREEN).catch(otherwise(null));
  });
  return [...new Set(app.ownAll(await Promise.all(hits)))].filter((path) => path !== parent.path);
}

/** The indices around `seed` whose elements lie in `view`. It scans both ways until a batch ends outside. */
export async function runInView(
  app: App,
  parent: ReadNode,
  view: Rect,
  line: { seed: number; count: number; at(index: number): Promise<calls.Reference> },
): Promise<number[]> {
  const look = async (index: number) => {
    const bounds = await boundsOf(app, app.own(await line.at(index)), parent.place.space);
    if (bounds && (bounds.width === 0 || bounds.height === 0)) return 'hidden';
    return bounds && intersection(bounds, view) ? 'in' : 'out';
  };
  const scan = async (from: number, step: number, firstBatch: number) => {
    const found: number[] = [];
    for (let done = 0, size = firstBatch; done < MAX_SCAN; done += size, size = SCAN_BATCH) {
      const batch = range(done, done + size)
        .map((n) => from + n * step)
        .filter((n) => n >= 0 && n < line.count);
      const seen = await Promise.all(batch.map((index) => look(index).catch(otherwise('out'))));
      found.push(...batch.filter((_, n) => seen[n] === 'in'));
      if (batch.length < size || seen.at(-1) === 'out') break;
    }
    return found;
  };
  // The seed is near the start, so little lies before it.
  const [before, after] = await Promise.all([scan(line.seed - 1, -1, 2), scan(line.seed, 1, SCAN_BATCH)]);
  return [...before.reverse(), ...after];
}

async function childrenAt(app: App, path: string, indices: number[]): Promise<string[]> {
  const asked = indices.map((index) => app.call(path, calls.GetChildAtIndex, index).catch(otherwise(null)));
  return app.ownAll(await Promise.all(asked));
}

/** At most `limit` children, from the first. */
export async function allChildren(app: App, { path, node }: ReadNode, limit: number): Promise<string[]> {
  if (node.childCount <= Math.max(limit, FEW_CHILDREN)) return app.ownAll(await app.call(path, calls.GetChildren));
  const paths: string[] = [];
  for (let start = 0; start < limit; start += MAX_SCAN) {
    paths.push(...(await childrenAt(app, path, range(start, Math.min(limit, start + MAX_SCAN)))));
  }
  return paths;
}

/** The children that may be showing in `view`. */
export async function visibleChildren(app: App, parent: ReadNode, view: Rect | null): Promise<string[]> {
  const { path, node, kind, states } = parent;
  if (node.childCount <= FEW_CHILDREN) return allChildren(app, parent, FEW_CHILDREN);
  // A list that makes its children on demand would make every one of them for a search.
  if (kind.interfaces.has('Collection') && !has(states, 'managesDescendants')) {
    const showing = await withState(app, path, 'showing', false);
    // Icons that were asked for before they were laid out all deny that they show. The walk then goes by their places.
    return showing.length === 0 && isIconView(app, kind) ? allChildren(app, parent, MAX_SCAN) : showing;
  }
  const [hit] = view ? await probe(app, parent, view) : [];
  if (!view || !hit) return allChildren(app, parent, MAX_SCAN);
  const seed = Math.max(0, await app.call(hit, calls.GetIndexInParent));
  const at = (index: number) => app.call(path, calls.GetChildAtIndex, index);
  return childrenAt(app, path, await runInView(app, parent, view, { seed, count: node.childCount, at }));
}
