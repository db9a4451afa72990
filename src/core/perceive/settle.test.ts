import { expect, test } from 'vitest';
import { progressOf } from '../ports.ts';
import { Activity } from './activity.ts';
import { rect, TestClock } from './app.fixture.ts';
import { SETTLE_DEADLINE_MS, settle } from './settle.ts';

const [PANEL, CLOCK, CARET, SPINNER] = [
  rect(0, 0, 400, 300),
  rect(800, 0, 60, 16),
  rect(50, 50, 1, 18),
  rect(0, 400, 24, 24),
];

/** A window on a pretended clock. Times are from the start of the move. */
function window({ lag = false, canvases = [] } = {}) {
  const [clock, activity] = [new TestClock(), new Activity()];
  const it = {
    clock,
    loadingUntil: 0,
    paints: (at: number, place = PANEL) => clock.after(at, () => activity.pixels([place], clock.now())),
    tells: (at: number, handle = 'node', change?) => clock.after(at, () => activity.node(handle, clock.now(), change)),
    closes: (at: number) => clock.after(at, () => activity.windows(clock.now())),
    keepsPainting(every: number, place) {
      for (let at = every; at < 20_000; at += every) it.paints(at, place);
    },
    async settles(signal?: AbortSignal, options?) {
      const began = clock.now();
      const look = async () => ({ loading: clock.now() - began < it.loadingUntil });
      activity.begin(canvases);
      const expects = { tree: true, pixels: true, lag };
      const { quiet } = await settle({ clock, activity, began, expects, look }, progressOf(signal), options);
      return { quiet, after: clock.now() - began };
    },
  };
  return it;
}

function quick(options?) {
  const it = window(options);
  it.tells(5);
  it.paints(10);
  return it;
}

test('a quick app is waited for two frames past its last change', async () => {
  expect(await quick().settles()).toEqual({ quiet: true, after: 42 });
});

test.each([
  ['is not waited for once the value has been read back', { lag: false }, true, 37],
  ['is waited for after any other move', { lag: false }, false, 232],
  ['is waited for in a page, whose tree can lag', { lag: true }, true, 232],
])('a fade %s', async (_case, kind, isReadBack, after) => {
  const it = quick(kind);
  for (let at = 20; at <= 200; at += 20) {
    it.paints(at);
    it.tells(at, `field ${at}`, 'bounds');
  }
  expect(await it.settles(undefined, { isReadBack })).toEqual({ quiet: true, after });
});

test('a window that has closed is not expected to draw', async () => {
  const it = window();
  it.closes(10);
  expect(await it.settles()).toEqual({ quiet: true, after: 42 });
});

test('a move that shows nothing is given a while to begin', async () => {
  expect(await window().settles()).toEqual({ quiet: true, after: 400 });
});

test('an app that was slow to begin is given as long between its changes', async () => {
  const it = window();
  it.tells(150);
  for (const at of [150, 280]) it.paints(at);
  expect((await it.settles()).after).toBe(430);
});

test.each([
  ['pixels wait for a tree', 160, 10],
  ['a tree waits for pixels', 10, 160],
])('%s that comes later', async (_, told, painted) => {
  const it = window();
  it.tells(told);
  it.paints(painted);
  expect((await it.settles()).after).toBe(192);
});

test("a page that is repainted after its tree spoke is waited for until the tree's next batch", async () => {
  const it = quick({ lag: true });
  it.paints(35);
  it.tells(155);
  expect((await it.settles()).after).toBe(187);
});

test('a change on a canvas does not wait for the tree', async () => {
  const it = window({ canvases: [PANEL] });
  it.paints(10);
  expect((await it.settles()).after).toBe(42);
});

test('a caret is not a change', async () => {
  const it = quick();
  it.keepsPainting(20, CARET);
  expect(await it.settles()).toEqual({ quiet: true, after: 42 });
});

test('a spinner that the move started is soon disregarded', async () => {
  const it = quick();
  it.keepsPainting(16, SPINNER);
  expect(await it.settles()).toEqual({ quiet: true, after: 128 });
});

test('a clock that was ticking before is not taken for the answer to a move', async () => {
  const it = window();
  it.keepsPainting(1000, CLOCK);
  await it.clock.sleep(2990);
  it.tells(250);
  it.paints(250);
  expect((await it.settles()).after).toBe(500);
});

test('the same key pressed again and again is a change each time', async () => {
  const it = window();
  for (let press = 0; press < 10; press++) {
    it.tells(5);
    it.paints(10, CLOCK);
    expect((await it.settles()).after).toBe(42);
  }
});

test('a video is waited for until the deadline', async () => {
  const it = quick();
  it.keepsPainting(16, PANEL);
  expect(await it.settles()).toEqual({ quiet: false, after: SETTLE_DEADLINE_MS });
});

test('a loading page is waited for past the deadline, but not without end', async () => {
  const [slow, endless] = [quick(), quick()];
  [slow.loadingUntil, endless.loadingUntil] = [6000, Infinity];
  expect(await slow.settles()).toEqual({ quiet: true, after: 6042 });
  expect(await endless.settles()).toEqual({ quiet: false, after: 10_042 });
});

test('Stop ends the wait', async () => {
  const [it, stop] = [window(), new AbortController()];
  it.clock.after(50, () => stop.abort(new Error('Stopped.')));
  await expect(it.settles(stop.signal)).rejects.toThrow('Stopped.');
});
