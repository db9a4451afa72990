import { expect, test } from 'vitest';
import { buildKeymap, keysymOfCharacter } from './keymap.ts';

const [SHIFT, ALT_GR] = [50, 92];
const type = {
  mask: 0x81,
  levels: new Map([
    [1, 1],
    [0x80, 2],
    [0x81, 3],
  ]),
};
const plain = { mask: 0, levels: new Map() };
const code = (character: string) => character.codePointAt(0);
const keys = [
  { code: 8, groups: [] },
  {
    code: 26,
    groups: [
      { type, keysyms: [code('e'), code('E'), 0x20ac, code('¢')] },
      { type, keysyms: [0x6d5, 0x6f5, 0, 0] },
    ],
  },
  { code: SHIFT, groups: [{ type: plain, keysyms: [0xffe1] }] },
  { code: ALT_GR, groups: [{ type: plain, keysyms: [0xfe03] }] },
];
const modifiers = [[SHIFT], [], [], [], [], [], [], [ALT_GR]];
const held = (group: number, character: string) =>
  buildKeymap(keys, modifiers, { group, lockedMods: 0 }).strokes.get(keysymOfCharacter(character))?.with;

test('each level of a key is reached by its own modifiers', () => {
  expect([...'eE€¢'].map((character) => held(0, character))).toEqual([[], [SHIFT], [ALT_GR], [ALT_GR, SHIFT]]);
});

test('only the layout in use counts, and its old keysyms are known by their characters', () => {
  expect([held(1, 'У'), held(1, 'e'), held(0, 'У')]).toEqual([[SHIFT], undefined, undefined]);
});

test('a key that gives nothing is spare', () => {
  expect(buildKeymap(keys, modifiers, { group: 0, lockedMods: 0 }).spare).toEqual([8]);
});
