// A Redis and its workers as processes of this machine, for the benchmark and the tests.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { Failure } from '../../env/errors.ts';
import { BIN } from './command-line.ts';

export interface Started {
  child: ChildProcess;
  /** All that it has printed so far. */
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a program, and waits until it prints that it is ready. */
function startUntil(ready: RegExp, program: string, words: string[], env = process.env): Promise<Started> {
  const child = spawn(program, words, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = new Promise<void>((resolve) => child.on('close', () => resolve()));
  let output = '';
  const stop = (signal?: NodeJS.Signals) => {
    child.kill(signal);
    return closed;
  };
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new Failure(`${program} cannot be started: ${error.message}.`)));
    closed.then(() => reject(new Failure(`${program} ended early:\n${output}`)));
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => {
        output += text;
        if (ready.test(output)) resolve({ child, output: () => output, stop });
      });
  });
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** One that listens on loopback only, and keeps nothing on disk. */
export function startRedis(...settings: string[]): Promise<Started> {
  const words = ['--bind', '127.0.0.1', '--save', '', '--dir', tmpdir(), '--dbfilename', 'acies-none.rdb', ...settings];
  return startUntil(/Ready to accept/i, 'redis-server', words);
}

/** The URL goes in the environment, as the manual advises. */
export function startWorker(url: string, words: string[] = [], env = process.env, bin = BIN): Promise<Started> {
  const command = [bin, 'worker', '--workers', '1', ...words];
  return startUntil(/is serving/, process.execPath, command, { ...env, ACIES_REDIS: url });
}
