import { expect, it } from 'vitest';
import { itemOf } from '../screen.fixture.ts';
import { joined } from './joining.ts';

it.each([
  ['textfield:Note=Use the side door', 'append', 'and bring ID', ' and bring ID'],
  ['textarea:=It is done.', 'append', 'Thanks', ' Thanks'],
  ['textarea:=red, green, blue', 'append', 'skies', ' skies'],
  ['textfield:Greeting=Hello, world', 'append', 'again', ' again'],
  ['textfield:Tags=billing, refund, vip', 'append', 'urgent', ', urgent'],
  ['textfield:Tags=billing', 'append', 'urgent', ', urgent'],
  ['textfield:Tags=billing,', 'append', 'urgent', ' urgent'],
  ['textfield:Colours=red;green', 'prepend', 'blue', 'blue;'],
  ['textfield:Tags=billing, vip', 'append', ', urgent', ', urgent'],
  ['textfield:Tags=billing, vip', 'prepend', 'urgent, ', 'urgent, '],
  ['textfield:Title=Report', 'prepend', 'Draft:', 'Draft: '],
  ['textarea:=One', 'append', '\nTwo', '\nTwo'],
  ['textarea:=One\n', 'append', 'Two', 'Two'],
  ['textfield:File=report', 'append', '.txt', '.txt'],
  ['textfield:Phone=555-12', 'append', '34', '34'],
  ['textfield:Site=https://example.org/a', 'append', 'b', 'b'],
  ['textarea:=你好', 'append', '世界', '世界'],
  ['textfield:Tags=', 'append', 'urgent', 'urgent'],
  ['textarea:=door', 'caret', 'way', 'way'],
] as const)('to %j, %s of %j types %j', (field, mode, text, typed) => {
  const item = itemOf(field);
  expect(joined(item.value, text, mode, item)).toBe(typed);
});
