import { type Action, type Game, type GameRecord, replay } from '../../env/index.ts';

export interface Frame {
  game: Game;
  /** Undefined where the record stops. */
  played?: Action;
}

/** The position before each decision that had two options or more, and the last. */
export function framesOf(record: GameRecord): Frame[] {
  const game = replay(record, { steps: 0 });
  const frames: Frame[] = [];
  for (const played of record.actions) {
    if (game.legalActions().length > 1) frames.push({ game: game.clone(), played });
    game.step(played);
  }
  return [...frames, { game }];
}
