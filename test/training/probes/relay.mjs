import { arenaOf } from './tree.mjs';

// Seats act in the order 0, 0, 1, 0. Each right pick, which depends on a coin that both see, is worth 1/4 to its maker.
const SEATS = [0, 0, 1, 0];
export const rightPick = (move, coin) => (move + coin) % 3;

export default arenaOf(8, (history, chance) => {
  const coin = chance < 0.5 ? 0 : 1;
  const gain = (pick, move) => (pick === rightPick(move, coin) ? 0.25 - SEATS[move] / 2 : 0);
  if (history.length === 4) return { result: history.reduce((sum, pick, move) => sum + gain(pick, move), 0) };
  return { seat: SEATS[history.length], sees: 2 * history.length + coin, options: 3 };
});
