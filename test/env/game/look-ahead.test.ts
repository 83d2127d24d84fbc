import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  allObservations,
  createGame,
  defineRule,
  type Game,
  Rng,
  registerRule,
  replay,
  resample,
  restoreGame,
  rollNumber,
} from '../../../env/index.ts';
import { viewEncoder } from '../../../env/observations/observation.ts';
import { BUILT_IN_IDS, generateScenario, loadScenario } from '../../../scenarios/index.ts';
import { hasOptions } from '../../support/battles.ts';
import { importBundled } from '../../support/bundled.ts';
import { checkMerging } from '../../support/look-ahead.ts';
import { bold, playOn } from '../../support/policies.ts';
import { optionsOf, play, type SetUp } from '../../support/table.ts';

const GAMES = Number(process.env.ACIES_GAMES ?? 2);

describe('explicit chance agrees with the ordinary engine', () => {
  const checked = {};
  let checks: typeof import('../../support/look-ahead.ts');
  beforeAll(async () => {
    checks = await importBundled('test/support/look-ahead.ts');
  });

  const withOptions = BUILT_IN_IDS.filter(hasOptions).map((id) => `${id}+optional`);
  test.each([...BUILT_IN_IDS, ...withOptions, 'generated'])('in %s', { timeout: 60_000 * GAMES }, async (name) => {
    const [id, ...switches] = name.split('+');
    const battle = id === 'generated' ? undefined : await loadScenario(id, { with: switches });
    const property = fc.property(fc.noShrink(fc.noBias(fc.maxSafeNat())), (seed) => {
      const scenario = battle ?? generateScenario(seed, { rules: 'mixed' });
      checks.checkOwnDice(scenario, seed);
      checks.checkChosenDice(scenario, seed, checked);
    });
    fc.assert(property, { seed: 1, numRuns: battle ? GAMES : 3 * GAMES });
  });

  test('and those games met the usual kinds of roll', () => {
    const kinds = ['attack', 'fire', 're-roll', 'casualty-check', 'rampage', 'rally', 'orders', 'trumpets'];
    expect(Object.keys(checked)).toEqual(expect.arrayContaining([...kinds, 'frequencies']));
  });
});

/** Stopped before the roll of D7 at E7. */
function attack(setUp: SetUp): Game {
  const game = play(setUp, 'D7 attacks E7');
  game.stepUntilRoll('stand');
  return game;
}

function after(game: Game, dice): Game {
  const next = game.clone();
  next.takeOutcome({ dice });
  return next;
}

const chances = (game: Game) => game.outcomes().map(({ probability }) => probability);
const close = (...numbers: number[]) => numbers.map((number) => expect.closeTo(number, 12));
const DUEL = { south: 'D7 LI', north: 'E7 HI+leader, I1 HI' };

describe('outcomes', () => {
  test('of an attack are its hits and flags, from the fewest hits to the most', () => {
    const game = attack(DUEL);
    expect(game.roll).toEqual({ purpose: 'attack', count: 2, piece: 2, by: 0 });
    expect(chances(game)).toEqual(close(16 / 36, 8 / 36, 1 / 36, 8 / 36, 2 / 36, 1 / 36));
  });

  test('that eliminate the unit are one', () => {
    expect(chances(attack({ south: 'D7 LI', north: 'E7 HI 1, I1 HI' })).at(-1)).toBeCloseTo(11 / 36, 12);
  });

  test("lead on to a leader's check, with the loss already in view", () => {
    const game = after(attack(DUEL), ['red', 'green']);
    expect(game.roll).toMatchObject({ purpose: 'casualty-check', count: 2 });
    expect(chances(game)).toEqual(close(35 / 36, 1 / 36));
    expect(game.view('north').units.find(({ hex }) => hex === 'E7')?.blocks).toBe(3);
    expect(after(game, game.outcomes()[1].dice).view('north').banners.south).toBe(1);
  });

  test("of an elephant's swords make a tree that ends", () => {
    const depthOf = (game: Game) =>
      game.roll ? 1 + Math.max(...game.outcomes().map(({ dice }) => depthOf(after(game, dice)))) : 0;
    expect(depthOf(attack({ south: 'D7 EL', north: 'E7 LI, I1 HI' }))).toBe(4);
  });

  test.each([
    ['re-rolled faces', [{ rule: 'reroll', units: { side: 'south' } }]],
    ['a parry', [{ rule: 'parry' }]],
    ['both', [{ rule: 'parry' }, { rule: 'reroll', units: { side: 'south' }, faces: ['flag', 'helmet'] }]],
  ])('stand for every throw under %s', (_, rules) => {
    expect(checkMerging(attack({ south: 'D7 AX+leader', north: 'E7 MI+leader 2, I1 HI', rules }))).toBe(true);
  });

  test('of Rally count only the dice that some unit can use', () => {
    const game = play({ south: 'D7 MI+leader 3, D8 LI', north: 'I1 HI', cards: { south: ['rally'] } });
    game.stepUntilRoll('card rally');
    const count = game.roll?.count as number;
    expect(chances(game)).toEqual(close((4 / 6) ** count, 1 - (5 / 6) ** count, (5 / 6) ** count - (4 / 6) ** count));
    expect(game.outcomes().map(({ dice }) => optionsOf(after(game, dice)).length)).toEqual([1, 2, 2]);
  });

  test("cover a plug-in's several rolls in one step, and keep every face for one that watches the dice", () => {
    registerRule(
      defineRule({
        name: 'omens',
        summary: 'Rolls two numbered dice after each throw.',
        fires: 'Never.',
        parameters: {},
        apply(_, kit) {
          const total = kit.counter('omens', 0, 0, 99);
          kit.hooks.thrown.push((state, { roller }) => {
            state.setCounter(total, rollNumber(state, 10, 'omen', roller));
            if (rollNumber(state, 6, 'sign', roller, (value) => value === 6) === 6) state.setCounter(total, 99);
          });
        },
      }),
    );
    const game = attack({ ...DUEL, rules: [{ rule: 'omens' }] });
    expect(game.outcomes()).toHaveLength(21);
    const omen = after(game, ['green', 'blue']);
    expect([omen.roll, chances(omen)]).toEqual([
      { purpose: 'omen', count: 1, sides: 10, piece: 0 },
      new Array(10).fill(0.1),
    ]);
    expect(() => omen.takeOutcome({ dice: [11] })).toThrow('one number from 1 to 10, not [11]');
    const sign = after(omen, [7]);
    expect(chances(sign)).toEqual([5 / 6, 1 / 6]);
    expect(sign.outcomes().map(({ dice }) => after(sign, dice).view('south').counters[0].value)).toEqual([7, 99]);
  });
});

