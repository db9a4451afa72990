import type { Rect } from '../../../../native/protocol.ts';
import { DRAWN, type Ink, profiles, stretches, tight } from './ink.ts';

/** The letters of a line, or with a `bridge` as wide as the room between letters, its words. */
export function piecesOf(ink: Ink, line: Rect, bridge: number): Rect[] {
  return stretches(profiles(ink, line, DRAWN / 2).columns, bridge).flatMap(
    ({ start, length }) => tight(ink, { ...line, x: line.x + start, width: length }, DRAWN / 2) ?? [],
  );
}

/** From the tops of the tall letters to the baseline, which is where most letters end. */
export function capitalOf(letters: Rect[]): number {
  const tallest = Math.max(...letters.map(({ height }) => height));
  const bodies = letters.filter(({ height }) => height >= 0.4 * tallest);
  const quantile = (values: number[], share: number) =>
    values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? 0;
  const bottoms = bodies.map(({ y, height }) => y + height);
  const tops = bodies.map(({ y }) => y);
  return Math.max(quantile(bottoms, 0.3) - quantile(tops, 0.15), 0.55 * tallest);
}
