import { expect, test } from 'vitest';
import { draw } from './capture.ts';

const picture = (x, width, ...pixels) => ({ rect: { x, y: 5, width, height: 1 }, pixels: Uint32Array.from(pixels) });

test("a popup's shadow is blended over the window, and an opaque layer's spare byte is ignored", () => {
  const target = picture(10, 4, ...Array(4).fill(0xffffffff));
  draw(target, picture(10, 3, 0, 0x80000000, 0xff102030), true);
  draw(target, picture(13, 1, 0x00405060), false);
  expect([...target.pixels]).toEqual([0xffffffff, 0xff7e7e7e, 0xff102030, 0xff405060]);
});
