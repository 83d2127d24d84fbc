// Progress bars on stderr. Each starts when it is first told of progress, and again after a `stop`.
import type { Options } from 'cli-progress';
import { withCommas } from '../env/text.ts';
import type { Progress } from '../training/run/checkpoint-content.ts';
import { stderrWithCodes } from './stdout.ts';

/** Where stderr is no terminal, such a bar prints a line every five seconds. Any other prints nothing. */
const LOGGED: Options = { noTTYOutput: true, notTTYSchedule: 5000 };

async function newBar(options: Options) {
  const { SingleBar } = await import('cli-progress');
  // Without `linewrap`, a bar turns the terminal's wrapping off, and Ctrl-C would leave it so.
  const bar = new SingleBar({ ...options, stream: stderrWithCodes(), linewrap: true });
  function show(done: number, total: number, figures?: object): void {
    if (bar.isActive) bar.update(done, figures);
    else bar.start(total, done, figures);
  }
  return { show, stop: () => bar.stop() };
}

export async function gamesBar({ isLogged = false } = {}) {
  const format = '{bar} {value}/{total} games, {eta_formatted} left';
  const { show, stop } = await newBar({ format, clearOnComplete: true, ...(isLogged && LOGGED) });
  return { onProgress: show, stop };
}

/** It ends with its run. */
export async function trainingBar() {
  const format = 'training {bar} {percentage}% | {speed} steps/s | {left} left | against aggressor {score}';
  // The whole line fits in 80 columns.
  const { show, stop } = await newBar({ format, barsize: 10, ...LOGGED });

  function onProgress({ done, steps, seconds, score }: Progress) {
    const left = Math.round((seconds * (1 - done)) / done);
    show(done, 1, {
      speed: withCommas(steps / seconds),
      left: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`,
      score: score?.toFixed(2) ?? '-',
    });
    if (done === 1) stop();
  }

  return { onProgress, stop };
}
