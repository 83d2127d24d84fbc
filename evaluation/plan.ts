// The fixed list of games of a match. Everything about a game follows from the plan and the game's number.
import type { AgentSpec } from '../agents/names.node.ts';
import { type Side, SOUTH } from '../env/board/side.ts';
import type { Agent } from '../env/game/view.ts';
import { deriveSeed } from '../env/random.ts';
import type { Scenario } from '../env/scenario.ts';
import type { Result } from '../env/state/events.ts';
import { type ScenarioSet, scenarioOfGame } from '../scenarios/set.ts';
import type { StudyName } from './studies/study.ts';

/** An agent that is a live object cannot leave its thread. */
export type Player = AgentSpec | { kind: 'object'; name: string; agent: Agent };

export interface Plan {
  /** A and B. */
  players: Player[];
  set: ScenarioSet;
  seed: number;
  games: number;
  /** Games 2n and 2n + 1 share a seed and a battle, with sides swapped. Otherwise A is always south. */
  paired: boolean;
  maxTurns: number;
  /** Seconds for one decision of a user's agent. */
  timeLimit: number;
  keepRecords?: boolean;
  study?: StudyName;
  /** Whether to measure the luck of each game. */
  adjust?: boolean;
}

export interface Fixture {
  scenario: Scenario;
  /** The battle's place in the set. */
  battle: number;
  seed: number;
  sideOfA: Side;
}

export interface Outcome {
  /** The game's number in its plan, from 0. */
  game: number;
  battle: number;
  sideOfA: Side;
  result: Result | 'truncated';
  turns: number;
  /** By side. */
  banners: number[];
  /** What the dice and draws gave South, as a part of a win, if the plan measures that. */
  luck?: number;
  /** The game's record as JSON. */
  record?: string;
  /** What the plan's study noted. */
  notes?: unknown;
}

export const isBuiltIn = ({ kind }: Player) => kind === 'scripted' || kind === 'search' || kind === 'network';

const takesBatches = (player: Player) => player.kind === 'program' && player.takesBatches === true;

/**
 * Whether the games of a chunk are played side by side. Not against any other agent of a user's, which may remember its
 * game, nor against one that keeps a clock for its turn.
 */
export function playsInBatches({ players }: Plan): boolean {
  const keepsNothing = (player: Player) => isBuiltIn(player) && !('ms' in player && player.ms !== undefined);
  return players.some(takesBatches) && players.every((player) => takesBatches(player) || keepsNothing(player));
}

export function fixtureOf({ set, seed, paired }: Plan, game: number): Fixture {
  const deal = paired ? game >> 1 : game;
  // No other part of the library uses this purpose, so no seed here was trained on.
  const gameSeed = deriveSeed(seed, 'evaluation', deal);
  return {
    scenario: scenarioOfGame(set, deal, gameSeed),
    battle: deal % set.scenarios.length,
    seed: gameSeed,
    sideOfA: paired ? game & 1 : SOUTH,
  };
}

/** Streams go with the seat, so that B against A is the same games as A against B. */
export function agentSeed({ seed }: Fixture, side: Side): number {
  return deriveSeed(seed, 'agent', side);
}

/** By side: what reports call its player. */
export function playerNames({ players }: Plan, { sideOfA }: Fixture): { south: string; north: string } {
  return { south: players[sideOfA].name, north: players[sideOfA ^ 1].name };
}
