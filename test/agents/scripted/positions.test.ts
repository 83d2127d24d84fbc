import { expect, test } from 'vitest';
import { play } from '../../support/table.ts';
import { POSITIONS, type Position } from './positions.ts';

function reach({ board, hand, after }: Position) {
  return play(hand ? { ...board, cards: { south: hand }, command: { south: hand.length } } : board, after);
}

test.each(POSITIONS)('the answers are legal: $why', (position) => {
  for (const answer of position.answers) {
    const game = reach(position);
    for (const action of answer.split('; ')) {
      expect(game.toAct).toBe('south');
      game.step(action);
    }
  }
});
