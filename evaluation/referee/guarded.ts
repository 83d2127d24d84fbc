// The thread on which users' modules play, so that the watchdog can end it.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { printToStderr } from '../../agents/outside/printing.node.ts';
import { InputError, messageOf } from '../../env/errors.ts';
import { Journal } from './journal.ts';
import { type Chunk, type ChunkResult, playChunk } from './play.ts';

export interface GuardedTask {
  chunk: Chunk;
  journal: Int32Array;
}

export type GuardedReply = { names: string[] } | { result: ChunkResult } | { failure: string; isBadInput: boolean };

printToStderr();

const port = parentPort as MessagePort;
const reply = (message: GuardedReply) => port.postMessage(message);

port.on('message', async ({ chunk, journal }: GuardedTask) => {
  try {
    reply({ result: await playChunk(chunk, new Journal(journal), (names) => reply({ names })) });
  } catch (error) {
    reply({ failure: messageOf(error), isBadInput: error instanceof InputError });
  }
});
