import { expect, test } from 'vitest';
import { asIcon, cleanText, rawAttributes, rawStates, roleName, shortcutOf } from './vocabulary.ts';

test('roles have the names that AT-SPI gives their numbers', () => {
  expect([40, 43, 95, 116, 999].map(roleName)).toEqual([
    'password text',
    'push button',
    'document web',
    'static',
    'unknown',
  ]);
});

test('states are read from both words, and a control that is not enabled is disabled', () => {
  expect(rawStates([(1 << 25) | (1 << 24), 1], false)).toEqual(['showing', 'mixed']);
  expect(rawStates([0, 0], true)).toEqual(['disabled', 'secure']);
});

test('the marks of embedded elements leave one space, and other text is untouched', () => {
  expect(cleanText('\uFFFCRead \uFFFC\uFFFC first')).toBe('Read first');
  expect(cleanText('  a  b\n')).toBe('  a  b\n');
});

test('attributes take the names of the protocol', () => {
  expect(
    rawAttributes([
      ['xml-roles', 'search'],
      ['display', 'block'],
      ['id', ''],
    ]),
  ).toEqual({ 'aria-role': 'search' });
});

test('a shortcut is the accelerator, never a mnemonic', () => {
  expect(['s;<Alt>f:s;<Primary><Shift>s', 's;<Alt>f:s;', '<Alt>o', 'Ctrl+O'].map(shortcutOf)).toEqual([
    'Ctrl+Shift+s',
    '',
    '',
    'Ctrl+O',
  ]);
  expect(['Alt+F', 'Down', 'Alt+Right', 'F1'].map(shortcutOf)).toEqual(['', '', 'Alt+Right', 'F1']);
});

test("a field's autocomplete tokens and form name are passed on for the guard", () => {
  const pairs: [string, string][] = [
    ['autocomplete', 'billing cc-number'],
    ['id', 'r4'],
    ['html-input-name', 'cvv'],
  ];
  expect(rawAttributes(pairs)).toEqual({ autocomplete: 'billing cc-number', id: 'cvv r4' });
});

test('an icon that takes the focus can be selected, and a mere picture stays as it is', () => {
  expect(asIcon(['focusable', 'disabled'])).toEqual(['focusable', 'selectable']);
  expect(asIcon(['disabled'])).toEqual(['disabled']);
});
