import { expect, test } from 'vitest';
import * as calls from './calls.ts';
import { showingIn } from './showing.ts';
import { PIXELS } from './space.ts';
import { STATE } from './vocabulary.ts';

const ROWS = 20_000;
const ROW_HEIGHT = 20;
const VIEW = { x: 0, y: 0, width: 1000, height: 600 };

/** A page that holds one narrow table, and notes where it is searched. */
function pageWith(x: number, top: number) {
  const searched: string[] = [];
  const extents = (path: string) => {
    if (path === 'page') return Object.values(VIEW);
    return path === 'table' ? [x, top, 150, ROWS * ROW_HEIGHT] : [x, top + Number(path) * ROW_HEIGHT, 150, ROW_HEIGHT];
  };
  const shows = ([, y, , height]: number[]) => y + height > 0 && y < VIEW.height;
  const answers = new Map([
    [calls.GetExtents, extents],
    [calls.GetAll, (path) => [['ChildCount', { page: 1, table: ROWS }[path] ?? 0]]],
    [calls.GetChildren, () => ['table']],
    [calls.GetChildAtIndex, (_, index) => String(index)],
    [calls.GetState, (path) => [shows(extents(path)) ? 1 << STATE.showing : 0, 0]],
    [calls.GetMatches, (path) => searched.push(path) && []],
  ]);
  const app = {
    call: async (path, method, argument) => answers.get(method)(path, argument),
    own: (path) => path ?? null,
    ownAll: (paths) => paths,
    placeOf: () => ({ parent: null }),
    kind: async (path) => ({ role: { page: 'document web', table: 'table' }[path] }),
  };
  return { app, searched };
}

test.each([
  ['at the left, from its start', 8, 0, 0, 30],
  ['at the right, scrolled far', 840, -12_345 * ROW_HEIGHT, 12_345, 30],
  ['below the middle', 400, 400, 0, 10],
  ['ending above the middle', 400, 200 - ROWS * ROW_HEIGHT, ROWS - 10, 10],
])('of a long table %s, only the rows in view are searched', async (_, x, top, first, count) => {
  const { app, searched } = pageWith(x, top);
  const showing = await showingIn(app, { path: 'page', node: { bounds: VIEW }, place: { space: PIXELS } }, 5000);
  const inView = Array.from({ length: count }, (_, n) => String(first + n));
  expect(showing).toEqual(['table', ...inView]);
  expect(new Set(searched)).toEqual(new Set(['0', ...inView, String(ROWS - 1)]));
});
