// Whose decision it is must say nothing of a hand.
import { expect, test } from 'vitest';
import { aggressor } from '../../../agents/index.ts';
import { Rng, VectorEnv } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';

const army = (hex) => ({ name: hex, hand: 4, banners: 1, units: [{ hex, type: 'HI', blocks: 9 }] });
const duel = { name: 'Duel', first: 'south', south: army('D7'), north: army('E7') };
const open = (scenario, seed, options = {}) =>
  new VectorEnv(scenario, { count: 1, autoreset: 'disabled', hideForcedMoves: true, ...options }).reset({ seed });
const optionsIn = (env) => env.legalActions(0).map((action) => env.view(0).describe(action));

/** South attacks on its first turn, and the game goes on to the next decision. */
function attack(seed, changes = {}) {
  const env = open({ ...duel, south: { ...duel.south, cards: ['order-heavy-troops'] }, ...changes }, seed);
  const wishes = ['card order-heavy-troops', 'order D7', 'done', 'select D7', 'attack E7'];
  for (const wish of wishes) if (optionsIn(env).includes(wish)) env.step([wish]);
  return env;
}
const SEEDS = Array.from({ length: 60 }, (_, seed) => seed);

test('the defender is asked wherever First Strike lies hidden: in its hand, in the pile, or with the attacker', () => {
  const places = new Set();
  for (const seed of SEEDS) {
    const env = attack(seed);
    const holder = ['south', 'north'].find((side) => env.view(0, side).toJSON().hand.includes('first-strike'));
    expect(optionsIn(env)).toEqual(holder === 'north' ? ['stand', 'card first-strike'] : ['stand']);
    places.add(holder ?? 'pile');
  }
  expect(places).toEqual(new Set(['south', 'north', 'pile']));
});

test.for([
  ['the attacker was dealt it by name', { south: { ...duel.south, cards: ['order-heavy-troops', 'first-strike'] } }],
  ['it is barred from the opening hand', { rules: [{ rule: 'opening-ban', side: 'north', cards: 'first-strike' }] }],
] as const)('the defender is not asked when %s', ([, changes]) => {
  const env = attack(1, changes);
  const { units } = env.view(0).toJSON();
  expect(units.find(({ side }) => side === 'north').blocks).toBeLessThan(9);
  expect(optionsIn(env)).not.toContain('stand');
});

test('a card is asked for even from a hand of one kind', () => {
  const south = { ...duel.south, hand: 2, cards: ['line-command', 'line-command'] };
  expect(optionsIn(open({ ...duel, south }, 1))).toEqual(['card line-command']);
});

test.for([undefined, aggressor])(
  'the games are those played without, but for forced answers (%#)',
  async (opponent) => {
    const scenario = await loadScenario('akragas');
    const forced = new Set();
    for (const seed of [1, 2, 3]) {
      const [env, plain] = [true, false].map((hideForcedMoves) => open(scenario, seed, { opponent, hideForcedMoves }));
      const rng = new Rng(seed);
      while (env.legalActions(0).length > 0) {
        const action = aggressor.act(env.view(0), rng);
        if (env.legalActions(0).length === 1) forced.add(env.view(0).toJSON().decision.name);
        else {
          expect([env.seats, env.legalActions(0)]).toEqual([plain.seats, plain.legalActions(0)]);
          plain.step([action]);
        }
        env.step([action]);
      }
      expect(env.view(0, 'south').toJSON()).toEqual(plain.view(0, 'south').toJSON());
    }
    forced.delete('card');
    expect(forced).toEqual(new Set(['respond']));
  },
);
