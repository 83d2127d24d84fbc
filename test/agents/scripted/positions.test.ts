import { expect, test } from 'vitest';
import { tactician } from '../../../agents/scripted/index.ts';
import { Rng } from '../../../env/index.ts';
import { play } from '../../support/table.ts';
import { POSITIONS } from './positions.ts';

test.for(POSITIONS)('$theme: $why', ({ board, hand, after, answers }) => {
  const game = play(hand ? { ...board, cards: { south: hand }, command: { south: hand.length } } : board, after);
  const played: string[] = [];
  while (game.toAct === 'south' && played.length < answers[0].split('; ').length) {
    const action = tactician.act(game.look(), new Rng(0));
    played.push(game.describe(action));
    game.step(action);
  }
  expect(answers).toContain(played.join('; '));
});
