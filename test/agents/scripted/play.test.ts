import { describe, expect, test } from 'vitest';
import { random, SCRIPTED } from '../../../agents/scripted/index.ts';
import { bestOption } from '../../../agents/scripted/player.ts';
import { createGame, defineRule, Rng, registerRule } from '../../../env/index.ts';
import { generateScenario, loadScenario } from '../../../scenarios/index.ts';
import { expectShare } from '../../support/frequency.ts';
import { play } from '../../support/table.ts';
import { BATTLES, both, playOut } from './games.ts';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => 1000 + seed);

/** The first player's score over the five base battles, with each seed played from both sides. */
function score(one: string, other: string, pairs: number): number {
  const rewards = BATTLES.slice(0, 5).flatMap(({ scenario }) =>
    seeds(pairs).flatMap((seed) => [
      playOut(scenario, { south: one, north: other }, seed).reward('south'),
      playOut(scenario, { south: other, north: one }, seed).reward('north'),
    ]),
  );
  return rewards.reduce((sum, reward) => sum + (reward + 1) / 2, 0) / rewards.length;
}

test('the aggressor beats random play', () => expect(score('aggressor', 'random', 10)).toBeGreaterThanOrEqual(0.95));
test('the tactician beats the aggressor', () => expect(score('tactician', 'aggressor', 4)).toBeGreaterThan(0.8));

test('scores that differ only by rounding are a tie, which the earlier option wins', () => {
  const { state } = createGame(BATTLES[0].scenario).look();
  expect(bestOption(state, (_, choice) => (choice === state.option(0) ? 0.3 : 0.1 + 0.2), state)).toBe(state.option(0));
});

test('the tactician plays the card that makes legions throw a volley', () => {
  const game = play({
    south: 'D6 MI, D7 MI, A7 LI',
    north: 'E7 HI 2',
    rules: [{ rule: 'pilum', units: { type: 'MI' } }, { rule: 'pilum-volley' }],
    cards: { south: ['order-two-units-right', 'darken-the-sky'] },
    command: { south: 2 },
  });
  expect(game.describe(SCRIPTED.tactician.act(game.look(), new Rng(0)))).toBe('card darken-the-sky');
});

test('random takes each legal action equally often', () => {
  const view = createGame(BATTLES[0].scenario).look();
  const rng = new Rng(1);
  const picks = Array.from({ length: 10_000 }, () => random.act(view, rng));
  for (const action of view.legalActions()) expectShare(picks, action, 1 / view.actionCount);
});

test.for(Object.values(SCRIPTED))('$name refuses to act out of turn', (agent) => {
  const view = createGame(BATTLES[0].scenario).look('north');
  expect(() => agent.act(view, new Rng(0))).toThrow(/north has no decision/);
});

// Its steps borrow the names of built-in decisions, with frames that mean nothing of the kind.
registerRule(
  defineRule({
    name: 'auspices',
    summary: 'Each turn begins with idle questions, and offers an idle action.',
    fires: 'Never.',
    parameters: {},
    apply(_, kit) {
      const steps = ['move', 'target', 'parry'].map((name) =>
        kit.question(
          name,
          (state) => state.active,
          () => {},
        ),
      );
      for (const step of steps) kit.phase(1, step);
      kit.specialAction({ replacesCard: false, isAvailable: () => true, take: (state) => state.push(steps[0]) });
    },
  }),
);

describe.for(['aggressor', 'tactician'])('%s', (name) => {
  test("answers a plug-in's decisions", () => {
    const answers = new Set<string>();
    const scenario = { ...BATTLES[0].scenario, rules: [{ rule: 'auspices' }] };
    const game = playOut(scenario, both(name), 1, (now, action) => answers.add(now.describe(action)));
    expect(game.result).toBeDefined();
    expect([...answers]).toEqual(expect.arrayContaining(['move', 'target', 'parry']));
  });

  test.for([
    ['leaves the board for a banner', 'I7 MI, A1 HI', true],
    ['but not with its last unit', 'I7 MI', false],
  ])('%s', ([, south, leaves]) => {
    const rules = [{ rule: 'exit-hexes', units: { side: 'south' }, hexes: 'I7' }];
    const game = play({ south: south as string, north: 'E7 HI', reserves: false, rules }, 'orders I7; select I7');
    expect(game.describe(SCRIPTED[name].act(game.look(), new Rng(0))) === 'leave').toBe(leaves);
  });

  test('brings an ambush on near the enemy', () => {
    const rules = [{ rule: 'ambush', hexes: ['I1', 'I7', 'I10'] }];
    const game = play({ south: 'off HI', north: 'H7 MI 1', rules }, 'card leadership-any-section; ambush');
    expect(game.describe(SCRIPTED[name].act(game.look(), new Rng(0)))).toBe('enter I7');
  });

  test('finishes generated battles with rules mixed at random', () => {
    const games = seeds(20).map((seed) => playOut(generateScenario(seed, { rules: 'mixed' }), both(name), seed));
    expect(games.filter((game) => game.toAct).length).toBe(0);
  });

  test.for([
    ['cannae', ['african-advance', 'cavalry-sweep', 'punic-trick', 'parry']],
    ['grumentum', ['release']],
    ['trebbia', ['ambush']],
    ['zama-legion-1', ['spike']],
  ])('uses the special rules of %s', async ([id, expected]) => {
    const scenario = await loadScenario(id as string, { with: ['optional'] });
    const taken = new Set<string>();
    const hasAll = () => (expected as string[]).every((action) => taken.has(action));
    for (const seed of seeds(12))
      if (!hasAll()) playOut(scenario, both(name), seed, (game, action) => taken.add(game.describe(action)));
    expect([...taken]).toEqual(expect.arrayContaining(expected as string[]));
  });
});
