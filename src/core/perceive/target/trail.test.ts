import { expect, test } from 'vitest';
import { windowOf } from '../app.fixture.ts';
import { Trail } from './trail.ts';

const target = windowOf({ focused: true });
const other = windowOf({ id: 2, pid: 200, app: 'Mail' });
const dialog = windowOf({ id: 3, kind: 'dialog', owner: 1, modal: true });
const stranger = windowOf({ id: 4, pid: 300, app: 'Updater' });

function following() {
  const trail = new Trail(target, [target, other]);
  const move = (at: number) => {
    trail.noteMove(at);
    trail.noteSettled(at + 100);
  };
  return { move, next: (now: number, ...windows) => trail.follow(windows, windows, now)?.id ?? null };
}

test('the target follows its dialog, and goes back when that closes', () => {
  const { next } = following();
  expect([next(0, dialog, target, other), next(10, other, target)]).toEqual([3, 1]);
});

test("another app's window is followed only when a move opened it", () => {
  expect(following().next(0, stranger, target, other)).toBe(1);
  const { move, next } = following();
  move(0);
  expect(next(200, stranger, target, other)).toBe(4);
});

test("a closed window gives way to its app's other window", () => {
  const second = windowOf({ id: 5 });
  const trail = new Trail(target, [target, other, second]);
  expect(trail.follow([other, second], [other, second], 0)).toBe(second);
});

test('a window that a move closed leaves no target, though another app takes the focus', () => {
  const { move, next } = following();
  move(0);
  expect(next(200, { ...other, focused: true })).toBeNull();
  move(300);
  expect(next(500, { ...other, focused: true })).toBeNull();
});

test('a window that goes with no move to close it is a fault, at every look', () => {
  const { move, next } = following();
  move(0);
  for (const now of [10_000, 10_010]) expect(() => next(now, other)).toThrow(/^Ledger closed or crashed/);
});

test("a crash is not hidden by another app's window that opens meanwhile", () => {
  const { move, next } = following();
  move(0);
  expect(() => next(10_000, stranger, other)).toThrow(/^Ledger closed or crashed/);
});
