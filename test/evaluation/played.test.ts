// A result says what was played, and claims no more.
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportJs } from '../../agents/export/js.node.ts';
import { tactician } from '../../agents/index.ts';
import { ENVIRONMENT_VERSION } from '../../env/index.ts';
import { balanceText } from '../../evaluation/text/balance.ts';
import { elephantText } from '../../evaluation/text/elephants.ts';
import { matchText } from '../../evaluation/text/match.ts';
import { tournamentText } from '../../evaluation/text/tournament.ts';
import { loadGeneral } from '../../models/load.node.ts';
import manifest from '../../package.json' with { type: 'json' };
import { BUILT_IN_IDS, loadScenario } from '../../scenarios/index.ts';
import { scoreLines } from '../../scripts/training-options.ts';
import {
  createInlinePool,
  playMatch,
  playTournament,
  studyBalance,
  studyElephants,
  train,
} from '../../training/index.ts';
import { readCheckpoint } from '../../training/run/checkpoint.ts';
import { curveScores } from '../../training/run/scores.ts';
import { newFolder } from '../support/outside.ts';
import { acies, file } from './support.ts';

const brief = { pool: createInlinePool(), games: 2, maxTurns: 1 };
const playedBy = async (agent, options = {}) => (await playMatch(agent, 'random', { ...brief, ...options })).played;
const agentOf = async (agent) => (await playedBy(agent)).agents[0];
const FINGERPRINT = expect.stringMatching(/^[\da-f]{12}$/);

describe('too few games for the battles', () => {
  const options = { ...brief, scenario: 'all', games: 4 };

  test('are not called all battles by a match', async () => {
    const result = await playMatch('random', 'random', options);
    expect(result.unplayed).toEqual(BUILT_IN_IDS.slice(2));
    expect(result.played.battles.map(({ id }) => id)).toEqual(BUILT_IN_IDS.slice(0, 2));
    expect(matchText(result)).toMatch(new RegExp(`^2 of ${BUILT_IN_IDS.length} battles +4 `, 'm'));
    expect(matchText(result)).not.toContain('all battles');
    const whole = await playMatch('random', 'random', { ...options, scenario: ['zela', 'cannae', 'zela'] });
    expect([whole.unplayed, matchText(whole)]).toEqual([[], expect.stringContaining('all battles')]);
  });

  test('are owned to by a tournament and by final scores', async () => {
    const notice = `Not played: ${BUILT_IN_IDS.slice(2).join(', ')}.`;
    expect(tournamentText(await playTournament(['random'], options))).toContain(notice);
    expect(scoreLines({ random: await playMatch('random', 'random', options) }).join()).toContain(notice);
  });
});

test("a short run's scores and curve take in every battle, and say how many games were cut off", async () => {
  const out = newFolder();
  const { scores } = await train({ scenario: 'all', steps: 64, maxTurns: 2, curveGames: 2 }, { out, workers: 1 });
  const games = 2 * BUILT_IN_IDS.length;
  expect(scores.random.battles.map((battle) => [battle.id, battle.games])).toEqual(BUILT_IN_IDS.map((id) => [id, 2]));
  const text = scoreLines(scores).join('\n');
  expect(text).toContain(`${games} games, ${scores.random.truncated} of them cut off`);
  for (const shown of [text, readFileSync(join(out, 'report.html'), 'utf8')])
    expect(shown).toMatch(/model \(weights \w+, temperature=0.25\), random \(version 1\), aggressor.*Turn limit: 2 /s);

  const reached = new Set();
  const pool = {
    size: 1,
    run(task, stretch) {
      for (let game = stretch.from; game < stretch.to; game++) reached.add(game >> 1);
      return brief.pool.run(task, stretch);
    },
  };
  await curveScores({ state: await readCheckpoint(join(out, 'checkpoint.bin')), learner: {}, pool });
  expect(reached.size).toBe(BUILT_IN_IDS.length);
});

