import { SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import { messageOf } from '../../env/errors.ts';
import { createGame } from '../../env/game/game.ts';
import type { GameRecord } from '../../env/game/record-format.ts';
import { agentSeed, fixtureOf, type Plan, playerNames } from '../plan.ts';
import type { Journal } from './journal.ts';

export type FaultKind = 'error' | 'timeout' | 'illegal';

/** The game up to the decision at which an agent failed. `replay` reads it like any record. */
export interface FaultRecord extends GameRecord {
  players: Record<SideName, string>;
  fault: {
    agent: string;
    kind: FaultKind;
    message: string;
    stack?: string;
    /** The game's number in the match, from 1. */
    game: number;
    side: SideName;
    turn: number;
    /** The agent's stream as it was handed over: `new Rng(seed, position)`. */
    rng: { seed: number; position: number };
  };
}

/** Thrown inside the referee when the blame lies with the player that the journal names. */
export class AgentError extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, cause: unknown) {
    super(messageOf(cause), { cause });
    this.kind = kind;
  }
}

/** `ownName` is what the agent calls itself. */
export function faultRecord(
  plan: Plan,
  journal: Journal,
  error: AgentError,
  player: number,
  ownName?: string,
): FaultRecord {
  const fixture = fixtureOf(plan, journal.game);
  const game = createGame(fixture.scenario, { seed: fixture.seed });
  for (const action of journal.actions) game.step(action);
  const side = fixture.sideOfA ^ player;
  const culprit = plan.players[player];
  const name = culprit.kind === 'program' ? `cmd:${culprit.command}` : culprit.name;
  return {
    ...game.record(),
    players: playerNames(plan, fixture),
    fault: {
      agent: ownName && ownName !== name ? `${ownName} (${name})` : name,
      kind: error.kind,
      message: error.message,
      stack: error.kind === 'error' && error.cause instanceof Error ? error.cause.stack : undefined,
      game: journal.game + 1,
      side: SIDE_NAMES[side],
      turn: game.turn,
      rng: { seed: agentSeed(fixture, side), position: journal.rngPosition },
    },
  };
}
