// ACIES_GAMES sets the games of each battle, and ACIES_BATTLES picks battles:
//   ACIES_GAMES=20000 ACIES_BATTLES=akragas,zama+optional,generated npx vitest run random-games
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { BUILT_IN_IDS, generateScenario, loadScenario } from '../../scenarios/index.ts';
import { hasOptions } from '../support/battles.ts';
import { importBundled } from '../support/bundled.ts';

const GAMES = Number(process.env.ACIES_GAMES ?? 60);
const withOptions = BUILT_IN_IDS.filter(hasOptions).map((id) => `${id}+optional`);
const NAMES = process.env.ACIES_BATTLES?.split(',') ?? [...BUILT_IN_IDS, ...withOptions, 'generated'];

let checks: typeof import('../support/random-games.ts');

beforeAll(async () => {
  checks = await importBundled('test/support/random-games.ts');
});

test.each(NAMES)('random games of %s break no invariant', { timeout: 120_000 + 100 * GAMES }, async (name) => {
  const [id, ...switches] = name.split('+');
  const battle = id === 'generated' ? undefined : await loadScenario(id, { with: switches });
  const tally = { games: 0, audited: 0, ended: 0, turns: 0 };
  const property = fc.property(fc.noShrink(fc.noBias(fc.maxSafeNat())), (seed) => {
    const scenario = battle ?? generateScenario(seed, { rules: (['none', 'some', 'mixed'] as const)[seed % 3] });
    const isAudited = tally.games < (battle ? 2 : 20) || tally.games % 200 === 0;
    const game = (isAudited ? checks.auditedGame : checks.quickGame)(scenario, seed);
    tally.games++;
    tally.audited += Number(isAudited);
    tally.ended += Number(game.result !== undefined);
    tally.turns += game.turn;
  });
  fc.assert(property, { seed: 1, numRuns: GAMES });
  expect(tally.ended, 'games that were fought to the end').toBeGreaterThan(GAMES / 2);
  if (process.env.ACIES_GAMES) console.log(name, tally);
});
