import type { Params, Rect, WindowInfo } from '../../../../native/protocol.ts';
import { intersection, union } from '../../geometry.ts';
import { type Desktop, progressOf } from '../../ports.ts';
import { type Bitmap, crop, hashOf, shifted } from './bitmap.ts';
import { WindowReader } from './window-reader.ts';

/** Each glyph is rows of five bits. */
const GLYPHS: Record<string, number[]> = {
  0: [14, 17, 17, 17, 17, 17, 17, 17, 14],
  2: [14, 17, 1, 1, 2, 4, 8, 16, 31],
  3: [14, 17, 1, 1, 14, 1, 1, 17, 14],
  6: [14, 17, 16, 16, 30, 17, 17, 17, 14],
  8: [14, 17, 17, 17, 14, 17, 17, 17, 14],
  9: [14, 17, 17, 17, 15, 1, 1, 17, 14],
  '+': [0, 0, 4, 4, 31, 4, 4],
  '-': [0, 0, 0, 0, 31],
  '=': [0, 0, 0, 31, 0, 0, 31],
  '×': [0, 0, 17, 10, 4, 10, 17],
  '•': [0, 0, 14, 31, 31, 31, 14],
};
export const DIGITS = ['0', '2', '3', '6', '8', '9'];
export const [WHITE, BLACK, GREY, BLUE] = [0xffffff, 0x101010, 0xb0b0b0, 0x1a73e8];

/**
 * A window to paint on, behind the two helper calls that the reader makes. Its engine names each image by a hash, so
 * two labels have the same text only if the engine was shown the same pixels. Sizes are in points.
 */
export class Painted {
  readonly bitmap: Bitmap;
  readonly window: WindowInfo;
  /** Where the window and its popups lie, from the window's top left. It can be set larger, up to the bitmap. */
  reach: Rect;
  damage: Rect[] = [];
  recognized = 0;
  captured = 0;
  failing = false;

  constructor({ ground = WHITE, scale = 1, width = 320, height = 200 } = {}) {
    const [across, down] = [width * scale, (height + 100) * scale];
    this.bitmap = { width: across, height: down, data: new Uint32Array(across * down).fill(ground) };
    this.reach = { x: 0, y: 0, width, height };
    this.window = { id: 7, bounds: { x: -400, y: 50, width, height }, scale } as WindowInfo;
  }

  onScreen(rect: Rect): Rect {
    return shifted(rect, this.window.bounds.x, this.window.bounds.y);
  }

  fill(rect: Rect, colour: number): void {
    this.#paint(rect, colour);
    this.damage.push(this.onScreen(rect));
  }

  box(rect: Rect, border: number, inside: number): void {
    this.fill(rect, border);
    this.fill({ x: rect.x + 1, y: rect.y + 1, width: rect.width - 2, height: rect.height - 2 }, inside);
  }

  /** Gives the ink's place on the screen. */
  write(text: string, x: number, y: number, colour = BLACK): Rect {
    const dots: Rect[] = [];
    let left = x;
    for (const character of text) {
      GLYPHS[character]?.forEach((row, down) => {
        for (let bit = 0; bit < 5; bit++)
          if (row & (16 >> bit)) dots.push({ x: left + bit, y: y + down, width: 1, height: 1 });
      });
      left += character === ' ' ? 3 : 7;
    }
    for (const dot of dots) this.#paint(dot, colour);
    const bounds = this.onScreen(dots.reduce(union));
    this.damage.push(bounds);
    return bounds;
  }

  reader(): WindowReader {
    const call = async (method: string, params: never) =>
      method === 'capture' ? this.#capture(params) : this.#recognize(params);
    return new WindowReader({ call } as Pick<Desktop, 'call'>, { now: () => 0 });
  }

  /** Hands over the damage since the last look, and reads. */
  async look(reader = this.reader(), explained: Rect[] = []) {
    const changed = await reader.refresh(this.window, this.damage.splice(0), progressOf());
    return { changed, ...(await reader.read({ explained, languages: ['en'] }, progressOf())) };
  }

  #inPixels({ x, y, width, height }: Rect): Rect {
    const { scale } = this.window;
    return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
  }

  #paint(rect: Rect, colour: number): void {
    const { width, height, data } = this.bitmap;
    const part = intersection(this.#inPixels(rect), { x: 0, y: 0, width, height });
    if (!part) return;
    for (let y = part.y; y < part.y + part.height; y++)
      data.fill(colour, y * width + part.x, y * width + part.x + part.width);
  }

  #capture({ rects }: Params<'capture'>) {
    if (this.failing) throw new Error('The capture failed.');
    const { bounds, scale } = this.window;
    const parts = (rects ?? [bounds]).map((asked) => {
      const rect = intersection(asked, this.onScreen(this.reach)) ?? { ...bounds, width: 0, height: 0 };
      return { rect, ...crop(this.bitmap, this.#inPixels(shifted(rect, -bounds.x, -bounds.y))) };
    });
    const words = new Uint32Array(parts.reduce((sum, { data }) => sum + data.length, 0));
    let offset = 0;
    for (const { data } of parts) {
      words.set(data, offset);
      offset += data.length;
    }
    this.captured += words.length;
    return { bounds, scale, parts, pixels: new Uint8Array(words.buffer) };
  }

  #recognize({ width, pixels, rects }: Params<'recognize'>) {
    this.recognized += rects.length;
    const results = rects.map((rect) => {
      const text = hashOf({ width, data: pixels }, rect)
        .repeat(20)
        .slice(0, Math.round((rect.width - 16) / 12));
      return [{ text, confidence: 0.95, bounds: rect, words: [] }];
    });
    return { results };
  }
}
