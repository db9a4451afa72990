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
