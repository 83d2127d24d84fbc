import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sumOf } from '../../training/optimisers/optimiser.ts';

test('gradients add up to the bits that they give one at a time, also when the first few come as one', () => {
  const gradient = fc.float32Array({ minLength: 3, maxLength: 3, min: -1000, max: 1000, noNaN: true });
  const property = fc.property(fc.array(gradient, { maxLength: 19, size: 'max' }), fc.nat(19), (parts, first) => {
    const plain = parts.reduce((sum, part) => sum.map((each, at) => each + part[at]), new Float32Array(3));
    expect(sumOf(parts, 3)).toEqual(plain);
    expect(sumOf([sumOf(parts.slice(0, first), 3), ...parts.slice(first)], 3)).toEqual(plain);
  });
  fc.assert(property, { seed: 1 });
});
