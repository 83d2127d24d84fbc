import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../env/package.node.ts';

export const BIN = packageFile('dist/acies.js');

/** Runs this very command line, and gives what it printed. */
export function runAcies(...words: string[]): string {
  return execFileSync(process.execPath, [BIN, ...words], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
}

export async function inScratchFolder<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'acies-bench-'));
  return use(folder).finally(() => rmSync(folder, { recursive: true }));
}
