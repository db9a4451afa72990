/** Lays labels out for the engine: each alone, black on white, at one size, with a margin. */
import type { Params, Rect } from '../../../../native/protocol.ts';
import type { Ink } from './ink.ts';

/** The height of Tesseract's network. It scales anything else to this, more roughly than we do. */
const ROW = 36;
/** The height of a label in its row. Time goes by width, so it is no larger than accuracy needs. */
const LETTERS = 22;
const MARGIN = 8;
/** Smoothing leaves thin strokes grey, and this darkens them again. */
const GAIN = 1.4;
/** The engine's limit is 32,000. */
const WIDEST = 16_000;

export type Sheet = Pick<Params<'recognize'>, 'width' | 'height' | 'pixels' | 'rects'>;

/** A cubic B-spline. It smooths the stairs of a bitmap font, which sharper kernels keep and the engine misreads. */
function kernel(distance: number): number {
  const d = Math.abs(distance);
  return d < 1 ? (4 + (3 * d - 6) * d * d) / 6 : Math.max(0, 2 - d) ** 3 / 6;
}

/** Scales each row to `size` samples, with `offset` of them before its start, and gives the result transposed. */
function scaleRows(source: ArrayLike<number>, width: number, size: number, zoom: number, offset: number): Float32Array {
  const height = source.length / width;
  const result = new Float32Array(size * height);
  const blur = Math.min(1, zoom);
  for (let to = 0; to < size; to++) {
    const centre = (to - offset + 0.5) / zoom - 0.5;
    const last = Math.min(width - 1, Math.floor(centre + 2 / blur));
    for (let from = Math.max(0, Math.ceil(centre - 2 / blur)); from <= last; from++) {
      const weight = kernel((from - centre) * blur) * blur;
      for (let y = 0, at = to * height; y < height; y++, at++) {
        result[at] = (result[at] ?? 0) + weight * (source[y * width + from] ?? 0);
      }
    }
  }
  return result;
}

/** `size` is a share of the usual one, for a second look at a label that was read with doubt. */
export function sheetOf(inks: Ink[], size = 1): Sheet {
  const zooms = inks.map((ink) => Math.min((size * LETTERS) / ink.height, WIDEST / ink.width));
  const rects = inks.map((ink, index): Rect => {
    return { x: 0, y: index * ROW, width: Math.ceil(ink.width * (zooms[index] ?? 1)) + 2 * MARGIN, height: ROW };
  });
  const width = Math.max(0, ...rects.map((rect) => rect.width));
  const pixels = new Uint8ClampedArray(width * ROW * inks.length).fill(255);
  inks.forEach((ink, index) => {
    const zoom = zooms[index] ?? 1;
    const rect = rects[index] as Rect;
    const turned = scaleRows(ink.data, ink.width, rect.width, zoom, MARGIN);
    const scaled = scaleRows(turned, ink.height, ROW, zoom, (ROW - ink.height * zoom) / 2);
    for (let y = 0; y < ROW; y++) {
      const row = (rect.y + y) * width;
      for (let x = 0; x < rect.width; x++) pixels[row + x] = 255 - GAIN * (scaled[y * rect.width + x] ?? 0);
    }
  });
  return { width, height: ROW * inks.length, pixels: new Uint8Array(pixels.buffer), rects };
}
