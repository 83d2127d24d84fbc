import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';

/** Imports a file as one bundle, in which the engine runs many times faster than module by module under vitest. */
export async function importBundled(input: string) {
  const folder = await mkdtemp(join(tmpdir(), 'acies-'));
  const file = join(folder, 'bundle.mjs');
  try {
    await build({ input, platform: 'node', output: { file } });
    return await import(file);
  } finally {
    await rm(folder, { recursive: true });
  }
}
