import { expect, test, vi } from 'vitest';
import { workersOption } from '../../scripts/options.ts';
import { createPool } from '../../workers/pool.ts';

vi.mock('node:os', async (real) => ({ ...(await real()), availableParallelism: () => 384 }));
vi.mock('piscina', async () => ({ Piscina: class extends (await import('node:events')).EventEmitter {} }));

test('a machine with more than 256 cores may use them all, and does by default', () => {
  expect(createPool().size).toBe(384);
  expect(createPool({ workers: workersOption().defaultValue }).size).toBe(384);
  expect(workersOption().parseArg('384')).toBe(384);
  expect(() => createPool({ workers: 385 })).toThrow('from 1 to 384');
});
