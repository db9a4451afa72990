import { expect, test } from 'vitest';
import { doesTheSame, resolveMoves, Way } from './labels.ts';
import { BASKET, byId } from './screen.fixture.ts';

const ids = (written) => resolveMoves(written, BASKET).map((move) => move.item?.id);
const move = (verb, id, value = null) => ({ verb, item: byId(id), value });

test.each([
  ['press Remove', ['pen', 'lamp']],
  ['press remove @ lamp', ['lamp']],
  ['press Remove ^-1', ['lamp']],
  ['press * #checkbox', ['wrap']],
  ['press ~wrap | press Apply', ['wrap', 'apply']],
  ['type Code = a @ b = c', ['code']],
  ['press Remove @ Kettle', []],
])('%s names the right items', (written, expected) => {
  expect(ids(written)).toEqual(expected);
});

test('a move with no verb, or without the item it needs, is an error', () => {
  expect(() => ids('click Remove')).toThrow('is not a move');
  expect(() => ids('press')).toThrow('names no item');
});

test('pressing a toggle is setting it, but only to the state it lacks', () => {
  expect(doesTheSame(move('set', 'wrap', 'on'), move('press', 'wrap'))).toBe(true);
  expect(doesTheSame(move('set', 'wrap', 'on'), move('set', 'wrap', 'off'))).toBe(false);
});

test('typing is right only with the whole value', () => {
  expect(doesTheSame(move('type', 'code', 'SPRING25'), move('type', 'code', 'SPRING25'))).toBe(true);
  expect(doesTheSame(move('type', 'code', 'SPRING25'), move('type', 'code', 'code SPRING25'))).toBe(false);
});

test('fields may be filled in any order, and the button comes after them', () => {
  const way = new Way(['type Code = X', 'set Gift wrap = on', 'press Apply']);
  const right = () => way.rightMoves(BASKET).map((one) => one.item?.id);
  expect(right()).toEqual(['code', 'wrap']);
  way.take(move('press', 'wrap'), BASKET);
  way.take(move('type', 'code', 'X'), BASKET);
  expect(right()).toEqual(['apply']);
});
