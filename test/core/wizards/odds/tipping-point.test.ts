import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seekTippingPoint } from '../../../../core/wizards/odds/tipping-point.js';
import { runs } from '../../../support/arbitraries.js';

function stepsTried(leadAt, reach) {
  const tried = [];
  seekTippingPoint({ lead: leadAt(0), draw: 0 }, reach, (step) => {
    tried.push(step);
    return { lead: leadAt(step), draw: 0 };
  });
  return tried;
}

test('however the lead grows, the steps on both sides of its change are tried, and few others', () => {
  const shapes = [(x) => x, Math.tanh, Math.sign, Math.cbrt, (x) => x ** 3, Math.expm1];
  fc.assert(
    fc.property(
      fc.constantFrom(...shapes),
      fc.integer({ min: 1, max: 1000 }),
      fc.integer({ min: 1, max: 300 }),
      (shape, behindUntil, width) => {
        const leadAt = (step) => Math.max(-1, Math.min(1, shape((step - behindUntil - 0.5) / width)));
        const tried = stepsTried(leadAt, 2000);

        expect(tried).toEqual(expect.arrayContaining([behindUntil, behindUntil + 1]));
        expect(tried.length).toBeLessThan(26);
      },
    ),
    runs(300),
  );
});

test('a straight lead is found in a few tries', () => {
  expect(stepsTried((step) => (step - 12.5) / 100, 1000)).toEqual([1, 4, 13, 12]);
});

test('if the lead never changes hands, the smallest step that does as well as any is tried', () => {
  expect(stepsTried((step) => Math.min(step, 37) / 100 - 0.9, 500)).toContain(37);
});
