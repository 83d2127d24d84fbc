import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../env/index.ts';
import { createPool } from '../../training/index.ts';

function plugin(source) {
  const file = join(mkdtempSync(join(tmpdir(), 'acies-')), 'plugin.mjs');
  writeFileSync(file, `${source}\nexport default [];`);
  return file;
}

test('a pool made from the source runs the built worker', async () => {
  const pool = createPool({ workers: 2 });
  expect(await Promise.all([1, 2, 3].map((input) => pool.run('echo', input)))).toEqual([1, 2, 3]);
  await pool.close();
});

test("an InputError in a worker is still the caller's mistake when it arrives", async () => {
  const env = new URL('../../dist/env.js', import.meta.url);
  const pool = createPool({
    workers: 1,
    plugins: [plugin(`import { InputError } from '${env}'; throw new InputError('No such rule.');`)],
  });
  const refusal = await pool.run('echo', 1).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.message).toContain('No such rule.');
  await pool.close();
});

test('a pool needs at least one worker', () => {
  expect(() => createPool({ workers: 0 })).toThrow(/workers must be from 1/);
});
