import { type Remote, wrap } from 'comlink';
import { networkOfLevel } from '../../agents/index.ts';
import type { Scenario } from '../../env/index.ts';
import { embeddedBytes, launch } from '../embedded.ts';
import type { Thinker } from './worker.ts';

export interface StartedThinker {
  /** Wrapped, because a promise would take the proxy itself for another promise. */
  ready: Promise<{ thinker: Remote<Thinker> }>;
  stop(): void;
}

let address: string | undefined;

/** A worker made from a blob, which is the only kind that a page opened from a file may start. */
export function startThinker(scenario: Scenario, model?: Uint8Array, level?: number): StartedThinker {
  address ??= URL.createObjectURL(
    new Blob([launch.plugins ?? '', embeddedBytes('worker')], { type: 'text/javascript' }),
  );
  const worker = new Worker(address);
  const thinker = wrap<Thinker>(worker);
  const ready = new Promise<{ thinker: Remote<Thinker> }>((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(`The worker did not start. ${message ?? ''}`));
    thinker
      .open(scenario, model ?? embeddedBytes(networkOfLevel(level ?? 1)), level)
      .then(() => resolve({ thinker }), reject);
  });
  return { ready, stop: () => worker.terminate() };
}
