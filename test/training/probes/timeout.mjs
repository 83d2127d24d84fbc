import { arenaOf } from './tree.mjs';

// A random seat either takes 0.4 or goes on to a position that is worth 0.8 to it, where the other seat has a move that
// changes nothing. A time limit cuts off three in four of those games, so counting them as draws would rate it 0.2.
export default arenaOf(4, (history, chance) => {
  const seat = Math.floor(chance * 8) % 2;
  const sign = 1 - 2 * seat;
  if (history.length === 0) return { seat, sees: seat, options: 2 };
  if (history[0] === 0) return { result: 0.4 * sign };
  if (history.length === 1) return { seat: 1 - seat, sees: 2 + seat, options: 2, truncated: chance >= 0.25 };
  return { result: 0.8 * sign };
});
