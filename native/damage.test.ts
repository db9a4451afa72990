import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDamage } from './damage.ts';
import { area, shareWithin, union } from './geometry.ts';

test('damage covers all that was repainted, and is never more to capture than its outline', () => {
  const side = fc.integer({ min: 1, max: 300 });
  const rect = fc.record({ x: fc.nat(300), y: fc.nat(300), width: side, height: side });
  fc.assert(
    fc.property(fc.array(rect, { minLength: 1, maxLength: 80 }), (repainted) => {
      const damage = repainted.reduce(addDamage, []);
      expect(repainted.filter((one) => damage.every((kept) => shareWithin(one, kept) < 1))).toEqual([]);
      expect(damage.reduce((sum, kept) => sum + area(kept), 0)).toBeLessThanOrEqual(area(repainted.reduce(union)));
    }),
  );
});

test('changes that lie apart stay apart', () => {
  const corners = [0, 500].map((at) => ({ x: at, y: at, width: 20, height: 20 }));
  expect(corners.reduce(addDamage, [])).toEqual(corners);
});
