import { Worker } from 'node:worker_threads';
import { LOAD_SECONDS, Overdue } from '../../agents/outside/deadline.ts';
import { InputError } from '../../env/errors.ts';
import { packageFile } from '../../env/package.node.ts';
import { threadFlags } from '../../env/threads.node.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import type { Plan, Player } from '../plan.ts';
import { AgentError, faultRecord } from './fault.ts';
import type { GuardedReply, GuardedTask } from './guarded.ts';
import { Journal } from './journal.ts';
import { type Chunk, type ChunkResult, playChunk } from './play.ts';

const POLL_MS = 50;
/**
 * Seconds past the limit before the thread is ended, by who is deciding. The thread reports a late promise itself, and
 * ends the program that owed it. Built-in players have no limit.
 */
const GRACE: Partial<Record<Player['kind'], number>> = { module: 0.25, program: 5 };

const idle = new Set<Worker>();

function takeThread(): Worker {
  const [waiting] = idle;
  if (idle.delete(waiting)) return waiting;
  const thread = new Worker(packageFile('dist/guarded.js'), { execArgv: threadFlags() });
  // One that dies between tasks is replaced.
  thread.on('error', () => idle.delete(thread)).on('exit', () => idle.delete(thread));
  thread.unref();
  return thread;
}

/** Waits for the thread's answer. Throws an `AgentError` if it dies or stands still. */
function watch(thread: Worker, journal: Journal, { players, timeLimit }: Plan, names: string[]): Promise<ChunkResult> {
  let stopWatching: () => void;
  return new Promise<ChunkResult>((resolve, reject) => {
    let [beat, since] = [journal.beat, performance.now()];
    const timer = setInterval(() => {
      if (journal.beat !== beat) [beat, since] = [journal.beat, performance.now()];
      const seconds = journal.isLoading ? LOAD_SECONDS : timeLimit;
      const patience = seconds + (GRACE[players[journal.player].kind] ?? Infinity);
      if (performance.now() - since > patience * 1000) reject(new AgentError('timeout', new Overdue(seconds)));
    }, POLL_MS);
    const onMessage = (reply: GuardedReply) => {
      if ('names' in reply) names.push(...reply.names);
      else if ('result' in reply) resolve(reply.result);
      else reject(new (reply.isBadInput ? InputError : Error)(reply.failure));
    };
    const onError = (error: Error) => reject(new AgentError('error', error));
    const onExit = (code: number) => reject(new AgentError('error', `it exited with code ${code}`));
    thread.on('message', onMessage).on('error', onError).on('exit', onExit);
    stopWatching = () => {
      clearInterval(timer);
      thread.off('message', onMessage).off('error', onError).off('exit', onExit);
    };
  }).finally(() => stopWatching());
}

async function playGuarded(chunk: Chunk, journal: Journal): Promise<ChunkResult> {
  const { plan } = chunk;
  const thread = takeThread();
  const names: string[] = [];
  thread.postMessage({ chunk, journal: journal.cells } satisfies GuardedTask);
  try {
    const result = await watch(thread, journal, plan, names);
    idle.add(thread);
    return result;
  } catch (error) {
    // A thread inside a native call stops only when that returns, so the report does not wait for it.
    const last = new Journal(journal.cells.slice());
    void thread.terminate();
    if (!(error instanceof AgentError)) throw error;
    // A module's stray callback can stop the thread while the other player is deciding.
    const player = plan.players[last.player].kind === 'module' ? last.player : last.player ^ 1;
    if (last.isLoading)
      throw new InputError(`The agent ${plan.players[player].name} cannot be loaded: ${error.message}.`);
    await loadPlugins(plan.set.plugins);
    return { outcomes: [], fault: faultRecord(plan, last, error, player, names[player]) };
  }
}

/** The pool's task. A user's module plays on a second thread, which this one watches. */
export function playGames(chunk: Chunk): Promise<ChunkResult> {
  const journal = Journal.forTurns(chunk.plan.maxTurns);
  const kinds = chunk.plan.players.map(({ kind }) => kind);
  return kinds.includes('module') && !kinds.includes('object')
    ? playGuarded(chunk, journal)
    : playChunk(chunk, journal);
}
