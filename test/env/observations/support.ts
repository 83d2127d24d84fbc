import { expect } from 'vitest';
import { createGame, Rng } from '../../../env/index.ts';

const MARGIN = 8;
const DIRTY = 99;

export function encoderOf({ contextSize, rowSize, maxRows, row }, write) {
  const context = new Float32Array(contextSize + 2 * MARGIN);
  const rows = new Float32Array((maxRows + 1) * rowSize + MARGIN);

  /** Encodes into dirty buffers, and checks that nothing outside the observation is touched. */
  function encode(view) {
    const end = MARGIN + view.actionCount * rowSize;
    context.fill(DIRTY);
    rows.fill(DIRTY, 0, end + rowSize);
    const count = write(view, { context, contextAt: MARGIN, rows, rowsAt: MARGIN });
    const margins = [
      context.subarray(0, MARGIN),
      context.subarray(-MARGIN),
      rows.subarray(0, MARGIN),
      rows.subarray(end, end + rowSize),
    ];
    if (count !== view.actionCount || !margins.every((margin) => margin.every((value) => value === DIRTY)))
      throw new Error('The encoder wrote outside its observation.');
    return { context: context.slice(MARGIN, -MARGIN), rows: rows.slice(MARGIN, end) };
  }

  function featuresOf(game, text) {
    const view = game.look();
    const at = view.legalActions().findIndex((action) => view.describe(action) === text);
    expect(at).toBeGreaterThanOrEqual(0);
    const encoded = encode(view);
    return Object.fromEntries(Object.keys(row).map((name, column) => [name, encoded.rows[at * rowSize + column]]));
  }

  return { featuresOf };
}

/** Random play that seldom passes, so that the armies meet. */
export function* positions(scenario, seed) {
  const game = createGame(scenario, { seed, log: false, askAlways: seed % 4 === 3 });
  const rng = new Rng(seed);
  while (game.toAct && game.turn <= 70) {
    yield game;
    const actions = game.legalActions();
    const [first, second] = [rng.pick(actions), rng.pick(actions)];
    game.step(Math.max(first, second) >= 113 ? Math.min(first, second) : Math.max(first, second));
  }
  yield game;
}

const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
export const same = (a, b) => bytesOf(a).equals(bytesOf(b));

export const rough = {
  name: 'Rough ground',
  first: 'south',
  terrain: {
    marsh: ['E5', 'F5', 'F6', 'D5'],
    wall: ['E2', 'A7'],
    forest: ['E9'],
    rampart: [{ hex: 'E10', sides: ['SW'] }],
  },
  south: {
    name: 'S',
    hand: 6,
    banners: 9,
    units: [...['D4', 'D6', 'D7', 'D8'].map((hex) => ({ hex, type: 'HC', leader: hex })), { hex: 'A7', type: 'MI' }],
  },
  north: {
    name: 'N',
    hand: 6,
    banners: 9,
    units: ['E6', 'E7', 'F7', 'F8'].map((hex) => ({ hex, type: 'EL', leader: hex })),
  },
};

/** Nobody can move, so a flagged elephant must crush the two led units behind it. */
export const crowded = {
  ...rough,
  north: { ...rough.north, units: ['E7', 'F6', 'F7'].map((hex) => ({ hex, type: 'EL', blocks: 9, leader: hex })) },
  rules: [{ rule: 'movement', pieces: {}, hexes: 0 }],
};
