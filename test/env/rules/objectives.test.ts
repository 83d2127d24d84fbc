import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aggressor, createGuest, tactician } from '../../../agents/index.ts';
import { createGame, drawText, Rng } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { bold, playOn } from '../../support/policies.ts';
import { makeScenario } from '../../support/set-up.ts';
import { play, table } from '../../support/table.ts';

const SOUTH = { side: 'south' };
const stop = (hexes, when = 'stop') => [{ rule: 'objective-hexes', units: SOUTH, hexes, when }];
const held = (hexes, more = {}) => [{ rule: 'held-objectives', units: SOUTH, hexes, ...more }];
const CHARGE = { south: 'D7 MC', north: 'E7 MI 1' };
const ADVANCE = 'D7 attacks E7 [blue green*2]; advance';

// biome-ignore format: a table
describe('an objective that scores where a unit stops', () => table([
  ['gives nothing to cavalry that takes its extra hex out of it', { ...CHARGE, rules: stop('E7') }, `${ADVANCE}; ? banners 1-0; move F7; ? banners 1-0`],
  ['scores once the extra hex is declined', { ...CHARGE, rules: stop('E7') }, `${ADVANCE}; decline; ? banners 2-0`],
  ['scores for an extra hex into it', { ...CHARGE, rules: stop('F7') }, `${ADVANCE}; move F7; ? banners 2-0`],
  ['scores at once for foot', { ...CHARGE, south: 'D7 AX', rules: stop('E7') }, `${ADVANCE}; ? banners 2-0`],
  ['scores for cavalry that balks in it', { ...CHARGE, north: 'E7 MI 1, G7 HI', rules: [...stop('E7'), { rule: 'tempers', units: { type: 'MC' }, trumpeters: { type: 'HI' } }] }, `${ADVANCE} [3]; ? banners 2-0`],
  ['may be told to score before the extra hex', { ...CHARGE, rules: stop('E7', 'pause') }, `${ADVANCE}; move F7; ? banners 2-0`],
]));

const HOLDING = { first: 'north', south: 'D7 MI', north: 'E7 HI' } as const;

// biome-ignore format: a table
describe('a held objective', () => table([
  ['is lost when its unit moves off, and can be taken again', { south: 'D7 MI', rules: held('E7', { banners: 2 }) }, 'D7 moves E7; ? banners 2-0; pass 2; E7 moves D7; ? banners 0-0; pass 2; D7 moves E7; ? banners 2-0'],
  ['is held from the start, and lost in a retreat', { ...HOLDING, rules: held('D7') }, '? banners 1-0; E7 attacks D7 [flag green*4]; retreat C7; ? banners 0-0'],
  ['is lost with its unit', { ...HOLDING, rules: held('D7') }, 'E7 attacks D7 [blue*4 green]; ? banners 0-1'],
  ['is lost by a beast that bolts', { south: 'D7 EL', north: 'F7 HI', rules: [{ rule: 'tempers' }, ...held('D7')] }, '[1] [1]; ? banners 0-0'],
  ['gives nothing to a leader, or in passing', { south: 'E7 LI, D5 leader', rules: held(['E8', 'E5']), banners: { south: 1 } }, 'orders E7 D5; E7 moves E9; D5 moves E5; ? banners 0-0'],
  ['nor to cavalry that goes on', { ...CHARGE, rules: held('E7'), banners: { south: 2 } }, `${ADVANCE}; move F7; ? banners 1-0; ? result none`],
  ['can win the game', { south: 'D7 MI', rules: held('E7'), banners: { south: 1 } }, 'D7 moves E7; ? result south'],
  ['does not count while its unit takes another hex', { south: 'D7 MI', rules: [...stop('E7', 'enter'), ...held('D7')], banners: { south: 2 } }, 'D7 moves E7; ? banners 1-0; ? result none'],
  ['may last until the enemy ends on it', { ...HOLDING, rules: held('D7', { lostWhen: 'captured' }) }, 'E7 attacks D7 [flag green*4]; retreat C7; ? banners 1-0; advance; ? banners 0-0'],
  ['changes sides', { ...HOLDING, rules: [...held('D7'), ...held('D7', { units: { side: 'north' } })] }, 'E7 attacks D7 [flag green*4]; retreat C7; advance; ? banners 0-1'],
]));

test('views and drawings show who holds it', () => {
  const view = play({ south: 'D7 MI', rules: held(['D7', 'E7']) }).view('north');
  expect(view.objectives).toMatchObject([{ taken: true, lostWhen: 'left' }, { taken: false }]);
  expect(drawText(view)).toContain('D7 (held), E7');
});

test('in any game the banners are those of the fallen and of the hexes held', async () => {
  const hexes = ['E5', 'E6', 'E7', 'D6', 'F6', 'C7'];
  const rules = ['south', 'north'].flatMap((side) => held(hexes, { units: { side } }));
  const scenario = { ...(await loadScenario('zama')), rules: [{ rule: 'tempers' }, ...rules] };
  const property = fc.property(fc.nat(), (seed) => {
    const game = createGame(scenario, { seed });
    playOn(game, bold, new Rng(seed), 30, () => {
      const { units, banners, decision } = game.view('south');
      if (decision?.name !== 'card') return;
      const fallen = game.events().filter(({ type, piece }) => type === 'eliminated' && game.state.sideOf(piece) === 1);
      const holders = units.filter(({ side, hex }) => side === 'south' && hexes.includes(hex));
      expect(banners.south).toBe(fallen.length + holders.length);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test.each([aggressor, tactician])('$name takes such a hex and keeps it', (agent) => {
  const setUp = { south: 'C7 MI', north: 'I7 HI', reserves: false, rules: held('D7') };
  const game = play(setUp);
  for (let turn = 0; turn < 3; turn++) {
    while (game.toAct === 'south') game.step(agent.act(game.look(), new Rng(1)));
    while (game.toAct === 'north') game.step(game.legalActions().at(-1));
    expect(game.view('south').banners.south).toBe(1);
  }
});

test('a guest follows it from a position that gives no counters', async () => {
  const scenario = makeScenario({ south: 'C7 MI', north: 'I7 HI', reserves: false, rules: held('D7') });
  const units = [
    { side: 'south', type: 'MI', hex: 'D7' },
    { side: 'north', type: 'HI', hex: 'I7' },
  ];
  const position = { hand: scenario.north.cards, units, leaders: [], banners: { south: 1, north: 0 } };
  const guest = createGuest({ agent: aggressor });
  await guest.send({ type: 'open', scenario, bot: 'north', position });
  await guest.send({ type: 'card', card: 'order-three-units-center' });
  const { banners, events } = await guest.send({ type: 'move', from: 'D7', to: 'E7' });
  expect(banners.south).toBe(0);
  expect(events.at(-1)).toMatchObject({
    type: 'banners',
    banners: -1,
    text: 'south loses 1 banner, and has 0 of 9 [Held objectives].',
  });
});
