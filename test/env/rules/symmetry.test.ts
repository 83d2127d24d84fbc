import { expect, test, vi } from 'vitest';
import { compileBattle, createGame, Rng, type Scenario } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { hasOptions, VARIED_IDS } from '../../support/battles.ts';
import { OTHER_SIDE, turned } from '../../support/mirror.ts';
import { bold } from '../../support/policies.ts';

// The elephant module breaks ties by column and row. While the turned game plays, those are read from the other chair
// too, so that any other difference shows.
const chair = vi.hoisted(() => ({ columnOf: false, rowOf: false }));
vi.mock('../../../env/board/hex.ts', async (original) => {
  const hexes = await original<typeof import('../../../env/board/hex.ts')>();
  const turning = (name: keyof typeof chair) => (hex: number) => hexes[name](chair[name] ? hexes.seenBy(1, hex) : hex);
  return { ...hexes, columnOf: turning('columnOf'), rowOf: turning('rowOf') };
});

function trace(scenario: Scenario, seed: number): string[] {
  const game = createGame(scenario, { seed, log: false });
  const rng = new Rng(seed);
  const seat = (side: string | undefined) => (side === scenario.first ? 'first' : side in OTHER_SIDE ? 'second' : side);
  const lines: string[] = [];
  while (game.toAct && game.turn <= 60) {
    lines.push(
      `${game.turn} ${seat(game.toAct)} ${game.state.battle.steps[game.state.step].name} ${game.legalActions()}`,
    );
    game.step(bold(game, rng));
  }
  return [...lines, `${seat(game.result)}`];
}

const battles = VARIED_IDS.flatMap((id) => (hasOptions(id) ? ['off', 'on'] : ['off']).map((options) => [id, options]));

test.each(battles)('%s, optional rules %s, plays the same games turned round and renamed', async (id, options) => {
  const loaded = await loadScenario(id);
  const rules = loaded.rules?.map((entry) => ({ ...entry, optional: entry.optional && options === 'off' }));
  const scenario = { ...loaded, rules };
  const mirror = turned(scenario) as Scenario;
  const hasElephantModule = rules?.some(({ rule, optional }) => rule === 'tempers' && !optional);
  expect(mirror.south.units).toHaveLength(scenario.north.units.length);
  // Rows break ties only as the lanes are laid out. In play they belong to lines of sight.
  Object.assign(chair, { columnOf: true, rowOf: true });
  compileBattle(mirror);
  chair.rowOf = false;
  for (let seed = 0; seed < 8; seed++) {
    chair.columnOf = false;
    const original = trace(scenario, seed);
    chair.columnOf = hasElephantModule === true;
    expect(trace(mirror, seed)).toEqual(original);
  }
});
