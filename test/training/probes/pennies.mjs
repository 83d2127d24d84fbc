import { arenaOf } from './tree.mjs';

// Each seat picks in secret. The only equilibrium plays the first option 1/4 of the time for seat 0 and 3/8 for seat 1.
const PAYOFF = [
  [1, -0.5],
  [-0.25, 0.25],
];

export default arenaOf(2, (history) =>
  history.length === 2
    ? { result: PAYOFF[history[0]][history[1]] }
    : { seat: history.length, sees: history.length, options: 2 },
);
