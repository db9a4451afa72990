/** Lays labels out for the engine: each alone, black on white, at one size, with a margin. */
import type { Params, Rect } from '../../../../native/protocol.ts';
import type { Ink } from './ink.ts';

const T = (globalThis as unknown as { T?: Record<string, number> }).T ?? {};
/** The height of Tesseract's network. It scales anything else to this, more roughly than we do. */
const ROW = T.row ?? 36;
/** The height of a label in its row. Time goes by width, so it is no larger than accuracy needs. */
const LETTERS = T.letters ?? 22;
const MARGIN = T.margin ?? 1;
/** The engine's limit is 32,000. */
const WIDEST = 16_000;

export type Sheet = Pick<Params<'recognize'>, 'width' | 'height' | 'pixels' | 'rects'>;

/** Catmull-Rom, which keeps thin strokes sharp when small text is enlarged. */
function kernel(distance: number): number {
  const d = Math.abs(distance);
  if (d < 1) return (1.5 * d - 2.5) * d * d + 1;
  return d < 2 ? ((-0.5 * d + 2.5) * d - 4) * d + 2 : 0;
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
      for (let x = 0; x < rect.width; x++) pixels[row + x] = 255 - (scaled[y * rect.width + x] ?? 0);
    }
  });
  return { width, height: ROW * inks.length, pixels: new Uint8Array(pixels.buffer), rects };
}
