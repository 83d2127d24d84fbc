import { arenaOf } from './tree.mjs';

// A random seat either wins 0.7 or takes a lead of 1 that wins nothing.
export default arenaOf(2, (history, chance) => {
  const seat = chance < 0.5 ? 0 : 1;
  const sign = 1 - 2 * seat;
  if (history.length === 0) return { seat, sees: seat, options: 2 };
  return history[0] === 0 ? { result: 0.7 * sign } : { result: 0, lead: sign };
});
