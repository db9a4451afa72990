import { expect, test } from 'vitest';
import { Control } from './control.ts';
import { watchUser } from './user-watch.ts';

/** A watched run whose helper lists the windows only when it is told to. */
async function watched() {
  const events: string[] = [];
  const listings: (() => void)[] = [];
  let report = (_event: unknown) => {};
  const desktop = {
    platform: 'linux',
    subscribe(listener) {
      report = listener;
      return () => {};
    },
    call: (method) =>
      method === 'windows'
        ? new Promise((resolve) => listings.push(() => resolve({ windows: [{ focused: true }] })))
        : Promise.resolve({}),
  };
  const control = new Control(({ type }) => {
    events.push(type);
    if (type === 'resumed') watch.answered();
  });
  const watch = await watchUser({ desktop, clock: { now: () => 0 }, control, isOurs: () => false, attended: true });
  return {
    control,
    events,
    pressKey: () => report({ event: 'input', kind: 'key', at: { x: 9, y: 9 } }),
    async listWindows() {
      listings.shift()?.();
      await new Promise(setImmediate);
    },
  };
}

test('a key in another window pauses the run', async () => {
  const { events, pressKey, listWindows } = await watched();
  pressKey();
  await listWindows();
  expect(events).toEqual(['paused']);
});

test('a key from before the run was resumed does not pause it again', async () => {
  const { control, events, pressKey, listWindows } = await watched();
  pressKey();
  pressKey();
  await listWindows();
  control.send({ type: 'resume' });
  await listWindows();
  expect(events).toEqual(['paused', 'resumed']);
});
