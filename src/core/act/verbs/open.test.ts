import { expect, it } from 'vitest';
import { addressIn } from './open.ts';

it.each([
  ['example.com/a?b', 'https://example.com/a?b'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['Text Editor', null],
])('reads %j as the address %j', (text, address) => {
  expect(addressIn(text)).toBe(address);
});

it.each(['javascript:alert(1)', 'file:///notes.txt', 'data:text/html,hi'])('refuses %j', (text) => {
  expect(() => addressIn(text)).toThrow('Only http and https');
});

it("a browser's own page is an address only if it just shows things", () => {
  expect(['chrome://settings/privacy', 'about:preferences'].map(addressIn)).toEqual([
    'chrome://settings/privacy',
    'about:preferences',
  ]);
  expect(() => addressIn('chrome://quit')).toThrow('Only http and https');
});
