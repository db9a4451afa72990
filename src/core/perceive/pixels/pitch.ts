import { stretches } from './ink.ts';

/** Cells `pitch` wide, of which the first starts `phase` before the ink does. */
export interface Grid {
  pitch: number;
  phase: number;
}

/** Cell widths of fixed-width fonts, in heights of a capital. */
const NARROWEST = 0.52;
const WIDEST = 1.0;
/** The ink that cell borders may cross, as a share of what as many columns hold on average. */
const CROSSED = 0.3;

/** Whether the ink of nearly every cell is in its middle, and in one piece. */
function centred(columns: number[], pitch: number, phase: number): boolean {
  let cells = 0;
  let astray = 0;
  for (let left = -phase; left < columns.length; left += pitch) {
    const start = Math.round(left);
    const cell = Array.from({ length: Math.round(left + pitch) - start }, (_, x) => columns[start + x] ?? 0);
    const parts = stretches(cell);
    const [first] = parts;
    if (!first) continue;
    cells++;
    if (parts.length > 1 || Math.abs(start + first.start + first.length / 2 - left - pitch / 2) > 0.06 * pitch + 0.5)
      astray++;
  }
  return astray <= 0.12 * cells - 0.5 || astray === 0;
}

/**
 * The grid of cells, if the line is set in a fixed-width font: some even grid then passes between all of its letters.
 * There a space is as wide as the gap between two menu titles elsewhere. `columns` is the ink in each column.
 */
export function fixedGrid(columns: number[], capital: number): Grid | null {
  const inked = columns.filter((amount) => amount > 0);
  const total = inked.reduce((sum, amount) => sum + amount, 0);
  const { length } = columns;
  // A border lies between two columns, and it is clear if either is.
  const borders = columns.map((amount, x) => Math.min(amount, columns[x - 1] ?? 0));
  let best: Grid | null = null;
  let least = Infinity;
  for (let pitch = NARROWEST * capital; pitch <= WIDEST * capital; pitch += (0.5 * pitch) / length) {
    // A grid fits any few letters by chance, so short lines have to fit it better.
    const letters = inked.length / pitch;
    const allowed = Math.min(least, (CROSSED * total * Math.min(1, letters / 12)) / pitch);
    for (let phase = 0; phase < 0.45 * pitch; phase += 0.5) {
      let crossed = 0;
      let at = pitch - phase;
      for (; at < length && crossed <= allowed; at += pitch) crossed += borders[Math.round(at)] ?? 0;
      if (crossed > allowed || crossed >= least || at - length > 0.45 * pitch) continue;
      if (!centred(columns, pitch, phase)) continue;
      least = crossed;
      best = { pitch, phase };
    }
  }
  return best;
}

/** How many characters each word has, between two columns. */
export function wordLengths(columns: number[], { pitch, phase }: Grid, from: number, to: number): number[] {
  const inked: number[] = [];
  for (let cell = Math.floor((from + phase + 1) / pitch); cell * pitch - phase < to - 1; cell++) {
    const left = cell * pitch - phase;
    const middle = columns.slice(Math.max(0, Math.round(left + 0.2 * pitch)), Math.round(left + 0.8 * pitch));
    inked.push(Number(middle.some((amount) => amount > 0)));
  }
  return stretches(inked).map(({ length }) => length);
}
