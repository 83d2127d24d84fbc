import { Worker } from 'node:worker_threads';
import { InputError, messageOf } from '../../env/errors.ts';
import { reserveStdout } from '../stdout.ts';
import {
  type Frame,
  frameReader,
  frameWriter,
  jsonFrame,
  KIND,
  lengthOf,
  MAX_REPLY_BYTES,
  MAX_REQUEST_BYTES,
  PROTOCOL,
} from './frames.ts';
import { Host } from './host.ts';
import { parseRequest } from './requests.ts';

/** The end of stdin is not enough: a fork of the parent may hold it open, or an opponent may never return. */
function endWithParent(): void {
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 250)`;
  new Worker(watch, { eval: true }).unref();
}

function jsonIn(body: ArrayBuffer) {
  try {
    return JSON.parse(Buffer.from(body).toString());
  } catch (error) {
    throw new InputError(`The request is not JSON: ${messageOf(error)}.`);
  }
}

function numbersIn(body: ArrayBuffer): Float64Array {
  if (body.byteLength % Float64Array.BYTES_PER_ELEMENT !== 0)
    throw new InputError('Actions and ids are 64-bit floats.');
  return new Float64Array(body);
}

/** The engine's messages name JavaScript's methods. */
const inPython = (message: string) =>
  message.replace(/\b(takeOutcome|rollDice|stepUntilRoll|maxTurns)\b/g, (name) =>
    name.replace(/[A-Z]/g, '_$&').toLowerCase(),
  );

function errorFrame(error: unknown): Frame {
  if (error instanceof InputError) return jsonFrame(inPython(error.message), KIND.badInput);
  return jsonFrame(error instanceof Error ? error.stack : String(error), KIND.failure);
}

function withinLimit(reply: Frame): Frame {
  if (lengthOf(reply) <= MAX_REPLY_BYTES) return reply;
  throw new InputError('The arrays would take more than 2 GB. Ask for fewer games at a time.');
}

async function answerCall(host: Host, body: ArrayBuffer): Promise<Frame> {
  const request = jsonIn(body);
  if (request?.protocol !== PROTOCOL)
    throw new InputError(
      `The Python client speaks protocol ${JSON.stringify(request?.protocol)}, and ${process.argv[1]} speaks ${PROTOCOL}. ` +
        'Install both from the same release.',
    );
  return withinLimit(await host.answer(parseRequest(request)));
}

/** An array of actions steps some games, and JSON is any other call. A release has no answer. */
export function answerFrame(host: Host, kind: number, body?: ArrayBuffer): Frame | Promise<Frame> | undefined {
  try {
    if (!body) throw new InputError(`The request is larger than the limit of ${MAX_REQUEST_BYTES >> 20} MB.`);
    if (kind === KIND.release) return void host.release(numbersIn(body));
    if (kind === KIND.arrays) return withinLimit(host.step(numbersIn(body)));
    return answerCall(host, body).catch(errorFrame);
  } catch (error) {
    return errorFrame(error);
  }
}

/** The client reads each reply before it asks again. */
export function serveBridge(): void {
  const { ACIES_SHARED_FD: shared } = process.env;
  const write = frameWriter(reserveStdout(), shared ? Number(shared) : undefined);
  endWithParent();
  const host = new Host();
  const read = frameReader((kind, body) => {
    const reply = answerFrame(host, kind, body);
    if (reply instanceof Promise) void reply.then(write);
    else if (reply) write(reply);
  });
  // A plug-in's timer must not keep the process.
  process.stdin.on('data', read).on('end', () => process.exit());
}
