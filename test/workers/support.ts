import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { test as plainTest, vi } from 'vitest';
import { freePort, startRedis, startWorker } from '../../scripts/bench/machines.ts';
import { BIN, skipUnless } from '../support/outside.ts';

export const SMALL = { steps: 3000, games: 6, horizon: 50, minibatch: 100, width: 8, maxTurns: 20, finalGames: 0 };
export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

/** A folder, a Redis of its own, and ways to start more. All of it is gone after the test. */
async function openSite() {
  const folder = mkdtempSync(join(tmpdir(), 'acies-'));
  const started = [];
  const kept = async (starting) => started[started.push(await starting) - 1];
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const startServer = (...settings) => kept(startRedis('--port', String(port), ...settings));
  const server = await startServer();
  const client = new Redis(url, { lazyConnect: true }).on('error', () => {});
  const notices = [];
  return {
    folder,
    port,
    url,
    server,
    client,
    notices,
    startServer,
    remote: { redis: url, onNotice: (text) => notices.push(text) },
    worker: ({ plugins = [], env = {}, at = url, bin = BIN } = {}) =>
      kept(
        startWorker(
          at,
          plugins.flatMap((file) => ['--plugin', file]),
          { ...process.env, ...env },
          bin,
        ),
      ),
    write(name, source) {
      writeFileSync(join(folder, name), source);
      return join(folder, name);
    },
    acies: (words, env = {}) =>
      new Promise((resolve) =>
        execFile(
          process.execPath,
          [BIN, ...words],
          { cwd: folder, env: { ...process.env, ...env } },
          (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
        ),
      ),
    async close() {
      client.disconnect();
      await Promise.all(started.map((each) => each.stop('SIGKILL')));
      rmSync(folder, { recursive: true });
    },
  };
}

/** These tests mostly wait for timers, so they run side by side. */
export const test = plainTest.extend({
  site: async ({ skip }, use) => {
    skipUnless(hasRedis, 'redis-server was not found.', skip);
    const site = await openSite();
    await use(site);
    await site.close();
  },
}).concurrent;
