import { expect, test } from 'vitest';
import { createGame, Rng } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { bold, playOn, uniform } from '../../support/policies.ts';

const battles = await Promise.all(['akragas', 'zama', 'crimissos-river'].map((id) => loadScenario(id)));
const begin = (seed: number) => ({ game: createGame(battles[seed % 3], { seed }), rng: new Rng(seed) });

test('games played a step at a time in turn equal the same games played alone', () => {
  const seeds = [0, 1, 2, 3, 4, 5];
  const tables = seeds.map(begin);
  while (tables.some(({ game }) => game.toAct))
    for (const { game, rng } of tables) if (game.toAct) game.step(bold(game, rng));
  for (const seed of seeds) {
    const { game, rng } = begin(seed);
    expect(playOn(game, bold, rng, 9999).events()).toEqual(tables[seed].game.events());
  }
});

test('other players, who roll other numbers of dice, get the same cards and the same run of faces', () => {
  let compared = 0;
  for (let seed = 0; seed < 20; seed++) {
    const games = [bold, uniform].map((policy) => playOn(begin(seed).game, policy, new Rng(seed), 30).events());
    // I Am Spartacus changes the pile. A First Strike changes only who gets a card.
    const draws = games.map((events) => {
      const shuffle = events.findIndex(({ type }) => type === 'shuffle');
      return events
        .slice(0, shuffle < 0 ? undefined : shuffle)
        .flatMap((event) => (event.type === 'draw' ? event.card : []));
    });
    const faces = games.map((events) => events.flatMap((event) => (event.type === 'roll' ? event.faces : [])));
    for (const [one, other] of [draws, faces]) {
      expect(one.slice(0, other.length)).toEqual(other.slice(0, one.length));
      compared += Math.min(one.length, other.length);
    }
  }
  expect(compared).toBeGreaterThan(500);
});
