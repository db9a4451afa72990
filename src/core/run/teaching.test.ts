import { expect, test } from 'vitest';
import { windowOf } from '../perceive/app.fixture.ts';
import { progressOf } from '../ports.ts';
import { Teaching } from './teaching.ts';

/** The inputs that are kept of a click which closes the window in front. */
async function clickThatCloses(front: string, behind?: string) {
  let windows = [front, ...(behind ? [behind] : [])].map((app, at) => windowOf({ id: at + 1, app, focused: at === 0 }));
  let hear = (_event) => {};
  const teaching = new Teaching(
    {
      desktop: {
        call: async () => ({ windows, now: 0 }),
        subscribe(listener) {
          hear = listener;
          return () => {};
        },
      },
      clock: { now: () => 0 },
      perceiver: { attach: async () => null },
      screen: { observe: async () => ({ items: [], target: windows[0] }) },
      isWatched: ({ app }) => app !== 'Ignored',
      hotkeys: [],
    },
    progressOf(),
  );
  await teaching.start();
  windows = windows.slice(1);
  hear({ event: 'button', button: 'left', down: true, at: { x: 50, y: 50 }, modifiers: [], time: 1 });
  await teaching.stop();
  return teaching.inputs.map(({ window }) => window);
}

test('a click belongs to the window that it closed, whatever is behind', async () => {
  expect(await clickThatCloses('Form', 'Ignored')).toEqual([1]);
  expect(await clickThatCloses('Form')).toEqual([1]);
  expect(await clickThatCloses('Ignored', 'Form')).toEqual([]);
});
