import { expect, test } from 'vitest';
import { matchWindow } from './roots.ts';
import { toScreen } from './space.ts';

const rect = (x, y, width, height) => ({ x, y, width, height });
const bounds = rect(100, 80, 800, 600);
const window = {
  title: 'Notes',
  bounds,
  visible: bounds,
  outline: rect(98, 60, 804, 624),
  focused: true,
  unmanaged: false,
} as never;
const top = (path, name, extents, more = {}) => ({ path, name, extents, showing: true, active: false, ...more });

test('of two windows with one title, the one in the same place is taken', () => {
  expect(matchWindow(window, [top('a', 'Notes', rect(0, 300, 800, 600)), top('b', 'Notes', bounds)]).path).toBe('b');
});

test('of two in the same place, the title decides, and then the focus', () => {
  expect(matchWindow(window, [top('a', 'Other', bounds), top('b', 'Notes', bounds)]).path).toBe('b');
  expect(matchWindow(window, [top('a', 'Notes', bounds), top('b', 'Notes', bounds, { active: true })]).path).toBe('b');
});

test('a window that shares neither title nor place is not taken', () => {
  expect(matchWindow(window, [top('a', 'Other', rect(5, 5, 300, 200))])).toBeNull();
});

test.each([
  ['logical units at scale 2', rect(49, 30, 402, 312), [60, 50, 10, 10], rect(120, 100, 20, 20)],
  ['coordinates from its own corner', rect(0, 0, 800, 600), [20, 20, 10, 10], rect(120, 100, 10, 10)],
  ['scale 2 while its place is out of date', rect(300, 200, 400, 300), [60, 50, 10, 10], rect(120, 100, 20, 20)],
])('an app that reports %s is read in screen pixels', (_, extents, inside, expected) => {
  expect(toScreen(inside as never, matchWindow(window, [top('a', 'Notes', extents)]).space)).toEqual(expected);
});
