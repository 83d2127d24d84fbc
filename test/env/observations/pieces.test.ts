import { expect, test } from 'vitest';
import { createGame, hexName, pieces } from '../../../env/index.ts';
import { viewEncoder } from '../../../env/observations/observation.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { play } from '../../support/table.ts';

const encode = viewEncoder(pieces);

function piecesOf(view) {
  const batch = encode(view);
  const names = pieces.columns.pieces;
  return Array.from({ length: batch.axes.piece.counts[0] }, (_, line) => ({
    ...Object.fromEntries(names.map((name, column) => [name, batch.pieces[line * names.length + column]])),
    hex: hexName(batch.pieceHexes[line]),
  }));
}

/** By action, the hexes of its piece and its target, and the hex that it concerns. For South, so that none is turned. */
function subjectsOf(game) {
  const view = game.look('south');
  const { rowPieces, rowTargets, rowHexes, pieceHexes } = encode(view);
  const subjects = (row) =>
    [pieceHexes[rowPieces[row]], pieceHexes[rowTargets[row]], rowHexes[row]].map(hexName).join(' ');
  return Object.fromEntries(view.legalActions().map((action, row) => [view.describe(action), subjects(row)]));
}

const SET_UP = { south: 'D7 HI+leader, C7 LI', north: 'F7 MC 2/3', cards: { south: ['order-two-units-center'] } };

test("the viewer's pieces come first, each with its hex, profile and status", () => {
  const game = play(SET_UP, 'card order-two-units-center; order D7');
  // The set-up adds a unit in each corner.
  expect(piecesOf(game.look('south')).filter(({ x }) => Math.abs(x) < 1)).toMatchObject([
    { hex: 'D7', enemy: 0, leader: 0, blocks: 1, attached: 1, ordered: 1, mayMove: 1, rank: 3 / 8 },
    { hex: 'C7', attached: 0, ordered: 0, range: expect.closeTo(Math.log2(3) / 2) },
    { hex: 'D7', leader: 0.5, attached: 1 },
    { hex: 'F7', enemy: 1, blocks: 0.5, mounted: 0.5 },
  ]);
  expect(piecesOf(game.look('north'))[0]).toMatchObject({ hex: 'D6', enemy: 0, rank: 3 / 8 });
});

test('each action names the piece, the target and the hex that it concerns', () => {
  const after = (actions) => subjectsOf(play(SET_UP, `card order-two-units-center${actions}`));
  expect(after('')).toMatchObject({ 'order C7': 'C7 off C7', done: 'off off off' });
  expect(after('; order D7; done; select D7')['move E7']).toBe('D7 off E7');
  expect(after('; order D7; done; select D7; move E7; done; select E7')['attack F7']).toBe('E7 F7 F7');
  const attacked = { south: 'E7 LI', north: 'F7 HI', first: 'north', cards: { north: ['order-heavy-troops'] } };
  const game = play(attacked, 'card order-heavy-troops; order F7; done; done; select F7; attack E7');
  expect(subjectsOf(game).evade).toBe('E7 F7 E7');
});

test('a force in ambush is listed with no hex', async () => {
  const listed = piecesOf(createGame(await loadScenario('trebbia')).look('south'));
  expect(listed.filter((piece) => !piece['on-board']).map(({ hex, enemy, blocks }) => [hex, enemy, blocks])).toEqual([
    ['off', 1, 0.75],
    ['off', 1, 1],
    ['off', 1, 1],
    ['off', 1, 0.25],
  ]);
});