describe('a game that is stopped before a roll', () => {
  test('has views and observations in which nobody acts, and has logged no die', () => {
    const game = attack(DUEL);
    expect([game.toAct, game.result, game.legalActions()]).toEqual([undefined, undefined, []]);
    expect(game.view('south')).toMatchObject({ toAct: null, decision: null, legal: [], dice: [] });
    expect(game.events().filter(({ type }) => type === 'roll')).toEqual([]);
    for (const observation of allObservations())
      expect(() => viewEncoder(observation)(game.look('south')), observation.name).not.toThrow();
  });

  test('refuses what needs a decision, and dice that the roll cannot show, and is unchanged', () => {
    const game = attack(DUEL);
    const cells = game.state.cells.slice();
    const calls = [
      () => game.step('done'),
      () => game.stepUntilRoll(0),
      () => game.describe(0),
      () => game.save(),
      () => game.record(),
      () => resample(game.view('south'), new Rng(1)),
    ];
    for (const call of calls) expect(call).toThrow('stopped before a roll');
    for (const dice of [['red'], ['red', 3], ['red', 'axe'], 'red'])
      expect(() => after(game, dice)).toThrow('The attack roll shows 2 of green');
    expect(() => game.takeOutcome(0 as never)).toThrow('one of game.outcomes()');
    expect(game.state.cells).toEqual(cells);
  });

  test('can be saved and recorded again once it has played on', () => {
    const game = after(attack(DUEL), ['green', 'green']);
    expect(() => game.outcomes()).toThrow('not stopped before a roll');
    expect(restoreGame(game.scenario, game.save()).view()).toEqual(game.view());
    expect(replay(game.clone().record()).events()).toEqual(game.events());
  });
});

describe('a fork', () => {
  const futureOf = (game: Game) => playOn(game, bold, new Rng(1), 12).events();

  test('keeps the position, the past and both hands, and nothing of the chance to come', async () => {
    const scenario = await loadScenario('akragas');
    const game = createGame(scenario, { seed: 1, dice: new Array(99).fill('flag') });
    const fork = game.fork(5);
    for (const side of ['south', 'north'] as const)
      expect([fork.view(side), fork.history(side)]).toEqual([game.view(side), game.history(side)]);
    const other = game.clone();
    other.state.scriptedDice = [];
    for (const stream of [0, 1]) other.state.keyStream(stream, 7, 7);
    expect(futureOf(other.fork(5))).toEqual(futureOf(fork));
    const draws = (seed: number) => futureOf(game.fork(seed)).filter(({ type }) => type === 'draw');
    expect(draws(6)).not.toEqual(draws(5));
    expect(game.fork(5, { log: false }).events()).toEqual([]);
    expect(() => fork.record()).toThrow('A fork has none');
    expect(() => game.fork(undefined as never)).toThrow('an Rng or a seed');
  });

  test('of a stopped game rolls its own dice, where a clone rolls those of the game', () => {
    const game = attack(DUEL);
    const rolled = (copy: Game) => {
      while (copy.roll) copy.rollDice();
      return JSON.stringify(copy.events());
    };
    const seeds = [1, 2, 3, 4, 5, 6];
    expect(new Set(seeds.map(() => rolled(game.clone()))).size).toBe(1);
    expect(new Set(seeds.map((seed) => rolled(game.fork(seed)))).size).toBeGreaterThan(3);
  });
});
