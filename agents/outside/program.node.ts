import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { checkProgramsAllowed } from '../../env/own-code.node.ts';
import type { OpenAgent } from '../open.node.ts';
import { LOAD_SECONDS, Overdue, withinSeconds } from './deadline.ts';
import { linesOf } from './lines.node.ts';
import { hello, parseAction, parseActions, parseGreeting, requestMaker } from './protocol.node.ts';

const MAX_LINE_KB = 1024;

/** Splits at spaces, except between quotes. */
function wordsOf(command: string): string[] {
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** A process that answers each line of JSON with one. No shell stands between, so ending it ends the agent itself. */
function connect(command: string) {
  checkProgramsAllowed();
  const [program, ...words] = wordsOf(command);
  const child = spawn(program, words, { stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error: NodeJS.ErrnoException) =>
      resolve(error.code === 'ENOENT' ? `there is no program "${program}"` : error.message),
    );
    child.on('exit', (code, signal) => resolve(`the program ended with ${signal ?? `exit code ${code}`}`));
  });
  // A broken pipe means that the program has ended, which the next read reports.
  child.stdin.on('error', () => {});
  const lines = linesOf(child.stdout, 1024 * MAX_LINE_KB);
  // An idle program must not keep this process alive. It ends when its input does.
  const handles = [child, child.stdout as Socket];

  async function nextLine(): Promise<string> {
    const { done, value } = await lines.next();
    if (done) throw new Error(await ended);
    if (value === undefined) throw new Error(`it wrote a line longer than the limit of ${MAX_LINE_KB} KB`);
    return value;
  }

  return {
    async ask(message: object): Promise<unknown> {
      for (const handle of handles) handle.ref();
      child.stdin.write(`${JSON.stringify(message)}\n`);
      const line = await nextLine();
      for (const handle of handles) handle.unref();
      try {
        return JSON.parse(line);
      } catch {
        throw new Error(`it wrote "${line.slice(0, 80)}", which is not JSON (write logs to stderr)`);
      }
    },
    async close() {
      child.ref();
      child.kill('SIGKILL');
      child.stdin.destroy();
      child.stdout.destroy();
      await ended;
    },
  };
}

/** Starts a program that speaks the JSON-lines protocol, and gives it as an agent. */
export async function startProgram(command: string): Promise<OpenAgent> {
  const { ask, close } = connect(command);
  try {
    const greeting = parseGreeting(await withinSeconds(LOAD_SECONDS, ask(hello())));
    const request = requestMaker(greeting);
    const name = greeting.name ?? command;
    if (!greeting.batches) return { name, act: async (view, rng) => parseAction(await ask(request(view, rng))), close };
    const actOnAll: OpenAgent['actOnAll'] = async (asked) => {
      const decisions = asked.map(({ view, rng }) => request(view, rng));
      return parseActions(await ask({ type: 'batch', decisions }), decisions.length);
    };
    return { name, act: async (view, rng) => (await actOnAll([{ view, rng }]))[0], actOnAll, close };
  } catch (error) {
    await close();
    throw error instanceof Overdue ? new Error(`${error.message} (it must answer hello, and flush each line)`) : error;
  }
}
