// The thread on which users' modules play, so that the watchdog can end it.
import { writeSync } from 'node:fs';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { InputError, messageOf } from '../../../env/errors.ts';
import { Journal } from './journal.ts';
import { playStretch, type Stretch, type StretchResult } from './play.ts';

export interface GuardedTask {
  stretch: Stretch;
  journal: Int32Array;
}

export type GuardedReply = { names: string[] } | { result: StretchResult } | { failure: string; isBadInput: boolean };

// What an agent prints must stay out of `--json`, and must get out before the agent hangs.
for (const stream of [process.stdout, process.stderr]) {
  stream._writev = (chunks, done) => {
    for (const { chunk } of chunks) {
      try {
        writeSync(2, chunk);
      } catch {
        // A full or closed stderr loses a log line, not the match.
      }
    }
    done();
  };
}

const port = parentPort as MessagePort;
const reply = (message: GuardedReply) => port.postMessage(message);

port.on('message', async ({ stretch, journal }: GuardedTask) => {
  try {
    reply({ result: await playStretch(stretch, new Journal(journal), (names) => reply({ names })) });
  } catch (error) {
    reply({ failure: messageOf(error), isBadInput: error instanceof InputError });
  }
});
