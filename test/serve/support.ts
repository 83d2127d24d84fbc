import { spawnSync } from 'node:child_process';
import { onTestFinished } from 'vitest';
import { startServer } from '../../scripts/bench/served.ts';
import { BIN } from '../support/outside.ts';

export { BIN };
export const HAND = ['rally', 'line-command', 'double-time', 'out-flanked', 'order-two-units-left'];
/** The bot has the first move, so it thinks as the game opens. */
export const OPEN = { type: 'open', scenario: 'akragas', bot: 'north', position: { hand: HAND, active: 'north' } };

export const QUESTION = { ...OPEN, type: 'advise', decision: 'card' };

export async function served(...words: string[]) {
  const server = await startServer(words);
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
