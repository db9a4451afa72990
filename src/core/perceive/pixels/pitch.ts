/** Cell widths of fixed-width fonts, in heights of a capital. */
const NARROWEST = 0.6;
const WIDEST = 1.0;
/** The ink that cell borders may cross, as a share of what as many columns hold on average. */
const CROSSED = 0.12;

/**
 * The cell width, if the line is set in a fixed-width font: some even grid then passes between all of its letters.
 * There a space is as wide as the gap between two menu titles elsewhere. `columns` is the ink in each column.
 */
export function fixedPitch(columns: number[], capital: number): number | null {
  const inked = columns.filter((amount) => amount > 0);
  const total = inked.reduce((sum, amount) => sum + amount, 0);
  const { length } = columns;
  // A border lies between two columns, and it is clear if either is.
  const borders = columns.map((amount, x) => Math.min(amount, columns[x - 1] ?? 0));
  let best: number | null = null;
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
      least = crossed;
      best = pitch;
    }
  }
  return best;
}
