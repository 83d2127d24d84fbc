import { distance, seenBy } from '../../../env/board/hex.ts';
import { type Game, HEX_COUNT, type Rng } from '../../../env/index.ts';
import { DECLINE, DONE } from '../../../env/state/actions.ts';

/** A random action that leans toward doing something, and toward moves that close with the enemy. */
export function pickFight(game: Game, rng: Rng): number {
  const { state } = game;
  const actions = game.legalActions();
  const draw = () => actions[rng.below(actions.length)];
  const weariness = (action: number) => {
    if (action === DONE || action === DECLINE) return 99;
    if (action >= HEX_COUNT) return 0;
    const hex = seenBy(state.chooser, action);
    const gaps = state.battle.profiles.map(({ side }, piece) => (side === state.chooser ? 98 : distance(hex, state.hexOf(piece))));
    return Math.min(...gaps);
  };
  const [one, other] = [draw(), draw()];
  return weariness(other) < weariness(one) ? other : one;
}