describe('the conditions', () => {
  const terms = { ...brief, seed: 5, with: 'outflanked' };
  const agent = 'general:temperature=0.5,name=warm';

  test.for([
    ['a match', () => playMatch(agent, 'random', terms), matchText],
    ['a tournament', () => playTournament([agent], terms), tournamentText],
    ['a study of balance', async () => (await studyBalance('akragas', { ...terms, agent }))[0], balanceText],
    ['the elephant experiment', () => studyElephants({ ...terms, agent }), elephantText],
  ] as const)('of %s are in its data and its text', async ([, play, textOf]) => {
    const result = await play();
    const { version, environment, seed, maxTurns, agents, battles } = result.played;
    expect([version, environment, seed, maxTurns]).toEqual([manifest.version, ENVIRONMENT_VERSION, 5, 1]);
    expect(agents[0]).toMatchObject({ name: 'warm', version: FINGERPRINT, options: { temperature: 0.5 } });
    expect([battles[0].rules, battles[0].with]).toEqual(Array(2).fill(expect.arrayContaining(['outflanked'])));
    const text = textOf(result);
    expect(text).toContain(`warm (general.safetensors, weights ${agents[0].version}, temperature=0.5)`);
    expect(text).toMatch(/^Battles: .* with .*outflanked/m);
    expect(text).toContain(`Turn limit: 1 player-turn. Seed 5, acies ${manifest.version}`);
  });

  test('of an exploit are in its text', () => {
    const { stdout } = acies(...'exploit random --steps 64 --games 2 --workers 1 --set maxTurns=3'.split(' '));
    expect(stdout).toMatch(/2 of them cut off.*response \(weights \w+, temperature=0.25\), random \(version 1\)/s);
  });

  test.for([
    ['general', { version: FINGERPRINT, options: { temperature: 0.25 } }],
    ['level2', { version: FINGERPRINT, options: { level: 2 } }],
    ['imperator:simulations=2', { version: FINGERPRINT, options: { search: true, simulations: 2 } }],
    ['search', { version: tactician.version, options: { maxSimulations: 128 } }],
    ['tactician:name=other', { version: tactician.version, options: {} }],
  ] as const)('give the options that %s plays with', async ([name, expected]) => {
    const { version, options } = await agentOf(name);
    expect({ version, options }).toEqual(expected);
  });

  test('give the strength that an export was made with, unless another is asked for', async () => {
    const path = file('opponent.mjs', await exportJs(await loadGeneral(), { temperature: 0.75 }));
    expect((await agentOf(path)).options).toEqual({ temperature: 0.75 });
    expect((await agentOf(`${path}:level=1`)).options).toEqual({ level: 1 });
  });

  test('tell apart other weights, other code and another battle under the same names', async () => {
    const model = await loadGeneral();
    const network = (weights) => agentOf({ kind: 'network', name: 'net', model: { ...model, weights } });
    expect((await network(model.weights.slice())).version).toBe((await agentOf('general')).version);
    expect((await network(model.weights.with(0, 9))).version).not.toBe((await agentOf('general')).version);

    const path = file('bot.mjs', "export { default } from './mind.mjs';");
    const mind = join(path, '../mind.mjs');
    writeFileSync(mind, 'export default { act: (view) => view.action(0) };');
    const before = await agentOf(path);
    writeFileSync(mind, 'export default { act: (view) => view.legalActions().at(-1) };');
    expect((await agentOf(path)).version).not.toBe(before.version);

    const akragas = await loadScenario('akragas');
    const battleOf = async (scenario) => (await playedBy('random', { scenario })).battles[0];
    expect(await battleOf(akragas)).toEqual({ id: 'akragas', rules: [], with: [], without: [] });
    expect(await battleOf({ ...akragas, south: { ...akragas.south, hand: 2 } })).toHaveProperty('fingerprint');
  });

  test('name the rules switched off and the plug-ins', async () => {
    const plugins = [resolve('examples/last-stand.mjs')];
    const played = await playedBy('random', { scenario: 'cannae', without: 'CAN-3', with: 'last-stand', plugins });
    expect(played.battles[0]).toMatchObject({ with: ['last-stand'], without: ['hannibals-value'] });
    expect(played.plugins).toEqual([{ file: 'last-stand.mjs', fingerprint: FINGERPRINT }]);
  });
});

test('a player that only lost has a rating with no floor', async () => {
  const result = await playTournament(['random'], { pool: brief.pool, games: 4, anchor: 'tactician' });
  expect(tournamentText(result)).toMatch(/random +-\d+ +[-+]\d+ or less/);
});

describe('balance', () => {
  test('gives every interval of one game some width', async () => {
    const options = { pool: brief.pool, agent: 'aggressor', games: 1, against: 'akragas' };
    const [{ turns, margin, difference }] = await studyBalance('akragas', options);
    for (const { low, high } of [turns, margin, ...Object.values(difference)]) expect(high - low).toBeGreaterThan(1);
  });

  test('says which entry and side each row is about', async () => {
    const akragas = await loadScenario('akragas');
    const rules = [
      { rule: 'outflanked', optional: true },
      { rule: 'ignore-flags', units: { side: 'north', type: 'MI' } },
      { rule: 'ignore-flags', units: { side: 'south' } },
      { rule: 'helmet-cap' },
      { rule: 'opening-ban', side: 'north', cards: 'rally' },
      { rule: 'ruse', targets: { side: 'south' } },
    ];
    const [report] = await studyBalance({ ...akragas, rules }, { ...brief, agent: 'random' });
    expect(report.rules.map(({ entry, side, types }) => [entry, side, ...types].join(' '))).toEqual([
      '2 north MI',
      '3 south',
      '4 both',
      '5 north',
      '6 north',
    ]);
    expect(balanceText(report)).toMatch(/^3 +ignore-flags-2 +Syracuse \(south\) /m);
    expect(balanceText(report)).toContain('ignore-flags-2 (entry 3)');
  });
});
