import { describe, expect, test } from 'vitest';
import { ACTION_COUNT, createGame, InputError, Rng, replay, resample, restoreGame } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { bold, playOn } from '../../support/policies.ts';
import { makeScenario } from '../../support/set-up.ts';

const akragas = await loadScenario('akragas');
const finished = () => playOn(createGame(akragas, { seed: 1 }), bold, new Rng(1), 9999);

function expectRefusal(attempt: () => unknown, cause: RegExp) {
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(cause);
}

/** Copies of some JSON, each with one value replaced. */
function* damaged(whole, replacements: unknown[], path: string[] = [], part = whole) {
  for (const key of Object.keys(part).slice(0, Array.isArray(part) ? 1 : undefined)) {
    for (const replacement of replacements) {
      const copy = structuredClone(whole);
      path.reduce((inner, step) => inner[step], copy)[key] = replacement;
      yield [[...path, key].join('.'), copy];
    }
    if (typeof part[key] === 'object' && part[key] !== null)
      yield* damaged(whole, replacements, [...path, key], part[key]);
  }
}

describe('actions', () => {
  test('every action that is not legal throws and changes nothing', () => {
    const game = createGame(akragas, { seed: 2 });
    const rng = new Rng(2);
    playOn(game, bold, rng, 30, () => {
      const legal = game.legalActions();
      expect(legal.length).toBeGreaterThan(1);
      if (rng.below(40) > 0) return;
      const before = [game.save(), game.record(), game.events()];
      for (let action = -1; action <= ACTION_COUNT; action++)
        if (!legal.includes(action)) expect(() => game.step(action)).toThrow(InputError);
      expect([game.save(), game.record(), game.events()]).toEqual(before);
    });
  });

  test.each([
    ['move D7', /"move D7" is not a legal action for south now\. The legal ones are: card order-/],
    [255, /Action 255 \(done\) is not legal for south/],
    [226.5, /226.5 is not an action/],
    [Number.NaN, /NaN is not an action/],
    [undefined, /undefined is not an action/],
    [null, /null is not an action/],
    [Promise.resolve(230), /Promise.* is not an action/],
  ])('%s is refused with the legal ones', (action, cause) => {
    expectRefusal(() => createGame(makeScenario({})).step(action), cause);
  });

  test('text may be in any case and spacing', () => {
    const game = createGame(makeScenario({ south: 'C7 MI' }));
    for (const text of [' CARD  Order-Three-Units-Center\r\n', 'order c7']) game.step(text);
    expect(game.view().units[0]).toMatchObject({ hex: 'C7', ordered: true });
  });

  test('a finished game has no actions and takes none', () => {
    const game = finished();
    expect([game.toAct, game.legalActions()]).toEqual([undefined, []]);
    expectRefusal(() => game.step('done'), /game is over/);
    expectRefusal(() => game.describe(255), /game is over/);
  });

  test('a side is south or north', () =>
    expectRefusal(() => finished().view('Carthage'), /"south" or "north", not "Carthage"/));
});

describe('a new game', () => {
  test.each([
    [{ seed: 1.5 }, /seed must be a whole number, not 1.5/],
    [{ seed: 2 ** 60 }, /seed must be a whole number/],
    [{ seed: '1' }, /seed must be a whole number, not the string 1/],
    [{ dice: ['skull'] }, /"skull" is not a die result/],
    [{ dice: [0] }, /"0" is not a die result/],
    [{ dice: 'sword' }, /Scripted dice are a list/],
    [{ dice: new Array(40_000).fill('flag') }, /at most 32767/],
  ])('refuses bad options: %#', (options, cause) => expectRefusal(() => createGame(akragas, options), cause));

  test('refuses a number where a battle die is rolled', () => {
    const scenario = makeScenario({ cards: { south: ['i-am-spartacus'] } });
    expectRefusal(() => createGame(scenario, { dice: [3] }).step('card i-am-spartacus'), /die 1 is a number/);
  });

  test.each(['akragas', undefined, loadScenario('akragas')])('refuses %s for a scenario', (scenario) =>
    expectRefusal(() => createGame(scenario), /not a scenario.*await loadScenario/),
  );

  test.each([
    [{ south: 'C7 MI, C7 HI' }, /share a hex/],
    [{ south: 'C7 MI', north: 'C7 leader' }, /shares a hex with an enemy/],
    [{ south: 'B13 MI' }, /"B13" is not a hex/],
    [{ command: { south: 13 } }, /south\.hand/],
    [{ rules: [{ rule: 'flying' }] }, /no rule "flying"/],
  ])('refuses an impossible set-up: %j', (setUp, cause) =>
    expectRefusal(() => createGame(makeScenario({ ...setUp, randomHands: true })), cause),
  );
});

