/** How things lie relative to each other, as a reader sees it. */
import type { Rect } from '../../../native/protocol.ts';
import { centre, intersection } from '../geometry.ts';

export const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };

export const right = (rect: Rect) => rect.x + rect.width;
export const bottom = (rect: Rect) => rect.y + rect.height;

export function onOneLine(a: Rect, b: Rect): boolean {
  return Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y) >= Math.min(a.height, b.height) / 2;
}

export function grown(rect: Rect, by: number): Rect {
  return { x: rect.x - by, y: rect.y - by, width: rect.width + 2 * by, height: rect.height + 2 * by };
}

/** Line by line, each from left to right. What has no place comes last, as it was. */
export function inReadingOrder<T>(things: T[], placeOf: (thing: T) => Rect | null): T[] {
  const placed = things.flatMap((thing) => {
    const rect = placeOf(thing);
    return rect ? [{ thing, rect }] : [];
  });
  const lines: (typeof placed)[] = [];
  for (const entry of placed.sort((a, b) => a.rect.y - b.rect.y)) {
    const line = lines.at(-1);
    if (line?.every(({ rect }) => onOneLine(rect, entry.rect))) line.push(entry);
    else lines.push([entry]);
  }
  const ordered = lines.flatMap((line) => line.sort((a, b) => a.rect.x - b.rect.x).map(({ thing }) => thing));
  return [...ordered, ...things.filter((thing) => !placeOf(thing))];
}

/** Which ninth of the window holds the middle of `rect`. */
export function ninth(rect: Rect, window: Rect): string {
  const { x, y } = centre(rect);
  const third = (share: number, low: string, high: string) => (share < 1 / 3 ? [low] : share >= 2 / 3 ? [high] : []);
  const parts = [
    ...third((y - window.y) / window.height, 'top', 'bottom'),
    ...third((x - window.x) / window.width, 'left', 'right'),
  ];
  return parts.join('-') || 'centre';
}

/** What is left of `whole` outside all of `holes`. */
export function subtract(whole: Rect, holes: Rect[]): Rect[] {
  let pieces = [whole];
  for (const hole of holes) {
    pieces = pieces.flatMap((piece) => {
      const cut = intersection(piece, hole);
      if (!cut) return [piece];
      return [
        { ...piece, height: cut.y - piece.y },
        { ...piece, y: bottom(cut), height: bottom(piece) - bottom(cut) },
        { ...cut, x: piece.x, width: cut.x - piece.x },
        { ...cut, x: right(cut), width: right(piece) - right(cut) },
      ].filter(({ width, height }) => width > 0 && height > 0);
    });
  }
  return pieces;
}
