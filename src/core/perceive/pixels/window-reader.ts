import type { Rect, Result, WindowInfo } from '../../../../native/protocol.ts';
import { area, intersection, union } from '../../geometry.ts';
import type { Clock, Desktop, Progress } from '../../ports.ts';
import type { Picture } from '../perceiver.ts';
import { type Bitmap, bitmapOf, crop, encloses, extent, grown, hashOf, patch, shifted } from './bitmap.ts';
import { Edges } from './edges.ts';
import { compose, layOut } from './layout.ts';
import { sameGround, sameInk, samePlace } from './likeness.ts';
import type { PixelReader, Reading, ReadRequest } from './pixel-reader.ts';
import { Transcriber } from './transcriber.ts';

/** Where a picture lies on the screen. */
interface Place {
  bounds: Rect;
  scale: number;
}

interface Kept extends Place {
  window: number;
  /** The window's own bounds, which leave out its popups. */
  frame: Rect;
  edges: Edges;
}

/** Past this many, one capture of the rectangle around them is cheaper than one of each. */
const MOST_PARTS = 16;
/** In points: asking for this much around a window gives the window and all of its popups. */
const POPUP_REACH = 4000;
/** In points: enough to take in the frame of a button around its label. */
const SURROUNDINGS = 24;

function toPixels({ bounds, scale }: Place, rect: Rect): Rect {
  const x = Math.floor((rect.x - bounds.x) * scale);
  const y = Math.floor((rect.y - bounds.y) * scale);
  const width = Math.ceil((rect.x + rect.width - bounds.x) * scale) - x;
  return { x, y, width, height: Math.ceil((rect.y + rect.height - bounds.y) * scale) - y };
}

function toPoints({ bounds, scale }: Place, { x, y, width, height }: Rect): Rect {
  return { x: bounds.x + x / scale, y: bounds.y + y / scale, width: width / scale, height: height / scale };
}

const sameSize = (a: Rect, b: Rect) => a.width === b.width && a.height === b.height;
const sameRect = (a: Rect, b: Rect) => sameSize(a, b) && a.x === b.x && a.y === b.y;

/** Draws a capture's parts onto a picture of the same place, and gives what that changed. */
function draw(bitmap: Bitmap, capture: Result<'capture'>): Rect[] {
  let offset = 0;
  return capture.parts.flatMap(({ rect, width, height }) => {
    const part = bitmapOf(capture.pixels.subarray(offset), width, height);
    offset += part.data.byteLength;
    const { x, y } = toPixels(capture, rect);
    return patch(bitmap, part, x, y);
  });
}

/** Reads a window through the helper. It computes for milliseconds at a time, so the app runs it in a worker. */
export class WindowReader implements PixelReader {
  readonly #desktop: Pick<Desktop, 'call'>;
  readonly #clock: Pick<Clock, 'now'>;
  readonly #transcriber: Transcriber;
  #kept: Kept | null = null;
  /** A capture failed or was stopped, so the damage that it was given is lost. */
  #behind = false;
  #lastRead: (Omit<Kept, 'edges'> & { bitmap: Bitmap; hidden: Rect[]; languages: string[] }) | null = null;
  /** The memory of the picture before last. Fresh megabytes cost more than the rest of a small step. */
  #spare: Uint32Array | null = null;

  constructor(desktop: Pick<Desktop, 'call'>, clock: Pick<Clock, 'now'>) {
    this.#desktop = desktop;
    this.#clock = clock;
    this.#transcriber = new Transcriber(desktop);
  }

  async refresh(window: WindowInfo, damage: Rect[] | null, progress: Progress): Promise<Rect[]> {
    const kept = this.#kept?.window === window.id ? this.#kept : null;
    const steady = kept && !this.#behind && sameRect(kept.frame, window.bounds);
    if (steady && damage?.length === 0) return [];
    // While a popup sticks out, only a whole capture can tell how far it reaches, or that it has closed.
    const partial = steady && damage && sameRect(kept.bounds, kept.frame) ? damage : null;
    const asked = partial ?? [grown(window.bounds, POPUP_REACH)];
    const rects = asked.length > MOST_PARTS ? [asked.reduce(union)] : asked;

    this.#behind = true;
    const capture = await this.#desktop.call('capture', { window: window.id, rects }, { signal: progress.signal });
    const { bounds: frame, scale, parts } = capture;
    const bounds = (partial ? undefined : parts[0]?.rect) ?? frame;
    const fits = kept && kept.scale === scale && sameSize(kept.bounds, bounds) && sameSize(kept.frame, frame);
    const inside = parts.every(({ rect }) => area(rect) === 0 || encloses(frame, rect));
    if (partial && !(fits && inside && sameRect(kept.frame, frame))) return this.refresh(window, null, progress);
    this.#behind = false;

    if (fits) {
      Object.assign(kept, { bounds, frame });
      const changes = draw(kept.edges.bitmap, { ...capture, bounds });
      for (const change of changes) kept.edges.invalidate(change.y, change.height);
      return changes.map((change) => toPoints(kept, change));
    }
    const { width, height } = parts[0] ?? { width: 0, height: 0 };
    this.#kept = { window: window.id, frame, bounds, scale, edges: new Edges(bitmapOf(capture.pixels, width, height)) };
    return [bounds];
  }

