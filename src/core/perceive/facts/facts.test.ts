import { describe, expect, test } from 'vitest';
import { newItem } from '../items/draft.ts';
import { NOWHERE } from '../layout.ts';
import { amountIn } from './amounts.ts';
import { dateIn } from './dates.ts';
import { FactFinder } from './index.ts';

/** Monday, 10 March 2031. */
const NOW = new Date(2031, 2, 10, 12).getTime();

function factsOf(texts: string[], locale = 'en-US') {
  const items = texts.map((label) => newItem('text', label, NOWHERE, 'ax'));
  new FactFinder(locale).attach(items, NOW);
  return items.map(({ facts }) => facts);
}

describe('dates', () => {
  test.each([
    '2031-03-19',
    '2031/03/19',
    '19 March 2031',
    'March 19, 2031',
    'Mar 19',
    'Wed, 19 Mar',
    'Due 19th of March',
    '19-Mar-2031',
    '19.03.2031',
    '19/03/2031',
    '3/19/31',
    '19. März 2031',
    '19 mars 2031',
    '19 de marzo de 2031',
    '2031年3月19日',
    '2031년 3월 19일',
    'in 9 days',
  ])('%s is in 9 days', (written) => {
    expect(factsOf([written])[0]?.date).toEqual({ iso: '2031-03-19', days: 9, relative: 'in 9 days' });
  });

  test.each([
    ['Today', 'today'],
    ['Tomorrow at 9:30', 'tomorrow'],
    ['yesterday', 'yesterday (past)'],
    ['2 weeks ago', '14 days ago (past)'],
    ['3 hours ago', 'today'],
    ['3d ago', '3 days ago (past)'],
    ['1 Mar 2031', '9 days ago (past)'],
  ])('%s is %s', (written, relative) => {
    expect(dateIn(written, NOW)?.relative).toBe(relative);
  });

  test('a time of day is kept', () => {
    expect(dateIn('19 Mar 2031, 6:45 pm', NOW)?.iso).toBe('2031-03-19T18:45');
  });

  test.each([
    'Version 1.2.10',
    '192.168.1.20',
    'December 2031',
    'You may retry',
    'Order 12',
    '31/02/2031',
    'Decimal 12',
    '3 markers',
    '2 Marketing plans',
  ])('%s is no date', (written) => expect(dateIn(written, NOW)).toBeUndefined());

  test("03/04 follows the screen's other dates, and else the locale", () => {
    expect(factsOf(['03/04/2031', '25/04/2031'])[0].date.iso).toBe('2031-04-03');
    expect(factsOf(['03/04/2031', '04/25/2031'], 'en-GB')[0].date.iso).toBe('2031-03-04');
    expect(factsOf(['03/04/2031'])[0].date.iso).toBe('2031-03-04');
    expect(factsOf(['03/04/2031'], 'en-GB')[0].date.iso).toBe('2031-04-03');
  });
});

describe('amounts', () => {
  test.each([
    ['$1,249.50', 1249.5, 'USD'],
    ['€1.249,50', 1249.5, 'EUR'],
    ['1 249,50 €', 1249.5, 'EUR'],
    ["CHF 1'249.50", 1249.5, 'CHF'],
    ['₹1,24,950', 124_950, 'INR'],
    ['From £9 a month', 9, 'GBP'],
    ['-$5.00', -5, 'USD'],
    ['($5.00)', -5, 'USD'],
    ['Lamp ($5.00)', 5, 'USD'],
    ['$1.2M', 1_200_000, 'USD'],
    ['0,125', 0.125, null],
    ['Total: 12', 12, null],
    ['4.5 stars', 4.5, null],
    ['1.5 MB', 1_500_000, null],
  ])('%s is %d %s', (written, value, currency) => {
    expect(amountIn(written)).toEqual({ value, currency });
  });

  test.each(['1.2.10', '192.168.1.20', 'Room 12 is free', '12:30', ''])('%j is no amount', (written) => {
    expect(amountIn(written)).toBeUndefined();
  });

  test("1.250 follows the screen's decimal mark", () => {
    expect(factsOf(['1.250 kg', '39,90 €'])[0].amount.value).toBe(1250);
    expect(factsOf(['1.250 kg', '$39.90'])[0].amount.value).toBe(1.25);
  });
});
