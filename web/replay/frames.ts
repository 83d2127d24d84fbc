import { type Action, type Game, type GameRecord, replay } from '../../env/index.ts';

export interface Frame {
  game: Game;
  /** How many of the record's actions come before it. */
  step: number;
  /** Undefined where the record stops. */
  played?: Action;
}

/** The position before each decision that had two options or more, and the last. */
export function framesOf(record: GameRecord): Frame[] {
  const game = replay(record, { steps: 0 });
  const frames: Frame[] = [];
  for (const [step, played] of record.actions.entries()) {
    if (game.legalActions().length > 1) frames.push({ game: game.clone(), step, played });
    game.step(played);
  }
  return [...frames, { game, step: record.actions.length }];
}

/** The place of the first frame at that step of the record, or after it. */
export const frameAt = (frames: Frame[], step: number) => frames.findIndex((frame) => frame.step >= step);
