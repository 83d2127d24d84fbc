import { expect, test } from 'vitest';
import { createGame, PLANES_LAYOUT, planes } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { play } from '../../support/table.ts';

const { rows, columns, channels, scalars, size } = PLANES_LAYOUT;
const HEX_BYTES = rows * columns * channels.length;

function encoded(view) {
  const batch = planes.allocate(3);
  planes.encode(view, batch, 1);
  return { data: batch.data.subarray(size, 2 * size) };
}

function cell(data, row, column) {
  const start = (row * columns + column) * channels.length;
  return Object.fromEntries(channels.map((name, at) => [name, data[start + at]]).filter(([, value]) => value));
}

test('a unit is described by what it can do, from the chair of whoever looks', async () => {
  const game = createGame(await loadScenario('zela'), { seed: 1 });
  const sixth = { hill: 1, 'blocks-sight': 1, 'full-blocks': 6, colour: 3, move: 1, 'close-dice': 5, 'back-dice': 5 };
  const more = { 'sword-rolls': 30, retreat: 1, 'presses-on': 1, 'helmet-cap': 1, banners: 1, pilum: 1 };
  // C10 for South is G4 for North.
  expect(cell(encoded(game.look('south')).data, 2, 9)).toEqual({ ...sixth, ...more, 'own-blocks': 6 });
  expect(cell(encoded(game.look('north')).data, 6, 3)).toEqual({ ...sixth, ...more, 'enemy-blocks': 6 });
  expect(cell(encoded(game.look('south')).data, 8, 5)).toEqual({ hill: 1, 'blocks-sight': 1, 'own-objective': 1 });
  expect(cell(encoded(game.look('south')).data, 1, 12)).toEqual({ impassable: 2 });
});

test('an exit shows as an objective, and a unit that is about to enter on each hex open to it', () => {
  const rules = [
    { rule: 'ambush', hexes: 'I2' },
    { rule: 'exit-hexes', units: { side: 'south' }, hexes: 'I7', banners: 2 },
  ];
  const { data } = encoded(play({ south: 'off MC', rules }, 'card leadership-any-section; ambush').look());
  expect(cell(data, 8, 6)).toEqual({ 'own-objective': 2 });
  expect(cell(data, 8, 1)).toMatchObject({ mounted: 1, move: 3, focus: 1 });
});

test('the scalars hold the hand and what is known of the other', async () => {
  const game = createGame(await loadScenario('cannae'), { seed: 1 });
  const { data } = encoded(game.look('north'));
  const scalar = (name) => data[HEX_BYTES + scalars.indexOf(name)];
  const hand = scalars
    .filter((name) => name.startsWith('hand '))
    .flatMap((name) => Array(scalar(name)).fill(name.slice(5)));
  expect(hand).toEqual(game.view('north').hand);
  const names = ['enemy-holds line-command', 'enemy-hand', 'own-banners-needed', 'enemy-banners-needed', 'draw-pile'];
  expect(names.map(scalar)).toEqual([2, 4, 12, 10, 49]);
});
