import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NONE } from '../../../env/board/side.ts';
import { routes, START } from '../../../env/motion/routes.ts';

test('paths share a trail exactly when they pass the same waypoints in order, whatever was searched before', () => {
  const steps = fc.array(fc.tuple(fc.nat(), fc.nat(5), fc.boolean()), { maxLength: 60, size: 'max' });
  const property = fc.property(steps, (given) => {
    routes.begin(100);
    const passed = { [START]: [] };
    const known = new Set();
    for (const [pick, hex, isWaypoint] of given) {
      const from = pick % routes.size;
      const waypoints = isWaypoint && !passed[from].includes(hex) ? [...passed[from], hex] : passed[from];
      const node = routes.extend(from, hex, isWaypoint, false);
      expect(node === NONE).toBe(known.has(`${waypoints} to ${hex}`));
      known.add(`${waypoints} to ${hex}`);
      if (node !== NONE) passed[node] = waypoints;
    }
    expect(routes.trailCount).toBe(new Set(Object.values(passed).map(String)).size);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
