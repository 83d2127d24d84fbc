// A server of our own on loopback, and a client for it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, type OutgoingHttpHeaders, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Failure } from '../../env/errors.ts';
import type { Reply } from '../../guest/index.ts';
import { BIN } from './command-line.ts';

/** Runs `acies serve` with these words on a free port. */
export async function startServer(words: string[]) {
  const child = spawn(process.execPath, [BIN, 'serve', ...words, '--port', '0', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Failure('The server did not start.');
  const { url } = JSON.parse(line) as { url: string };
  const agent = new Agent({ keepAlive: true });

  /** A string is sent as it is, and any other body as JSON. */
  async function call(method: string, path: string, body?: unknown, more: OutgoingHttpHeaders = {}) {
    const headers = { ...(body !== undefined && { 'content-type': 'application/json' }), ...more };
    const sent = request(url + path, { method, headers, agent });
    sent.end(typeof body === 'string' ? body : JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const reply: Reply & { game?: string } = JSON.parse((await text(response)) || 'null');
    return { status: response.statusCode, headers: response.headers, reply };
  }

  /** Gives the exit code. */
  async function stop(): Promise<number | null> {
    agent.destroy();
    child.kill();
    return (await exited)[0];
  }

  return { url, call, stop };
}

export type Served = Awaited<ReturnType<typeof startServer>>;
