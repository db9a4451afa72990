import { expect, test } from 'vitest';
import { windowNamedBy } from '../../../perceive/target/naming.ts';
import { openingOf } from './opening.ts';

const OPEN = [
  { app: 'Chromium', appId: 'chromium' },
  { app: 'Mousepad', appId: 'mousepad' },
];

test.each([
  ['type "hi" and save it in Mousepad', 'Mousepad'],
  ['in Mousepad, select everything', 'Mousepad'],
  ['copy the total from Chromium into Mousepad', 'Chromium'],
  ['copy the tracking number into Mousepad', undefined],
  ['take the total and paste it in Mousepad', undefined],
  ['Tick milk. After that switch to Mousepad and save', undefined],
])('“%s” starts in %s', (goal, app) => {
  expect(windowNamedBy(openingOf(goal), OPEN)?.app).toBe(app);
});
