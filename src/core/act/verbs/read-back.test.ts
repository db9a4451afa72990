import { expect, it } from 'vitest';
import { readsAs, seemsToHold } from './read-back.ts';

it.each([
  ['$1,200.00', '1200', true],
  ['(555) 123-4567', '5551234567', true],
  ['It’s', "it's", true],
  ['15', '1.5', false],
  ['1.5', '15', false],
  ['5', '-5', false],
  ['Ada Love', 'Ada Lovelace', false],
])('judges %j against the typed %j as %s', (shown, typed, same) => {
  expect(readsAs(shown, typed)).toBe(same);
});

it("allows for OCR's usual slips, but not for another word", () => {
  expect(seemsToHold('City L1sb0n|', 'Lisbon')).toBe(true);
  expect(seemsToHold('City London', 'Lisbon')).toBe(false);
});
