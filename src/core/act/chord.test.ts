import { describe, expect, it } from 'vitest';
import { parseChord, writes } from './chord.ts';

describe('parseChord', () => {
  it.each([
    ['Return', 'Enter', []],
    ['page down', 'PageDown', []],
    ['f12', 'F12', []],
    ['Control+S', 's', ['control']],
    ['shift-ctrl-z', 'z', ['control', 'shift']],
    ['<Primary>q', 'q', ['control']],
    ['ctrl++', '+', ['control']],
    ['É', 'É', []],
  ])('reads %j', (text, key, modifiers) => {
    expect(parseChord(text, 'linux')).toEqual({ key, modifiers });
  });

  it('takes Command for the shortcut key of the system it is on', () => {
    expect(parseChord('⌘S', 'darwin').modifiers).toEqual(['meta']);
    expect(parseChord('⌘S', 'linux').modifiers).toEqual(['control']);
  });

  it.each(['', 'ctrl+', 'hello', 'F21', 'ctrl+a+b', '\x1b'])('refuses %j', (text) => {
    expect(() => parseChord(text, 'linux')).toThrow('give one key');
  });
});

it('tells the keys that put text into a field from those that do not', () => {
  const chords = ['a', 'Shift+a', 'space', 'alt+e', 'ctrl+alt+q', 'ctrl+v', 'Shift+Insert', 'ctrl+a', 'Tab', 'Enter'];
  expect(chords.filter((chord) => !writes(parseChord(chord, 'linux')))).toEqual(['ctrl+a', 'Tab', 'Enter']);
});
