import type { Readable, Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { InputError, messageOf } from '../../env/errors.ts';
import { reserveStdout } from '../stdout.ts';
import { type Frame, jsonFrame, KIND, MAX_REQUEST_BYTES, PROTOCOL, readFrames, writeFrame } from './frames.ts';
import { callSchema, openSchema, parseRequest } from './requests.ts';
import { Session } from './session.ts';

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

function actionsIn(body: ArrayBuffer): Float64Array {
  if (body.byteLength % Float64Array.BYTES_PER_ELEMENT !== 0) throw new InputError('Actions are 64-bit floats.');
  return new Float64Array(body);
}

function errorFrame(error: unknown): Frame {
  if (error instanceof InputError) return jsonFrame(error.message, KIND.badInput);
  return jsonFrame(error instanceof Error ? error.stack : String(error), KIND.failure);
}

/** Answers each frame with one. The first opens the games, an array of actions steps them, and the rest are calls. */
export async function answerFrames(input: Readable, output: Writable): Promise<void> {
  let session: Session | undefined;

  async function answer(kind: number, body?: ArrayBuffer): Promise<Frame> {
    if (!body) throw new InputError(`The request is larger than the limit of ${MAX_REQUEST_BYTES >> 20} MB.`);
    if (session && kind === KIND.arrays) return session.step(actionsIn(body));
    const request = jsonIn(body);
    if (session) return session.answer(parseRequest(callSchema, request));
    if (request?.protocol !== PROTOCOL)
      throw new InputError(
        `The Python client speaks protocol ${JSON.stringify(request?.protocol)}, and ${process.argv[1]} speaks ${PROTOCOL}. ` +
          'Install both from the same release.',
      );
    session = await Session.open(parseRequest(openSchema, request));
    return jsonFrame(session.layout);
  }

  for await (const { kind, body } of readFrames(input)) writeFrame(output, await answer(kind, body).catch(errorFrame));
}

export async function serveBridge(): Promise<never> {
  const output = reserveStdout();
  endWithParent();
  await answerFrames(process.stdin, output);
  // A plug-in's timer must not keep the process.
  process.exit();
}
