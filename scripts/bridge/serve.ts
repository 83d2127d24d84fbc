import { Worker } from 'node:worker_threads';
import { InputError } from '../../env/errors.ts';
import { type Frame, jsonFrame, KIND, PROTOCOL, readFrames, writeFrame } from './frames.ts';
import { callSchema, openSchema, parseRequest } from './requests.ts';
import { LAYOUT, Session } from './session.ts';

/** The end of stdin is not enough: a fork of the parent may hold it open, or an opponent may never return. */
function endWithParent(): void {
  const watch = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 250)`;
  new Worker(watch, { eval: true }).unref();
}

/** Keeps the real stdout for frames. What plug-ins and opponents print goes to stderr. */
function takeStdout(): NodeJS.WriteStream {
  const { stdout, stderr } = process;
  Object.defineProperty(process, 'stdout', { value: stderr });
  globalThis.console = new console.Console(stderr);
  return stdout.on('error', () => process.exit());
}

function errorFrame(error: unknown): Frame {
  if (error instanceof InputError) return jsonFrame(error.message, KIND.badInput);
  return jsonFrame(error instanceof Error ? error.stack : String(error), KIND.failure);
}

/** Answers each frame with one. The first opens the games, an array of actions steps them, and the rest are calls. */
export async function serveBridge(): Promise<never> {
  const output = takeStdout();
  endWithParent();
  let session: Session | undefined;

  async function answer(kind: number, body: ArrayBuffer): Promise<Frame> {
    if (session && kind === KIND.arrays) return session.step(new Float64Array(body));
    const request = JSON.parse(Buffer.from(body).toString());
    if (session) return session.answer(parseRequest(callSchema, request));
    if (request.protocol !== PROTOCOL)
      throw new InputError(
        `The Python client speaks protocol ${request.protocol}, and ${process.argv[1]} speaks ${PROTOCOL}. ` +
          'Install both from the same release.',
      );
    session = await Session.open(parseRequest(openSchema, request));
    return jsonFrame(LAYOUT);
  }

  for await (const { kind, body } of readFrames(process.stdin))
    writeFrame(output, await answer(kind, body).catch(errorFrame));
  // A plug-in's timer must not keep the process.
  process.exit();
}
