// For tests that leave the process.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BIN } from '../../scripts/bench/command-line.ts';

export { BIN };

export const acies = (cwd, ...words) => spawnSync(process.execPath, [BIN, ...words], { cwd, encoding: 'utf8' });

/** The system lets no file grow past this many bytes, so a write across the limit is really cut short. */
export function aciesWithin(bytes, cwd, ...words) {
  const limited = ['-c', `ulimit -f ${Math.floor(bytes / 512)} && exec "$@"`, 'sh', process.execPath, BIN, ...words];
  return spawnSync('sh', limited, { cwd, encoding: 'utf8' });
}

/** It lasts for the test. */
export function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'acies-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Only Node is needed to run the tests, but CI must not pass by skipping those that need another program. */
export function skipUnless(isThere, reason, skip) {
  if (!isThere && process.env.CI) throw new Error(reason);
  skip(!isThere, reason);
}