describe('saved games', () => {
  const saved = createGame(akragas, { seed: 1, dice: ['flag', 6], askAlways: true }).save();

  test('keep scripted dice and askAlways, from a Buffer at any offset', () => {
    expect(restoreGame(akragas, Buffer.from([0, ...saved]).subarray(1)).save()).toEqual(saved);
  });

  test('are refused if any byte changes', () => {
    for (let at = 0; at < saved.length; at++)
      expect(() => restoreGame(akragas, saved.with(at, saved[at] ^ (1 << (at % 8))))).toThrow(InputError);
  });

  test.each([
    ['cut short', saved.slice(0, -2), /damaged/],
    ['a byte too long', Uint8Array.of(...saved, 0), /damaged/],
    ['empty', new Uint8Array(), /damaged/],
    ['not bytes', [...saved], /Uint8Array/],
    ['of a later format', saved.with(0, 2), /saved in format 2/],
  ])('are refused if %s', (_, bytes, cause) => expectRefusal(() => restoreGame(akragas, bytes), cause));

  test('are refused for another battle, or other hands', async () => {
    const others = [await loadScenario('ticinus'), { ...akragas, south: { ...akragas.south, hand: 2 } }];
    for (const other of others) expectRefusal(() => restoreGame(other, saved), /is not one of/);
  });
});

describe('records and views', () => {
  const record = JSON.parse(JSON.stringify(finished().record()));

  test('a record replays in part', () => {
    expect(replay(record, { steps: 7 }).record().actions).toEqual(record.actions.slice(0, 7));
    expectRefusal(() => replay(record, { steps: -1 }), /steps/);
  });

  test.each([
    [{ format: 2 }, /reads records of format 1/],
    [{ environment: 0 }, /plays environment/],
    [{ seed: undefined }, /^The record has no "seed"\.$/],
    [{ actions: ['stand'] }, /^The record's "actions" cannot be used: each must be a whole number\.$/],
    [{ actions: record.actions.with(0, 255) }, /goes wrong at action 1\./],
    [{ actions: [...record.actions, 255] }, /game is over/],
    [{ actions: record.actions.slice(0, -1) }, /plays to no end/],
    [{ result: 'draw' }, /says that the result was draw/],
    [{ scenario: { name: 'Akragas' } }, /not a scenario/],
    [{ scenario: { ...record.scenario, terrain: { lava: ['A1'] } } }, /terrain: .*lava/],
    [
      { scenario: { ...record.scenario, north: { ...record.scenario.north, units: [{ type: 'HI' }] } } },
      /north\.units\.0\.hex/,
    ],
  ])('a broken record is refused: %#', (change, cause) => expectRefusal(() => replay({ ...record, ...change }), cause));

  test('a file of another kind is called what it is', () => {
    expectRefusal(() => replay(record.scenario), /^That is a scenario, and not a game record\. Records come from/);
    for (const other of [{}, [], null, 7]) expectRefusal(() => replay(other), /^That is not a game record\./);
  });

  test('no wrong value anywhere in a record gives anything but an InputError', () => {
    const scenario = makeScenario({
      south: 'C7 MI+leader 3/3 #old, B7 leader #young',
      terrain: { hill: 'E5', rampart: 'E7 SW SE' },
      rules: [{ rule: 'ignore-flags', id: 'firm', ref: ['X-1'], optional: false, units: { tag: 'old' } }],
    });
    const short = playOn(createGame(scenario, { dice: ['flag'] }), bold, new Rng(1), 2).record();
    const outcomes = { refused: 0, played: 0 };
    for (const [path, broken] of damaged(short, [undefined, null, -1, 1e9, 'constructor', [], [null], {}])) {
      try {
        replay(broken).view('south');
        outcomes.played++;
      } catch (error) {
        expect(error, path).toBeInstanceOf(InputError);
        outcomes.refused++;
      }
    }
    expect(outcomes.refused).toBeGreaterThan(outcomes.played);
  });

  test('a game without a past has no record', () => {
    expectRefusal(() => createGame(akragas, { log: false }).record(), /log on/);
    expectRefusal(() => restoreGame(akragas, finished().save()).record(), /from a seed/);
  });

  const view = createGame(akragas).view();
  test.each([
    [null, /not a view/],
    ['south', /not a view/],
    [{ ...view, side: 'east' }, /not a view/],
    [{ ...view, environment: 0 }, /of environment 0/],
    [{ ...view, position: [1, 2] }, /does not belong/],
    [{ ...view, scenario: { ...akragas, first: 7 } }, /first/],
  ])('a broken view is refused: %#', (broken, cause) => expectRefusal(() => resample(broken, new Rng(1)), cause));
});
