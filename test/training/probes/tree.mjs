import { Rng } from '../../../dist/env.js';

/**
 * Makes an arena of a small game. `rules(history, chance)` gives `{ result }` for seat 0, or `{ seat, sees, options }`
 * and perhaps `truncated` and `lead`. `sees` numbers what that seat knows, and `chance` is one random number for the game.
 */
export function arenaOf(situations, rules) {
  const maxRows = 3;
  const restore = ({ history, chance }) => ({
    lead: 0,
    ...rules(history, chance),
    history: [...history],
    length: 0,
    observe({ context, contextAt, rows, rowsAt }) {
      context.fill(0, contextAt, contextAt + situations)[contextAt + this.sees] = 1;
      rows.fill(0, rowsAt, rowsAt + this.options * maxRows * situations);
      for (let row = 0; row < this.options; row++) rows[rowsAt + (row * situations + this.sees) * maxRows + row] = 1;
      return this.options;
    },
    step(row) {
      this.history.push(row);
      Object.assign(this, { length: this.history.length }, rules(this.history, chance));
    },
    save() {
      return { history: this.history, chance };
    },
    truncated: false,
  });
  return {
    contextSize: situations,
    rowSize: maxRows * situations,
    maxRows,
    restore,
    start: (seed) => restore({ history: [], chance: new Rng(seed).float() }),
  };
}
