// A game as PPO sees it.
import type { Target } from '../../../env/observations/batch.ts';
import type { InputSizes } from '../../../models/inputs.ts';
import type { Model } from '../../../models/model.ts';

/** The network as it was before one of the updates. */
export interface Snapshot {
  update: number;
  model: Model;
}

/** One two-player, zero-sum game in progress, as the trainer sees it. */
export interface Episode {
  /** Who decides now: 0 or 1. */
  readonly seat: number;
  /** What seat 0 won, from -1 to 1, once the rules have ended the game. */
  readonly result: number | undefined;
  /** Stopped by a time limit. The pending decision can still be observed. */
  readonly truncated: boolean;
  /** How far seat 0 is ahead so far, from about -1 to 1. Early in a run, its changes are rewarded too. */
  readonly lead: number;
  /** How long the game has lasted, in its own unit. */
  readonly length: number;
  /** Measures of what chance gave seat 0 in the last step. Each must average 0, whatever was chosen. */
  readonly luck?: Float32Array;
  /** Writes what the deciding seat may know, with one row for each legal action, and returns the number of rows. */
  observe(into: Target): number;
  /** Takes the action of one of the rows just observed. */
  step(row: number): void;
  /** Plain data, from which any thread can carry on. */
  save(): unknown;
}

/** A source of games. PPO knows nothing else about what it plays. */
export interface Arena extends InputSizes {
  /** The most rows that a decision can have. */
  readonly maxRows: number;
  /** The length of an episode's `luck`, if it is to be used. */
  readonly luckSize?: number;
  /** `index` counts the games of a run, so that an arena can take several set-ups in turn. */
  start(seed: number, index: number): Episode;
  restore(saved: unknown): Episode;
  /** Is told of the learner's past networks before each rollout, if it uses them as opponents. */
  meet?(past: readonly Snapshot[]): Promise<void>;
}
