/** A menu's toggle that the tree shows as a plain command, as GTK's menu models do. Its tick is read from the pixels. */
import type { Item } from '../../perceive/snapshot.ts';
import { Keyboard } from '../input/keyboard.ts';
import { counterpart, inView, is } from '../items.ts';
import { nameOf, quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { press } from './press.ts';

/** Differences of grey, out of 255: the least that is a drawn line, and the least that is a tick against its box. */
const INK = 24;
const CONTRAST = 70;
/** Keeps the menu's own border and a row's rounded highlight out of the picture, in points. */
const MARGIN = 3;

/** Whether a BGRA picture of a menu's gutter holds a tick or a dot, rather than nothing or an empty box. */
export function showsTick(pixels: Uint8Array, width: number, height: number): boolean {
  const grey = (x: number, y: number) => pixels[(y * width + x) * 4 + 1] ?? 0;
  const points = Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));
  const ink = points.filter(({ x, y }) => Math.abs(grey(x, y) - grey(0, 0)) > INK);
  if (ink.length === 0) return false;
  const inMiddle = (axis: 'x' | 'y') => {
    const places = ink.map((point) => point[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    return (point: { x: number; y: number }) => Math.abs(point[axis] - (low + high) / 2) <= (high - low) / 4;
  };
  const middle = points
    .filter(inMiddle('x'))
    .filter(inMiddle('y'))
    .map(({ x, y }) => grey(x, y));
  const greys = [...middle, grey(0, 0)];
  return Math.max(...greys) - Math.min(...greys) > CONTRAST;
}

/** Opens the menus above an item, and gives it as it then is. */
async function uncover(turn: Turn, item: Item): Promise<Item> {
  const path = item.groups ?? [];
  for (const [depth, name] of path.entries()) {
    const menu = turn.snapshot.items.find((other) => other.role === 'menu' && other.label === name && inView(other));
    if (!menu || is(menu, 'expanded')) continue;
    await press(turn, menu);
    const next = path[depth + 1] ?? item.label;
    await turn.seen(({ items }) =>
      items.some((other) => other.label === next && other.groups?.at(-1) === name && inView(other)),
    );
  }
  const shown = counterpart(item, turn.snapshot);
  if (shown && inView(shown)) return shown;
  throw new Refused(
    'failed',
    `The menu ${quoted(path.join(' > '))} did not open to show whether ${quoted(item.label)} is on.`,
  );
}

async function isTicked(turn: Turn, { bounds }: Item): Promise<boolean> {
  const side = bounds.height - 2 * MARGIN;
  const gutter = { x: bounds.x + MARGIN, y: bounds.y + MARGIN, width: side, height: side };
  const { parts, pixels } = await turn.ask('capture', { window: turn.window.id, rects: [gutter] });
  return showsTick(pixels, parts[0]?.width ?? 0, parts[0]?.height ?? 0);
}

async function closeMenus(turn: Turn, item: Item): Promise<void> {
  const open = () => turn.snapshot.items.some((other) => other.role === 'menuitem' && inView(other));
  for (let left = item.groups?.length ?? 1; left > 0 && open(); left--) {
    await (await Keyboard.inWindow(turn)).press('Escape');
    await turn.look();
  }
}

export async function setMenuToggle(turn: Turn, item: Item, on: boolean): Promise<Outcome> {
  const shown = await uncover(turn, item);
  if ((await isTicked(turn, shown)) === on) {
    await closeMenus(turn, item);
    return { verified: true, already: true };
  }
  const { id } = turn.window;
  await press(turn, shown);
  // It was a command after all, and has brought up a window.
  if ((await turn.look()).target?.id !== id) return {};
  await closeMenus(turn, item);
  // A context menu cannot be opened again for a look, nor a menu bar that the command has just hidden.
  if (!turn.snapshot.items.some(({ role, label }) => role === 'menu' && label === item.groups?.[0])) return {};
  const verified = (await isTicked(turn, await uncover(turn, item))) === on;
  await closeMenus(turn, item);
  return { verified, changes: verified ? [`turned ${on ? 'on' : 'off'} ${nameOf(item)}`] : [] };
}
