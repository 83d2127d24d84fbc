import { writeSync } from 'node:fs';

/** For a worker thread. What an agent prints must stay out of our own output, and must get out before the agent hangs. */
export function printToStderr(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream._writev = (chunks, done) => {
      for (const { chunk } of chunks) {
        try {
          writeSync(2, chunk);
        } catch {
          // A full or closed stderr loses a log line, not the game.
        }
      }
      done();
    };
  }
}
