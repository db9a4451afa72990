import { expect, test } from 'vitest';
import { combinationOf } from './accelerator.ts';

test.each([
  ['Alt+Shift+Space', 0x20, 9],
  ['Control+Alt+K', 0x6b, 12],
  ['cmdorctrl + left', 0xff51, 4],
  ['Super+Enter', 0xff0d, 64],
  ['Control+`', 0x60, 4],
  ['F12', 0xffc9, 0],
])('%s is a keysym and a mask', (accelerator, keysym, modifiers) => {
  expect(combinationOf(accelerator)).toEqual({ keysym, modifiers });
});

test.each(['', 'Alt+Shift', 'Alt+A+B', 'Alt+Constructor', 'MediaPlayPause', 'Control+num1', 'Control+!', 'AltGr+K'])(
  "'%s' is left to Electron",
  (accelerator) => expect(combinationOf(accelerator)).toBeNull(),
);
