import { expect, test } from 'vitest';
import { keyLabel } from '../core/plan/for-people.ts';
import { acceleratorOf } from './keyboard.ts';

test.each([
  [{ code: 'KeyK', ctrlKey: true, altKey: true }, 'linux', 'Control+Alt+K'],
  [{ code: 'Space', metaKey: true, shiftKey: true }, 'darwin', 'Shift+Command+Space'],
  [{ code: 'Period', metaKey: true }, 'linux', 'Super+.'],
  [{ code: 'F9' }, 'linux', 'F9'],
  [{ code: 'KeyF', shiftKey: true }, 'linux', null],
  [{ code: 'AltLeft', altKey: true }, 'linux', null],
])('the press %j on %s spells %s', (press, platform, accelerator) => {
  expect(acceleratorOf(press, platform)).toBe(accelerator);
});

test('keys are written as each system writes them', () => {
  expect(keyLabel('Alt+Shift+Space', 'darwin')).toBe('⌥⇧Space');
  expect(keyLabel('Mod+Enter', 'linux')).toBe('Ctrl+Enter');
});
