import { bestOption, type Decider, type Scorer } from '../player.ts';
import { survey } from './plans.ts';
import { pricePieces } from './worth.ts';

/** Decides by scores that need the whole survey. */
export function surveyed(score: Scorer): Decider {
  return (state) => {
    survey(state);
    return bestOption(state, score);
  };
}

/** Decides by scores that need only what the pieces are worth. */
export function priced(score: Scorer): Decider {
  return (state) => {
    pricePieces(state);
    return bestOption(state, score);
  };
}
