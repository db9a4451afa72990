/** The fallback for what takes no element action. The pointer is borrowed, and put back. */
import type { Params, Point, Rect, WindowInfo } from '../../../../native/protocol.ts';
import { area, centre, contains, intersection } from '../../geometry.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { counterpart, inView, is, isField } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Turn } from '../turn.ts';
import { isPartOf, raise } from './windows.ts';

/** Drawn over the target to show the user where a move goes. Clicks pass through it. */
const OUTLINE_TITLE = 'Farthing Outline';

const ROW_HEIGHT = 24;
/** In points: more than lies between a caption and its box, and less than the narrowest box reaches. */
const PAST_CAPTION = 40;

/** The first turn of the wheel measures how many rows a notch is; the next few close in. */
const FIRST_NOTCHES = 3;
const MAX_WHEEL_TURNS = 8;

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

export async function wheel(turn: Turn, points: Point[], dx: number, dy: number): Promise<void> {
  const point = await reachable(turn, points, 'place to scroll');
  await withPointer(turn, () => turn.send('scroll', { ...point, dx, dy }));
}

/** For toolkits whose rows cannot scroll themselves into view: the wheel, over their fellows that are in view. */
async function wheelTo(turn: Turn, wanted: Item): Promise<Item> {
  let item = wanted;
  let notches = FIRST_NOTCHES;
  for (let turns = 0; turns < MAX_WHEEL_TURNS && is(item, 'offscreen'); turns++) {
    const { items } = turn.snapshot.reach === 'all' ? turn.snapshot : await turn.look({ reach: 'all' });
    const fellows = items.filter(({ role, row }) => role === item.role && row?.list === item.row?.list);
    const shown = fellows.filter(inView);
    const anchor = shown[shown.length >> 1];
    if (!anchor) break;
    const place = (some: Item, among: Item[]) => among.findIndex(({ id }) => id === some.id);
    const away = place(item, fellows) - place(anchor, fellows);
    await wheel(turn, [centre(anchor.bounds)], 0, Math.sign(away) * notches);
    const after = await turn.look({ reach: 'all' });
    item = counterpart(item, after) ?? item;
    const now = after.items.filter((other) => inView(other) && fellows.some(({ id }) => id === other.id));
    const middle = now[now.length >> 1];
    const gone = middle ? Math.abs(place(middle, fellows) - place(anchor, fellows)) : 0;
    if (!middle || gone === 0) break;
    notches = Math.max(1, Math.round((Math.abs(place(item, fellows) - place(middle, fellows)) * notches) / gone));
  }
  return item;
}

/** Scrolls an item that is out of view, or under a sticky bar, to where it can be seen. */
export async function reveal(turn: Turn, item: Item): Promise<Item> {
  if (!item.handle || !(is(item, 'offscreen') || is(item, 'covered'))) return item;
  if (!(await turn.send('reveal', { node: item.handle })).accepted) return wheelTo(turn, item);
  const shown = await turn.seen((snapshot) => {
    const now = counterpart(item, snapshot);
    return now && !is(now, 'offscreen') && now;
  });
  return shown ?? wheelTo(turn, item);
}

/** Where to click an item now: it may have moved with its window, or a banner may have come over it. */
export async function aim(turn: Turn, wanted: Item): Promise<Point> {
  await turn.checkpoint();
  const seen = await reveal(turn, counterpart(wanted, await turn.look()) ?? wanted);
  if (is(seen, 'covered')) throw coveredRefusal(seen);
  const item = await turn.fresh(seen);
  if (area(item.bounds) === 0 || is(item, 'offscreen') || is(item, 'in-closed-menu')) {
    throw new Refused('unsupported', `The ${nameOf(item)} is not in view: scroll to it or open its menu first.`);
  }
  if (item.handle === undefined) turn.layer = item.source === 'vision' ? 'vision' : 'ocr';
  const inWindow = intersection(item.bounds, turn.window.bounds);
  const tall = item.bounds.height > turn.window.bounds.height;
  const box = tall && inWindow ? inWindow : item.bounds;
  // An open branch may hold those under it.
  const own =
    item.role === 'treeitem' && is(item, 'expanded') ? { ...box, height: Math.min(box.height, ROW_HEIGHT) } : box;
  return reachable(turn, spots(own), nameOf(item));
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
  const { takeovers } = turn.progress;
  await use();
  // Not `send`: the wait for the effect is counted from the click.
  await turn.progress.checkpoint();
  // After a pause the pointer is where the user has put it.
  if (turn.progress.takeovers === takeovers) await turn.ask('movePointer', home);
}

export async function click(turn: Turn, item: Item, how: Partial<Params<'click'>> = {}): Promise<void> {
  const point = await aim(turn, item);
  await withPointer(turn, () => turn.send('click', { ...point, button: 'left', count: 1, modifiers: [], ...how }));
  turn.memory.clickedField = isField(item) ? item : null;
}

/** Clicks the box that a drawn caption stands before, and gives the start of it. */
export async function clickAfter(turn: Turn, caption: Item): Promise<Rect> {
  await aim(turn, caption);
  const { bounds } = await turn.fresh(caption);
  const box = { ...bounds, x: bounds.x + bounds.width, width: 2 * PAST_CAPTION };
  const toggle = turn.snapshot.items.find(
    (one) => /^(?:checkbox|switch)$/.test(one.role) && intersection(one.bounds, box),
  );
  if (toggle) throw new Refused('unsupported', `What follows the ${nameOf(caption)} takes no text.`);
  const point = await reachable(turn, [centre(box)], `box after the ${nameOf(caption)}`);
  await withPointer(turn, () => turn.send('click', { ...point, button: 'left', count: 1, modifiers: [] }));
  return box;
}
