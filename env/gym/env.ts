import { NORTH, SIDE_NAMES, type SideName, SOUTH } from '../board/side.ts';
import type { View } from '../game/view.ts';
import type { PlanesBatch } from '../observations/planes.ts';
import type { ArraySpace } from '../observations/space.ts';
import type { Action } from '../state/actions.ts';
import type { Battles, EnvOptions } from './options.ts';
import { VectorEnv } from './vector-env.ts';

export interface TimeStep<Batch> {
  /** The observation and the mask are overwritten by the next step. Copy what you keep. */
  observation: Batch;
  mask: Uint8Array;
  /** Whose view the observation is. Unless the game has ended, that side is to act. */
  side: SideName;
  /** For the side that took the action. */
  reward: number;
  rewards: Record<SideName, number>;
  /** The game was won, lost or drawn. */
  terminated: boolean;
  /** It was cut off at the turn limit; its value is that of the observation, not 0. */
  truncated: boolean;
}

/** One game at a time, gym style: self-play, or one side against an opponent. */
export class Env<Batch = PlanesBatch> {
  readonly actionSpace: { n: number };
  readonly observationSpace: Record<string, ArraySpace>;
  private readonly vector: VectorEnv<Batch>;
  private readonly actions: (Action | string)[] = [0];

  constructor(battles: Battles, options: EnvOptions<Batch> = {}) {
    this.vector = new VectorEnv(battles, { ...options, count: 1, autoreset: 'disabled' });
    this.actionSpace = this.vector.actionSpace;
    this.observationSpace = this.vector.observationSpace;
  }

  /** Begins the next game. A seed starts the series of games afresh. */
  reset({ seed }: { seed?: number } = {}): TimeStep<Batch> {
    this.vector.reset({ seed });
    return this.timeStep(SOUTH);
  }

  /** Takes an action by its number or its text. An illegal one throws and changes nothing. */
  step(action: Action | string): TimeStep<Batch> {
    const actor = this.vector.seats[0];
    this.actions[0] = action;
    this.vector.step(this.actions);
    return this.timeStep(actor);
  }

  legalActions(): Action[] {
    return this.vector.legalActions(0);
  }

  /** The view that the observation was made from. */
  view(): View {
    return this.vector.view(0);
  }

  private timeStep(actor: number): TimeStep<Batch> {
    const { observations, masks, seats, rewards, terminated, truncated } = this.vector;
    return {
      observation: observations,
      mask: masks,
      side: SIDE_NAMES[seats[0]],
      reward: rewards[actor],
      rewards: { south: rewards[SOUTH], north: rewards[NORTH] },
      terminated: terminated[0] === 1,
      truncated: truncated[0] === 1,
    };
  }
}
