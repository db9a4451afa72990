import { type Bitmap, contrast } from './bitmap.ts';
import type { Spans } from './blobs.ts';

/** Disabled text stands about twice this far from its ground; shadows and gradients stay under it. */
const STRONG = 28;
/** A borderless field can differ from its page by little more than this. */
const FAINT = 6;

/** A pixel differs strongly from the one on its left, strongly from the one above, or at all from the one on its left. */
export const ACROSS = 1;
export const DOWN = 2;
export const FAINT_ACROSS = 4;

/**
 * Where the colour changes. Edges look alike on light, dark and coloured grounds, so nothing later needs to know the
 * theme. Only rows that changed are scanned again.
 */
export class Edges {
  readonly bitmap: Bitmap;
  readonly bits: Uint8Array;
  /** For each row, the spans of strong edge. */
  readonly strong: Spans[] = [];
  /** For each row, the spans of even colour. */
  readonly flat: Spans[] = [];
  readonly #stale: Uint8Array;

  constructor(bitmap: Bitmap) {
    this.bitmap = bitmap;
    this.bits = new Uint8Array(bitmap.data.length);
    this.#stale = new Uint8Array(bitmap.height).fill(1);
  }

  /** The row under a change is compared with it, so it goes stale too. */
  invalidate(top: number, height: number): void {
    this.#stale.fill(1, top, top + height + 1);
  }

  update(): void {
    for (let y = 0; y < this.bitmap.height; y++) if (this.#stale[y]) this.#scan(y);
    this.#stale.fill(0);
  }

  #scan(y: number): void {
    const { data, width } = this.bitmap;
    const { bits } = this;
    const row = y * width;
    const above = y > 0 ? row - width : row;
    const strong: number[] = [];
    const flat: number[] = [];
    let inStrong = false;
    let inFlat = false;
    let left = data[row] ?? 0;
    for (let x = 0; x < width; x++) {
      const colour = data[row + x] ?? 0;
      const up = data[above + x] ?? 0;
      const across = colour === left ? 0 : contrast(colour, left);
      const down = colour === up ? 0 : contrast(colour, up);
      left = colour;
      const most = Math.max(across, down);
      bits[row + x] =
        most < FAINT
          ? 0
          : (across >= STRONG ? ACROSS : 0) | (down >= STRONG ? DOWN : 0) | (across >= FAINT ? FAINT_ACROSS : 0);
      if (most >= STRONG !== inStrong) {
        inStrong = !inStrong;
        strong.push(x);
      }
      if (most < FAINT !== inFlat) {
        inFlat = !inFlat;
        flat.push(x);
      }
    }
    if (inStrong) strong.push(width);
    if (inFlat) flat.push(width);
    this.strong[y] = strong;
    this.flat[y] = flat;
  }
}
