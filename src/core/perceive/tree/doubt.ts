/** Which nodes have to be read again, judged from where the window's pixels changed. */
import type { RawNode, Rect } from '../../../../native/protocol.ts';
import { area, intersection, shareWithin } from '../../geometry.ts';
import { grown, subtract } from '../layout.ts';

/** `shallow` nodes are read alone, and `deep` ones with all that shows under them. */
export interface Doubt {
  shallow: Set<string>;
  deep: Set<string>;
}

/** A focus ring, a shadow or a grid line reaches this far outside its element. */
const FRINGE = 4;
/** Nothing that can be read or pressed is narrower than this. */
const LEAST_SIDE = 6;
/** More than a hover, a caret or a spinner repaints. */
const LEAST_PANEL = 16_000;

const hidesChildren = (node: RawNode) => node.childCount > node.children.length;

function nodesUnder(nodes: ReadonlyMap<string, RawNode>, rect: Rect): (RawNode & { bounds: Rect })[] {
  const found: (RawNode & { bounds: Rect })[] = [];
  for (const node of nodes.values())
    if (node.bounds && intersection(node.bounds, rect)) found.push(node as RawNode & { bounds: Rect });
  return found;
}

/** The nodes under changed pixels, and the containers that changed where none of their known children is. */
export function doubtUnder(nodes: ReadonlyMap<string, RawNode>, rects: Rect[]): Doubt {
  const doubt: Doubt = { shallow: new Set(), deep: new Set() };
  for (const rect of rects) {
    for (const node of nodesUnder(nodes, rect)) {
      doubt.shallow.add(node.handle);
      const inside = hidesChildren(node) && intersection(node.bounds, rect);
      if (!inside) continue;
      const known = node.children.flatMap((handle) => nodes.get(handle)?.bounds ?? []);
      const bare = subtract(
        inside,
        known.map((bounds) => grown(bounds, FRINGE)),
      );
      if (bare.some(({ width, height }) => Math.min(width, height) >= LEAST_SIDE)) doubt.deep.add(node.handle);
    }
  }
  return doubt;
}

/** For a large change that neither an event nor a re-read explains: the containers whose hidden child may now lie on top. */
export function possibleOverlays(nodes: ReadonlyMap<string, RawNode>, rects: Rect[]): string[] {
  return rects.flatMap((rect) => {
    const under = area(rect) >= LEAST_PANEL ? nodesUnder(nodes, rect) : [];
    // A canvas, a video or a text area repaints as it likes.
    const drawn = under.some((node) => node.childCount === 0 && shareWithin(rect, node.bounds) > 0.9);
    return drawn ? [] : under.filter(hidesChildren).map(({ handle }) => handle);
  });
}
