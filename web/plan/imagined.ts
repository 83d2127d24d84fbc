import { type Game, Rng, resample, restoreGame, type View } from '../../env/index.ts';

/** A game that the view could be of, which keeps a log from here on and stops at every decision. */
export function imagined(look: View): Game {
  const game = restoreGame(look.state.battle.scenario, resample(look, new Rng(0)).save());
  game.state.askAlways = true;
  return game;
}
