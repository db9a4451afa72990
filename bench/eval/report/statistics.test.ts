import { expect, test } from 'vitest';
import { calibrationError, calibrationInterval, wilson } from './statistics.ts';

const decisions = (confidence, right, wrong) =>
  Array.from({ length: right + wrong }, (_, at) => ({ confidence, right: at < right, offered: true }));

test('8 of 10 has the Wilson interval 49.0% to 94.3%', () => {
  const { low, high } = wilson(8, 10);
  expect(low).toBeCloseTo(0.49, 3);
  expect(high).toBeCloseTo(0.943, 3);
});

test('no failures in 20 trials still leaves room for doubt', () => {
  expect(wilson(20, 20).low).toBeCloseTo(0.839, 3);
});

test('too much confidence in one bin does not cancel too little in another', () => {
  expect(calibrationError(decisions(0.8, 8, 2))).toBeCloseTo(0);
  expect(calibrationError([...decisions(1, 8, 2), ...decisions(0.5, 7, 3)])).toBeCloseTo(0.2);
});

test('the interval of the calibration error lies around it', () => {
  const { low, high } = calibrationInterval(decisions(0.9, 60, 40).map((one) => [one]));
  expect(low).toBeGreaterThan(0.15);
  expect(low).toBeLessThan(0.3);
  expect(high).toBeGreaterThan(0.3);
  expect(high).toBeLessThan(0.45);
});
