import type { RawNode, Rect, WindowInfo } from '../../../../native/protocol.ts';
import { kindOf } from './kinds.ts';
import { type RawTree, reachable } from './raw-tree.ts';

/** Borders and shadows make a frame differ from its window by a few per cent; a scaled one differs by a quarter or more. */
const LEAST_SCALE = 1.2;
const SCALE_STEP = 0.25;

/**
 * Gives each node's place in screen points. On a scaled X11 display a toolkit may count in its own, larger units, which
 * shows as a frame smaller than its window by the same factor both ways. Chromium does so for all but the page.
 */
export function placement(tree: RawTree, window: WindowInfo): (node: RawNode) => Rect | null {
  const frame = tree.nodes.get(tree.roots[0] ?? '')?.bounds;
  const across = frame?.width ? window.bounds.width / frame.width : 1;
  const down = frame?.height ? window.bounds.height / frame.height : 1;
  if (across < LEAST_SCALE || Math.abs(across - down) > SCALE_STEP) return (node) => node.bounds;

  const factor = Math.round(across / SCALE_STEP) * SCALE_STEP;
  const pages = [...tree.nodes.values()].filter((node) => kindOf(node) === 'document').map(({ handle }) => handle);
  const inPixels = reachable(tree.nodes, pages);
  return ({ handle, bounds }) => {
    if (!bounds || inPixels.has(handle)) return bounds;
    return { x: bounds.x * factor, y: bounds.y * factor, width: bounds.width * factor, height: bounds.height * factor };
  };
}
