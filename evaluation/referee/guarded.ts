// The thread on which users' modules play, so that the watchdog can end it.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { printToStderr } from '../../agents/outside/printing.node.ts';
import { InputError, messageOf } from '../../env/errors.ts';
import { Journal } from './journal.ts';
import { playStretch, type Stretch, type StretchResult } from './play.ts';

export interface GuardedTask {
  stretch: Stretch;
  journal: Int32Array;
}

export type GuardedReply = { names: string[] } | { result: StretchResult } | { failure: string; isBadInput: boolean };

printToStderr();

const port = parentPort as MessagePort;
const reply = (message: GuardedReply) => port.postMessage(message);

port.on('message', async ({ stretch, journal }: GuardedTask) => {
  try {
    reply({ result: await playStretch(stretch, new Journal(journal), (names) => reply({ names })) });
  } catch (error) {
    reply({ failure: messageOf(error), isBadInput: error instanceof InputError });
  }
});
