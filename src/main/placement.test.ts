import fc from 'fast-check';
import { expect, test } from 'vitest';
import { intersection, shareWithin } from '../core/geometry.ts';
import { frameBars, placePanel, resizePanel, standAside } from './placement.ts';

const workArea = { x: 0, y: 25, width: 1440, height: 875 };

test('the panel is centred under the tray icon', () => {
  expect(placePanel(workArea, { x: 1000, y: 0, width: 30, height: 24 }, 200)).toEqual({
    x: 825,
    y: 33,
    width: 380,
    height: 200,
  });
});

test('it follows the icon to a display with a negative origin', () => {
  const left = { x: -1920, y: -300, width: 1920, height: 1080 };
  expect(placePanel(left, { x: -40, y: -324, width: 30, height: 24 }, 200)).toMatchObject({ x: -388, y: -292 });
});

test('over a tray at the bottom it stands above the icon and grows upward', () => {
  const panel = placePanel(workArea, { x: 1000, y: 900, width: 30, height: 24 }, 200);
  expect(panel.y).toBe(692);
  expect(resizePanel(workArea, panel, 300).y).toBe(592);
  expect(resizePanel(workArea, panel, 100).y).toBe(792);
});

test('where the tray tells no position it takes the top right corner', () => {
  expect(placePanel(workArea, null, 200)).toMatchObject({ x: 1052, y: 33 });
});

test('it is always wholly on the display, however tall its page and wherever the icon', () => {
  const place = fc.integer({ min: -3000, max: 3000 });
  fc.assert(
    fc.property(place, place, fc.integer({ min: 1, max: 5000 }), (x, y, height) => {
      expect(shareWithin(placePanel(workArea, { x, y, width: 24, height: 24 }, height), workArea)).toBe(1);
    }),
    { seed: 1 },
  );
});

test('it moves off a target that it hides, and stays put for one that it does not, or that fills the screen', () => {
  const panel = placePanel(workArea, null, 300);
  const button = { x: 1300, y: 80, width: 60, height: 24 };
  expect(intersection(standAside(workArea, panel, button), button)).toBeNull();
  expect(standAside(workArea, panel, { ...button, x: 100 })).toBe(panel);
  expect(standAside(workArea, panel, workArea)).toBe(panel);
});

test('the outline leaves its middle open', () => {
  const middle = { x: 3, y: 3, width: 94, height: 34 };
  expect(frameBars({ width: 100, height: 40 }, 3).map((bar) => intersection(bar, middle))).toEqual([
    null,
    null,
    null,
    null,
  ]);
});