  async read({ explained, languages }: ReadRequest, progress: Progress): Promise<Reading> {
    progress.signal.throwIfAborted();
    const started = this.#clock.now();
    if (!this.#kept) {
      const cost = { seconds: 0, fraction: 0, rects: 0 };
      return { lines: [], emptyBoxes: [], toggles: [], shapes: [], regions: [], cost };
    }
    const { edges, ...place } = this.#kept;
    const whole = extent(edges.bitmap);
    const hidden = explained.flatMap((rect) => intersection(toPixels(place, rect), whole) ?? []);
    const bitmap = this.#copyOf(edges.bitmap);
    const layout = layOut(edges, hidden, place.scale);
    const pieces = await this.#transcriber.read(bitmap, layout.strips, hidden, languages, progress.signal);
    this.#spare = this.#lastRead?.bitmap.data ?? null;
    this.#lastRead = { ...place, bitmap, hidden, languages };

    const { lines, emptyBoxes, toggles, shapes } = compose(bitmap, layout, pieces, place.scale);
    const regions = pieces.filter(({ fresh }) => fresh).map(({ bounds }) => bounds);
    const points = (rect: Rect) => toPoints(place, rect);
    return {
      lines: lines.map((line) => ({
        ...line,
        bounds: points(line.bounds),
        ...(line.box && { box: points(line.box) }),
      })),
      emptyBoxes: emptyBoxes.map(points),
      toggles: toggles.map((toggle) => ({ ...toggle, bounds: points(toggle.bounds) })),
      shapes: shapes.map((shape) => ({ ...shape, bounds: points(shape.bounds) })),
      regions: regions.map(points),
      cost: {
        seconds: (this.#clock.now() - started) / 1000,
        fraction: Math.min(1, regions.reduce((sum, rect) => sum + area(rect), 0) / (area(whole) || 1)),
        rects: regions.length,
      },
    };
  }

  async stillThere(window: WindowInfo, bounds: Rect, { signal }: Progress): Promise<boolean> {
    const last = this.#lastRead;
    if (last?.window !== window.id) return false;
    const whole = extent(last.bitmap);
    const target = intersection(toPixels(last, bounds), whole);
    // The full width, so that a label that has grown is seen whole.
    const band = target && intersection(grown(target, whole.width, Math.ceil(SURROUNDINGS * last.scale)), whole);
    if (!target || !band) return false;
    const moved = shifted(last.bounds, window.bounds.x - last.frame.x, window.bounds.y - last.frame.y);
    const rect = toPoints({ bounds: moved, scale: last.scale }, band);
    const capture = await this.#desktop.call('capture', { window: window.id, rects: [rect] }, { signal });
    const shown = capture.parts[0]?.rect;
    if (capture.scale !== last.scale || !shown) return false;
    if (!encloses(shown, toPoints({ ...last, bounds: moved }, target))) return false;

    const before = crop(last.bitmap, band);
    const now = { ...before, data: before.data.slice() };
    draw(now, { ...capture, bounds: rect });
    const spot = shifted(target, 0, -band.y);
    const around = intersection(grown(spot, 2 * spot.height, 1), extent(now)) ?? spot;
    if (hashOf(before, around) === hashOf(now, around)) return true;

    const hidden = last.hidden.flatMap((cover) => intersection(shifted(cover, 0, -band.y), extent(now)) ?? []);
    const piecesAt = async (bitmap: Bitmap) => {
      const strips = layOut(new Edges(bitmap), hidden, last.scale).strips.filter((strip) => intersection(strip, spot));
      const pieces = await this.#transcriber.read(bitmap, strips, hidden, last.languages, signal);
      const telling = pieces.filter(
        ({ kind, bounds }) => kind !== 'shape' || Math.min(bounds.width, bounds.height) > 4 * last.scale,
      );
      return telling.filter((piece) => intersection(piece.bounds, spot));
    };
    const [was, is] = [await piecesAt(before), await piecesAt(now)];
    if (was.length !== is.length) return false;
    if (was.length === 0) return sameGround(before, now, spot);
    return was.every((old) =>
      is.some((piece) => {
        if (!samePlace(old.bounds, piece.bounds) || old.toggle?.on !== piece.toggle?.on) return false;
        if (old.kind !== 'shape' && old.kind === piece.kind && old.text === piece.text) return true;
        const both = intersection(grown(union(old.bounds, piece.bounds), 1), extent(now));
        return both && sameInk(before, now, both) && (old.kind !== 'shape' || sameGround(before, now, both));
      }),
    );
  }

  async picture(within?: Rect): Promise<Picture | null> {
    const kept = this.#kept;
    if (!kept) return null;
    const { bitmap } = kept.edges;
    const rect = intersection(extent(bitmap), toPixels(kept, within ?? kept.frame));
    if (!rect) return null;
    const { width, height, data } = crop(bitmap, rect);
    return { bounds: toPoints(kept, rect), width, height, pixels: new Uint8Array(data.buffer) };
  }

  forget(): void {
    this.#kept = null;
    this.#lastRead = null;
    this.#spare = null;
  }

  #copyOf(bitmap: Bitmap): Bitmap {
    const data = this.#spare?.length === bitmap.data.length ? this.#spare : new Uint32Array(bitmap.data.length);
    this.#spare = null;
    data.set(bitmap.data);
    return { ...bitmap, data };
  }
}
