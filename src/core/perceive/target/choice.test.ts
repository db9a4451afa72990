import { expect, test } from 'vitest';
import { Settings } from '../../settings.ts';
import { rect, windowOf } from '../app.fixture.ts';
import { chooseTarget } from './choice.ts';

const settings = Settings.parse({});
const own = { pids: [7], callerPids: [8] };
const app = (id: number, name: string, changes = {}) =>
  windowOf({ id, pid: 100 + id, app: name, appId: name.toLowerCase(), ...changes });
const OPEN = [
  app(1, 'Mousepad'),
  app(2, 'Chromium'),
  app(3, 'galculator'),
  app(4, 'LibreOffice Calc'),
  app(5, 'Notes'),
];
const chosen = (query, windows = OPEN) => chooseTarget(query, windows, own, settings)?.app;

test.each([
  ["Farthing's panel", { pid: 7 }],
  ['the calling terminal', { pid: 8 }],
  ['a tooltip', { kind: 'tooltip' }],
  ['a menu', { kind: 'popup' }],
  ['a dock', { kind: 'system' }],
  ['an untitled strip', { title: '', bounds: rect(0, 0, 900, 40) }],
  ['a window with no owner', { pid: 0 }],
  ['a minimised window', { minimized: true }],
])('%s in front is passed over', (_, changes) => {
  expect(chosen({}, [app(9, 'Front', changes), ...OPEN])).toBe('Mousepad');
});

test.each([
  ['In Chromium, press Save', 'Chromium'],
  ['work out 2 + 2 in the calculator', 'galculator'],
  ['put 5 in B2 in Calc', 'LibreOffice Calc'],
  ['add milk in Notes', 'Notes'],
  ['type milk in the notes field', 'Mousepad'],
  ['type "open Chromium" and save', 'Mousepad'],
  ['write to me@chromium.org', 'Mousepad'],
  ['search for Chromium', 'Mousepad'],
])("the goal '%s' is for %s", (goal, expected) => {
  expect(chosen({ goal })).toBe(expected);
});

test('a named app comes before the goal, and the goal before the window that was in front', () => {
  const query = { window: 5, goal: 'in Chromium, press Save' };
  expect([chosen({ ...query, app: 'calc' }), chosen(query), chosen({ window: 5 })]).toEqual([
    'LibreOffice Calc',
    'Chromium',
    'Notes',
  ]);
});

test('an unknown app is refused with those that are open', () => {
  expect(() => chosen({ app: 'Gimp' })).toThrow(/'Gimp'.*choose from Mousepad, Chromium/);
});

test('a password vault in front is refused, and the window behind it is not taken instead', () => {
  expect(() => chosen({}, [app(9, 'KeePassXC'), ...OPEN])).toThrow(/KeePassXC is an ignored app/);
});

test('with no window there is no target', () => {
  expect(chooseTarget({}, [], own, settings)).toBeNull();
});

test('a plan starts in the app that the goal names, unless it goes there itself', () => {
  const goal = 'copy it into Chromium';
  expect([chosen({ goal, opens: ['Chromium'] }), chosen({ goal, opens: ['Notes'] })]).toEqual(['Mousepad', 'Chromium']);
});
