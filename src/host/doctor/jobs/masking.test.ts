import { homedir } from 'node:os';
import { expect, it } from 'vitest';
import { Masking } from './masking.ts';

it.each([
  ["the button 'Show summary' lies under 'Payslip 2025'", "the button 'Show summary' lies under '•••• ••••'"],
  ["the run's tab reads 'Bob's taxes' instead", "the run's tab reads '••••'•••• ••••' ••••"],
  ["it reads 'James' will', unlike before", "it reads '••••' ••••', unlike before"],
  ["it reads 'Cut off befo", "it reads '•••• •••• ••••"],
  [`${homedir()}/Library could not be written`, '~/Library could not be written'],
  ['sent to https://ada:hunter2@shop.example', 'sent to https://ada:••••@shop.example'],
])('masks %s', (sentence, masked) => expect(new Masking().sentence(sentence)).toBe(masked));

it('masks words that were on the screen outside quotation marks too, unless a job has them', () => {
  const masking = new Masking();
  masking.saw(['Payslip', 'Show summary']);
  expect(masking.sentence('Show summary lies under payslip')).toBe('Show summary lies under ••••');
});
