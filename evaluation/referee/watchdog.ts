import { Worker } from 'node:worker_threads';
import { LOAD_SECONDS, Overdue } from '../../agents/outside/deadline.ts';
import { InputError } from '../../env/errors.ts';
import { packageFile } from '../../env/package.node.ts';
import { threadFlags } from '../../env/threads.node.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import type { Plan, Player } from '../plan.ts';
import { Foul, faultRecord } from './fault.ts';
import type { GuardedReply, GuardedTask } from './guarded.ts';
import { Journal } from './journal.ts';
import { playStretch, type Stretch, type StretchResult } from './play.ts';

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

/** Waits for the thread's answer. Throws a `Foul` if it dies or stands still. */
function watch(
  thread: Worker,
  journal: Journal,
  { players, timeLimit }: Plan,
  names: string[],
): Promise<StretchResult> {
  let stopWatching: () => void;
  return new Promise<StretchResult>((resolve, reject) => {
    let [beat, since] = [journal.beat, performance.now()];
    const timer = setInterval(() => {
      if (journal.beat !== beat) [beat, since] = [journal.beat, performance.now()];
      const seconds = journal.isLoading ? LOAD_SECONDS : timeLimit;
      const patience = seconds + (GRACE[players[journal.player].kind] ?? Infinity);
      if (performance.now() - since > patience * 1000) reject(new Foul('timeout', new Overdue(seconds)));
    }, POLL_MS);
    const onMessage = (reply: GuardedReply) => {
      if ('names' in reply) names.push(...reply.names);
      else if ('result' in reply) resolve(reply.result);
      else reject(new (reply.isBadInput ? InputError : Error)(reply.failure));
    };
    const onError = (error: Error) => reject(new Foul('error', error));
    const onExit = (code: number) => reject(new Foul('error', `it exited with code ${code}`));
    thread.on('message', onMessage).on('error', onError).on('exit', onExit);
    stopWatching = () => {
      clearInterval(timer);
      thread.off('message', onMessage).off('error', onError).off('exit', onExit);
    };
  }).finally(() => stopWatching());
}

async function playGuarded(stretch: Stretch, journal: Journal): Promise<StretchResult> {
  const { plan } = stretch;
  const thread = takeThread();
  const names: string[] = [];
  thread.postMessage({ stretch, journal: journal.cells } satisfies GuardedTask);
  try {
    const result = await watch(thread, journal, plan, names);
    idle.add(thread);
    return result;
  } catch (error) {
    // A thread inside a native call stops only when that returns, so the report does not wait for it.
    const last = new Journal(journal.cells.slice());
    void thread.terminate();
    if (!(error instanceof Foul)) throw error;
    // A module's stray callback can stop the thread while the other player is deciding.
    const player = plan.players[last.player].kind === 'module' ? last.player : last.player ^ 1;
    if (last.isLoading)
      throw new InputError(`The agent ${plan.players[player].name} cannot be loaded: ${error.message}.`);
    await loadPlugins(plan.set.plugins);
    return { outcomes: [], fault: faultRecord(plan, last, error, player, names[player]) };
  }
}

/** The pool's task. A user's module plays on a second thread, which this one watches. */
export function playGames(stretch: Stretch): Promise<StretchResult> {
  const journal = Journal.forTurns(stretch.plan.maxTurns);
  const kinds = stretch.plan.players.map(({ kind }) => kind);
  return kinds.includes('module') && !kinds.includes('object')
    ? playGuarded(stretch, journal)
    : playStretch(stretch, journal);
}
