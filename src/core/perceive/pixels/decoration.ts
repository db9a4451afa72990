/** Takes out of a line what is drawn with the writing but is not part of it. */
import type { Rect } from '../../../../native/protocol.ts';
import { union } from '../../geometry.ts';
import { DRAWN, erase, type Ink, profiles, stretches, tight } from './ink.ts';

/**
 * Erases carets, block cursors and dividers: solid columns that reach past all the writing beside them, which the stem
 * of a letter never does on both sides. Gives where they were.
 */
export function eraseBars(ink: Ink, line: Rect): Rect[] {
  const { columns } = profiles(ink, line);
  const bars = stretches(columns.map((count) => Number(count >= line.height && line.height >= 9))).map(
    ({ start, length }): Rect => ({ x: line.x + start, y: line.y, width: length, height: line.height }),
  );
  if (bars.length === 0 || bars.some((bar) => bar.width > 0.7 * line.height || isCrossed(ink, bar))) return [];
  const rest = { ...ink, data: ink.data.slice() };
  for (const bar of bars) erase(rest, bar);
  const writing = tight(rest, line);
  if (writing) {
    const above = writing.y - line.y;
    const below = line.height - writing.height - above;
    const clear = bars.length === 1 && standsClear(columns, bars, line);
    if (below < 1 || (above < 1 && !(clear && below >= 0.2 * line.height))) return [];
    // In a lone character, such as a 1, the upright can be all that reaches the top and the bottom.
    const beside = bars.every((bar) => bar.x < writing.x || bar.x >= writing.x + writing.width);
    const slight = writing.height < 0.45 * line.height;
    if (slight ? !(beside && clear) : writing.width < line.height && !beside) return [];
  }
  ink.data.set(rest.data);
  return bars;
}

/** A stroke runs through the upright of a plus, a 4 or a dollar sign. */
function isCrossed({ data, width }: Ink, bar: Rect): boolean {
  const dark = (x: number, y: number) => (data[y * width + x] ?? 0) >= 1.5 * DRAWN;
  const through = (y: number) => dark(bar.x - 2, y) && dark(bar.x - 1, y) && dark(bar.x + bar.width, y);
  return Array.from({ length: bar.height }, (_, y) => bar.y + y).some(through);
}

/** The stem of a p or a j has the rest of its letter against it. */
function standsClear(columns: number[], bars: Rect[], line: Rect): boolean {
  return bars.every((bar) => !columns[bar.x - line.x - 1] && !columns[bar.x - line.x + bar.width]);
}

/** Erases underlines, but for where a letter's tail crosses them. Gives where they were. */
export function eraseUnderlines(ink: Ink, line: Rect): Rect[] {
  const { rows } = profiles(ink, line);
  const drawn = (x: number, y: number) => (ink.data[y * ink.width + x] ?? 0) >= DRAWN / 2;
  const found: Rect[] = [];
  for (let y = line.y + Math.ceil(0.65 * line.height); y < line.y + line.height; y++) {
    if ((rows[y - line.y] ?? 0) < line.height) continue;
    const row = [...ink.data.subarray(y * ink.width + line.x, y * ink.width + line.x + line.width)];
    // The feet of close-set letters also make an unbroken row, but not an even one.
    const even = row.map((amount, x) => Number(amount >= DRAWN / 2 && Math.abs(amount - (row[x - 1] ?? 0)) <= 6));
    // A browser breaks the line around each tail.
    for (const { start, length } of stretches(
      row.map((amount) => Number(amount >= DRAWN / 2)),
      0.22 * line.height,
    )) {
      const rule = { x: line.x + start, y, width: length, height: 1 };
      if (!stretches(even.slice(start, start + length)).some((part) => part.length >= 1.1 * line.height)) continue;
      const last = found.findIndex((other) => other.y + other.height === y && Math.abs(other.x - rule.x) < line.height);
      if (last >= 0) found[last] = union(found[last] as Rect, rule);
      else found.push(rule);
    }
  }
  // Serifs can join along the baseline, but they have their letters standing on them.
  const underlines = found.filter((rule) => {
    const above = profiles(ink, { ...rule, y: rule.y - 1, height: 1 }).rows[0] ?? 0;
    return above < 0.25 * rule.width && rule.height <= 0.2 * line.height;
  });
  for (const rule of underlines) {
    for (let x = rule.x; x < rule.x + rule.width; x++) {
      const tail = (ink.data[(rule.y - 1) * ink.width + x] ?? 0) >= 2 * DRAWN || drawn(x, rule.y + rule.height);
      if (!tail) erase(ink, { ...rule, x, width: 1 });
    }
  }
  return underlines;
}
