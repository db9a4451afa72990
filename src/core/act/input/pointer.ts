/** The fallback for what takes no element action. The pointer is borrowed, and put back. */
import type { Point, Rect, WindowInfo } from '../../../../native/protocol.ts';
import { area, centre, contains, intersection } from '../../geometry.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { counterpart, is, isField } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { isPartOf, raise } from './windows.ts';

/** Drawn over the target to show the user where a move goes. Clicks pass through it. */
const OUTLINE_TITLE = 'Farthing Outline';

/** The centre first; then spots nearer the edges, for an item that is partly hidden. */
function spots(rect: Rect): Point[] {
  const at = (x: number, y: number) => ({
    x: Math.round(rect.x + rect.width * x),
    y: Math.round(rect.y + rect.height * y),
  });
  return [centre(rect), at(0.15, 0.5), at(0.85, 0.5), at(0.5, 0.15), at(0.5, 0.85)];
}

function topAt(point: Point, windows: WindowInfo[]): WindowInfo | undefined {
  const solid = ({ kind, title, minimized }: WindowInfo) => !minimized && kind !== 'tooltip' && title !== OUTLINE_TITLE;
  return windows.find((window) => solid(window) && contains(window.bounds, point));
}

/** The first of the points at which a click would reach the target, which is raised if need be. */
export async function reachable(turn: Turn, points: Point[], what: string): Promise<Point> {
  const target = turn.window;
  const find = async () => {
    const { windows } = await turn.ask('windows', {});
    return points.find((point) => isPartOf(topAt(point, windows), target));
  };
  const open = await find();
  if (open) return open;
  await raise(turn);
  const point = await turn.until(find);
  if (point) return point;
  const over = points[0] && topAt(points[0], (await turn.ask('windows', {})).windows);
  throw new Refused(
    'covered',
    `The ${what} is ${over ? `under a window of ${over.app}` : 'off the screen'}: move that away.`,
  );
}

export function coveredRefusal(item: Item): Refused {
  const cover = item.coveredBy ? quoted(item.coveredBy) : 'something else';
  return new Refused('covered', `The ${nameOf(item)} is covered by ${cover}: close that first.`);
}

/** Scrolls an item that is out of view, or under a sticky bar, to where it can be seen. */
export async function reveal(turn: Turn, item: Item): Promise<Item> {
  if (!item.handle || !(is(item, 'offscreen') || is(item, 'covered'))) return item;
  if (!(await turn.send('reveal', { node: item.handle })).accepted) return item;
  const shown = await turn.seen((snapshot) => {
    const now = counterpart(item, snapshot);
    return now && !is(now, 'offscreen') && now;
  });
  return shown ?? item;
}

/** Where to click an item now: it may have moved with its window, or a banner may have come over it. */
export async function aim(turn: Turn, wanted: Item): Promise<Point> {
  await turn.progress.checkpoint();
  const seen = await reveal(turn, counterpart(wanted, await turn.look()) ?? wanted);
  if (is(seen, 'covered')) throw coveredRefusal(seen);
  const item = await turn.fresh(seen);
  if (area(item.bounds) === 0 || is(item, 'offscreen') || is(item, 'in-closed-menu')) {
    throw new Refused('unsupported', `The ${nameOf(item)} is not in view: scroll to it or open its menu first.`);
  }
  if (item.handle === undefined) turn.layer = item.source === 'vision' ? 'vision' : 'ocr';
  const inWindow = intersection(item.bounds, turn.window.bounds);
  const tall = item.bounds.height > turn.window.bounds.height;
  return reachable(turn, spots(tall && inWindow ? inWindow : item.bounds), nameOf(item));
}

/** Where the pointer belongs: where it is, unless a hover left it there. */
export async function pointerHome(turn: Turn): Promise<Point> {
  const { x, y } = await turn.ask('pointer', {});
  const { parked } = turn.memory;
  turn.memory.parked = null;
  return parked && parked.at.x === x && parked.at.y === y ? parked.home : { x, y };
}

export async function withPointer(turn: Turn, use: () => Promise<unknown>): Promise<void> {
  const home = await pointerHome(turn);
  await use();
  // Not `send`: the wait for the effect is counted from the click.
  await turn.progress.checkpoint();
  await turn.ask('movePointer', home);
}

export async function click(turn: Turn, item: Item, button: 'left' | 'right' = 'left', count = 1): Promise<void> {
  const point = await aim(turn, item);
  await withPointer(turn, () => turn.send('click', { ...point, button, count, modifiers: [] }));
  turn.memory.clickedField = isField(item) ? item : null;
}
