/** The only pixels that ever leave the machine: a part of the target window, with the candidates numbered. */
import { encode } from 'fast-png';
import type { Rect } from '../../../../native/protocol.ts';
import { area, intersection, union } from '../../geometry.ts';
import type { Picture } from '../../perceive/perceiver.ts';
import { extent, grown } from '../../perceive/pixels/bitmap.ts';
import { toPixels } from './marks.ts';

/** In points. The margin shows what stands beside an icon, and has room for its number. */
const MARGIN = 24;
const LARGEST = { width: 900, height: 600 };
/** Even a window that fills the screen is never sent whole. */
const LARGEST_SHARE = 0.5;
/** Models miscount past a few dozen numbers. */
const MOST_MARKS = 30;

export interface Frame<T> {
  rect: Rect;
  inside: T[];
}

/** Groups candidates into crops that keep to the limits and touch no secret field. One that fits none is left out. */
export function framesOf<T extends { bounds: Rect }>(marks: T[], window: Rect, secrets: Rect[]): Frame<T>[] {
  const allowed = (rect: Rect) =>
    rect.width <= LARGEST.width &&
    rect.height <= LARGEST.height &&
    area(rect) <= LARGEST_SHARE * area(window) &&
    !secrets.some((secret) => intersection(secret, rect));
  const frames: Frame<T>[] = [];
  for (const mark of marks.toSorted((a, b) => a.bounds.y - b.bounds.y || a.bounds.x - b.bounds.x)) {
    const rect = [MARGIN, 0]
      .map((margin) => intersection(grown(mark.bounds, margin), window))
      .find((around) => around && allowed(around));
    if (!rect) continue;
    const frame = frames.find((one) => one.inside.length < MOST_MARKS && allowed(union(one.rect, rect)));
    if (frame) Object.assign(frame, { rect: union(frame.rect, rect), inside: [...frame.inside, mark] });
    else frames.push({ rect, inside: [mark] });
  }
  return frames.sort((a, b) => b.inside.length - a.inside.length);
}

/** Three dots wide and five high, a row to each octal digit. */
const DIGITS = ['75557', '26227', '71747', '71717', '55711', '74717', '74757', '71111', '75757', '75717'];
const INK = [230, 0, 126];
const WHITE = [255, 255, 255];

/** A PNG in base64. Each of `marks` is outlined, and numbered from 1 on a tag outside its corner. */
export function drawCrop(picture: Picture, within: Rect, marks: Rect[]): string {
  const crop = intersection(toPixels(picture, within), extent(picture)) ?? { x: 0, y: 0, width: 1, height: 1 };
  const { width, height } = crop;
  const data = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = ((crop.y + y) * picture.width + crop.x + x) * 4;
      for (let part = 0; part < 3; part++) data[(y * width + x) * 3 + part] = picture.pixels[from + 2 - part] ?? 0;
    }
  }
  const fill = (x: number, y: number, across: number, down: number, colour: number[]) => {
    const rect = intersection({ x, y, width: across, height: down }, extent(crop));
    for (let at = 0; rect && at < area(rect); at++) {
      data.set(colour, ((rect.y + Math.floor(at / rect.width)) * width + rect.x + (at % rect.width)) * 3);
    }
  };
  const dot = 2 * Math.max(1, Math.round(picture.width / picture.bounds.width));
  for (const [index, mark] of marks.entries()) {
    const box = grown(toPixels(picture, mark), dot);
    const [x, y] = [box.x - crop.x, box.y - crop.y];
    for (const edge of [y, y + box.height - 1]) fill(x, edge, box.width, 1, INK);
    for (const edge of [x, x + box.width - 1]) fill(edge, y, 1, box.height, INK);
    const digits = [...String(index + 1)];
    const [left, top] = [Math.max(0, x), Math.max(0, y - 7 * dot)];
    fill(left, top, (4 * digits.length + 1) * dot, 7 * dot, INK);
    for (const [place, digit] of digits.entries()) {
      for (let at = 0; at < 15; at++) {
        const [row, column] = [Math.floor(at / 3), at % 3];
        if (!(Number(DIGITS[Number(digit)]?.[row]) & (4 >> column))) continue;
        fill(left + (1 + 4 * place + column) * dot, top + (1 + row) * dot, dot, dot, WHITE);
      }
    }
  }
  const png = encode({ width, height, data, channels: 3 });
  return btoa(Array.from(png, (byte) => String.fromCharCode(byte)).join(''));
}
