import { wrap } from 'comlink';
import { networkOfLevel } from '../../agents/index.ts';
import type { Action, Scenario, ViewJson } from '../../env/index.ts';
import { embeddedBytes, launch } from '../embedded.ts';
import type { Hint } from '../plan/plan.ts';
import type { SavedGame } from '../storage.ts';
import type { NetworkName, Thinker } from './worker.ts';

let address: string | undefined;

/** A worker made from a blob, which is the only kind that a page opened from a file may start. `own` is the user's model. */
export function startThinker(scenario: Scenario, own?: Uint8Array) {
  address ??= URL.createObjectURL(
    new Blob([launch.plugins ?? '', embeddedBytes('worker')], { type: 'text/javascript' }),
  );
  const worker = new Worker(address);
  const thinker = wrap<Thinker>(worker);
  const opened = new Promise<void>((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(`The worker did not start. ${message ?? ''}`));
    thinker.open(scenario).then(resolve, reject);
  });
  const sent: Partial<Record<NetworkName, Promise<void>>> = {};
  /** A network is sent when it is first needed. */
  function load(name: NetworkName): Promise<void> {
    sent[name] ??= opened.then(() => thinker.load(name, name === 'own' ? (own as Uint8Array) : embeddedBytes(name)));
    return sent[name];
  }
  return { thinker, load, stop: () => worker.terminate() };
}

/** The opponent and the adviser of a game in play. Each is given a view, and nothing else of the game. */
export interface Bot {
  /** Starts the opponent, if it has not been needed yet. */
  ready(): Promise<void>;
  /** A turn's decisions share a seed, by which search knows the turn. `count` is the number of actions so far. */
  act(view: ViewJson, seed: number, count: number): Promise<Action>;
  hint(view: ViewJson): Promise<Hint>;
  stop(): void;
}

export function botOf({ record, opponent }: SavedGame, own?: Uint8Array): Bot {
  const level = typeof opponent === 'number' ? opponent : undefined;
  const network = level === undefined ? 'own' : networkOfLevel(level);
  let started: ReturnType<typeof startThinker> | undefined;
  let seated: Promise<void> | undefined;
  function worker() {
    started ??= startThinker(record.scenario, own);
    return started;
  }
  return {
    ready() {
      seated ??= worker()
        .load(network)
        .then(() => worker().thinker.seat(network, level));
      return seated;
    },
    act: (view, seed, count) => worker().thinker.act(view, seed, count),
    async hint(view) {
      await worker().load('consul');
      return worker().thinker.hint(view);
    },
    stop: () => started?.stop(),
  };
}
