import type { Segment } from 'x11';
import { MAX_PIXEL_BYTES } from '../../frames.ts';
import { area, intersection, shareWithin, union } from '../../geometry.ts';
import { HelperError, type Rect, type Result } from '../../protocol.ts';
import { Turns } from '../waiting.ts';
import type { Backing } from './backing.ts';
import { type Display, ifClosed } from './display.ts';
import { screenBounds } from './monitors.ts';
import { popupsOf, type XWindow } from './windows.ts';

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;
const OPAQUE = 0xff000000;

/** BGRA pixels, one to a word, and where they lie on the screen. */
export interface Picture {
  rect: Rect;
  pixels: Uint32Array;
}

/** Draws `source`, which lies within `target`. A translucent source has its colours already multiplied by alpha. */
export function draw(target: Picture, source: Picture, translucent: boolean): void {
  const { x, y, width, height } = source.rect;
  for (let row = 0; row < height; row++) {
    let to = (y - target.rect.y + row) * target.rect.width + x - target.rect.x;
    for (let from = row * width; from < (row + 1) * width; from++, to++) {
      let pixel = source.pixels[from] ?? 0;
      const through = translucent ? 255 - (pixel >>> 24) : 0;
      if (through > 0) {
        const under = target.pixels[to] ?? 0;
        const weight = through + (through >> 7);
        pixel += ((((under & 0xff00ff) * weight) >>> 8) & 0xff00ff) + ((((under & 0xff00) * weight) >>> 8) & 0xff00);
      }
      target.pixels[to] = pixel | OPAQUE;
    }
  }
}

/** True when some of the window is off the screen or under another. */
export function isCovered(window: XWindow, windows: XWindow[], screen: Rect): boolean {
  const above = windows.slice(0, windows.indexOf(window));
  return shareWithin(window.bounds, screen) < 1 || above.some(({ outline }) => intersection(outline, window.bounds));
}

function wholePixels({ x, y, width, height }: Rect): Rect {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  return { x: left, y: top, width: Math.ceil(x + width) - left, height: Math.ceil(y + height) - top };
}

/** Takes pictures of a window and its popups, each from its own pixels, so that nothing over them is seen. */
export class Camera {
  readonly #display: Display;
  readonly #backing: Backing;
  /** There is one shared segment. */
  readonly #turns = new Turns();
  #segment: Segment | null = null;
  #canShare = true;

  constructor(display: Display, backing: Backing) {
    this.#display = display;
    this.#backing = backing;
  }

  async capture(window: XWindow, windows: XWindow[], rects: Rect[] | null): Promise<Result<'capture'>> {
    if (window.minimized) throw new HelperError('no-screen', 'The window is minimised: raise it first.');
    if (window.depth !== 24 && window.depth !== 32) {
      throw new HelperError('unsupported', `A display of ${window.depth} bits a pixel cannot be captured.`);
    }
    const popups = popupsOf(window, windows).reverse();
    const reach = popups.reduce((all, popup) => union(all, popup.bounds), window.bounds);
    const nothing = { ...reach, width: 0, height: 0 };
    const wanted = (rects ?? [window.bounds]).map((rect) => intersection(wholePixels(rect), reach) ?? nothing);
    const total = wanted.reduce((sum, rect) => sum + area(rect), 0);
    if (total * 4 > MAX_PIXEL_BYTES) {
      throw new HelperError('bad-request', `A picture of ${total * 4} bytes is over the limit of ${MAX_PIXEL_BYTES}.`);
    }
    const pixels = new Uint32Array(total).fill(OPAQUE);
    let offset = 0;
    const parts = wanted.map((rect) => {
      offset += area(rect);
      return { rect, pixels: pixels.subarray(offset - area(rect), offset) };
    });
    const screen = await screenBounds(this.#display);
    if (!(await this.#paint(parts, window, isCovered(window, windows, screen), screen, false).catch(ifClosed(false)))) {
      throw new HelperError('gone', 'The window closed or changed size while it was captured.');
    }
    for (const popup of popups) {
      await this.#paint(parts, popup, isCovered(popup, windows, screen), screen, popup.depth === 32).catch(
        ifClosed(false),
      );
    }
    return {
      bounds: window.bounds,
      scale: 1,
      parts: wanted.map((rect) => ({ rect, width: rect.width, height: rect.height })),
      pixels: new Uint8Array(pixels.buffer),
    };
  }

  async #paint(parts: Picture[], layer: XWindow, covered: boolean, screen: Rect, translucent: boolean): Promise<true> {
    const copy = async (drawable: number, border: number, readable: Rect | null) => {
      for (const part of parts) {
        const rect = readable && intersection(part.rect, readable);
        if (!rect) continue;
        const inside = { ...rect, x: rect.x - layer.bounds.x + border, y: rect.y - layer.bounds.y + border };
        await this.#turns.take(async () =>
          draw(part, { rect, pixels: await this.#image(drawable, inside) }, translucent),
        );
      }
      return true as const;
    };
    const backed = covered || this.#backing.holds(layer.id);
    const copied =
      backed &&
      (await this.#backing.withPixmap(layer.id, covered, (pixmap) => copy(pixmap, layer.border, layer.bounds)));
    return copied || copy(layer.id, 0, intersection(layer.bounds, screen));
  }

  async #image(drawable: number, { x, y, width, height }: Rect): Promise<Uint32Array> {
    const display = this.#display;
    const size = width * height * 4;
    const shm = this.#canShare ? await display.extension('shm') : null;
    if (shm && size > (this.#segment?.size ?? 0)) {
      this.#segment?.detach();
      this.#segment = await display.ask<Segment>((done) => shm.createSegment(size, done)).catch(ifClosed(null));
      // A remote server offers the extension and then refuses every segment.
      this.#canShare = this.#segment !== null;
    }
    const segment = this.#segment;
    if (shm && segment) {
      await display.ask((done) =>
        shm.GetImage(drawable, x, y, width, height, ALL_PLANES, Z_PIXMAP, segment.shmseg, 0, done),
      );
      segment.readback(0, size);
      return new Uint32Array(segment.buffer.buffer, segment.buffer.byteOffset, size / 4);
    }
    const { data } = await display.ask<{ data: Buffer }>((done) =>
      display.client.GetImage(Z_PIXMAP, drawable, x, y, width, height, ALL_PLANES, done),
    );
    return new Uint32Array(Uint8Array.from(data).buffer, 0, size / 4);
  }
}
