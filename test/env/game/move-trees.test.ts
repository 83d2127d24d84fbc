import { expect, test } from 'vitest';
import { createGame, type Game } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { play } from '../../support/table.ts';

/** The sequences of `depth` actions, or of fewer where `isLeaf` ends one. */
function countLeaves(game: Game, depth: number, isLeaf = (reached: Game) => !reached.toAct): number {
  if (depth === 0 || isLeaf(game)) return 1;
  return game.legalActions().reduce((leaves, action) => {
    const next = game.clone();
    next.step(action);
    return leaves + countLeaves(next, depth - 1, isLeaf);
  }, 0);
}

// Worked out from the rules: no order, plus the ways to give each set of orders times the ways to carry it out.
test.each([
  ['E7 MI', 'order-two-units-center', 1 + (1 + 6)],
  ['E7 LI', 'order-two-units-center', 1 + (1 + 18)],
  ['E7 LC', 'order-two-units-center', 1 + (1 + 60)],
  ['A1 LC', 'order-two-units-left', 1 + (1 + 2 + 4 + 5 + 7)],
  ['C5 MI, G9 MI', 'order-two-units-center', 1 + 2 * 7 + 2 * (1 + 2 * 6 * 7)],
  ['E7 MI+leader', 'order-two-units-center', 1 + 7 + 37 + 2 * (1 + 6 + 36 * 7)],
  ['C6 MI, C7 MI', 'line-command', 1 + 2 * 6 + 2 * (1 + 2 * (3 * 7 + 2 * 6))],
  ['E7 AX', 'move-fire-move', 1 + 19 * 19],
])('%s has, with %s, %i ways to play its turn', (south, card, ways) => {
  const game = play({ south, north: 'I13 HI', reserves: false }, `card ${card}`);
  expect(countLeaves(game, 99, ({ turn }) => turn > 1)).toBe(ways);
});

// Recorded from the engine, to catch any change in what it offers.
test.each([
  ['akragas', [5, 32, 141, 564, 2982]],
  ['ticinus', [5, 34, 132, 692, 3848]],
  ['crimissos-river', [5, 28, 117, 442, 1798]],
  ['baecula', [5, 56, 238, 1087, 6258]],
  ['zama', [5, 46, 298, 1449, 8431]],
])('%s with seed 1 has %j sequences of 1 to 5 actions', async (id, counts) => {
  const game = createGame(await loadScenario(id), { seed: 1, log: false });
  expect([1, 2, 3, 4, 5].map((depth) => countLeaves(game, depth))).toEqual(counts);
});
