import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { startServer } from '../../scripts/bench/served.ts';

export const BIN = resolve(import.meta.dirname, '../../dist/acies.js');
export const HAND = ['rally', 'line-command', 'double-time', 'out-flanked', 'order-two-units-left'];
/** The bot has the first move, so it thinks as the game opens. */
export const OPEN = { type: 'open', scenario: 'akragas', bot: 'north', position: { hand: HAND, active: 'north' } };

export async function served(...words: string[]) {
  const server = await startServer(words, BIN);
  onTestFinished(server.stop);
  return server;
}

export const runServe = (words: string[], input = '') =>
  spawnSync(process.execPath, [BIN, 'serve', ...words], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
    timeout: 90_000,
  });
