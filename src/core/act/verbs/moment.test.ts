import { expect, it } from 'vitest';
import { formatIn, isoMoment, mentions, written } from './moment.ts';

it.each(['', '2026-02-30', '2026-13-01', '24:00', '9 March'])('does not take %j for a date or time', (text) => {
  expect(isoMoment(text)).toBeNull();
});

it.each([
  ['TT.MM.JJJJ', '09.03.2026'],
  ['jj/mm/aaaa', '09/03/2026'],
  ['m/d/yy', '3/9/26'],
  ['e.g. 31/12/2025', '09/03/2026'],
  ['2025-01-02', '2026-03-09'],
])('writes a date as the hint %j asks', (hint, text) => {
  expect(written(isoMoment('2026-03-09'), formatIn([hint]), false)).toBe(text);
});

it('writes midnight on a twelve-hour clock', () => {
  expect(written(isoMoment('00:05'), '', true)).toBe('12:05 AM');
});

it('finds a date in any spelling, and needs all three of its parts', () => {
  const date = { year: 2026, month: 3, day: 3 };
  expect(['Mar 3, 2026', '3/3/26', '3/4/26'].map((text) => mentions(text, date))).toEqual([true, true, false]);
});
