// Shipped and users' weights depend on these numbers. Unlike the golden files, they are never regenerated.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { aggressor, networkAgent, random, tactician } from '../../agents/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { viewEncoder } from '../../env/observations/observation.ts';
import { loadGeneral } from '../../models/index.ts';
import { inputSizes, inputsOf } from '../../models/inputs.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { playMatch } from '../../training/index.ts';

const BATTLES = ['akragas', 'crimissos-river', 'ticinus', 'baecula', 'great-plains', 'grumentum', 'cannae', 'zela'];
const pinned = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

function playOut(scenario, [south, north], seed, watch) {
  const game = createGame(scenario, { seed });
  const rng = new Rng(seed);
  while (game.toAct && game.turn <= 40) {
    const action = { south, north }[game.toAct].act(game.look(), rng);
    watch(game, action);
    game.step(action);
  }
  return game;
}

async function digestsOf(encoding) {
  const sizes = inputSizes(encoding);
  const lines = [];
  for (const id of BATTLES) {
    const digest = createHash('sha256');
    const games = [
      [await loadScenario(id), [aggressor, aggressor]],
      [await loadScenario(id, { with: ['optional'] }), [aggressor, random]],
    ];
    for (const [seed, [scenario, players]] of games.entries()) {
      const encode = viewEncoder(inputsOf(encoding));
      playOut(scenario, players, seed, (game) => {
        const { context, rows, rowCount } = encode(game.look());
        digest.update(context).update(rows.subarray(0, rowCount * sizes.rowSize));
      });
    }
    lines.push(`${id.padEnd(16)} ${digest.digest('hex').slice(0, 16)}\n`);
  }
  return lines.join('');
}

test.each(['candidates', 'tactics', 'planes'])('the encoding %s gives the same numbers', async (encoding) => {
  expect(await digestsOf(encoding)).toBe(pinned(`${encoding}.txt`));
});

test('general makes the same moves against the tactician', async () => {
  const turns = [];
  const players = [networkAgent(await loadGeneral()), tactician];
  const game = playOut(await loadScenario('cannae', { with: ['optional'] }), players, 1, (now, action) => {
    turns[now.turn] ??= [`${now.turn}:`];
    if (now.toAct === 'south') turns[now.turn].push(`${now.describe(action)};`);
  });
  const lines = [...turns.flatMap((words) => words.join(' ')), `result: ${game.result}`];
  expect(`${lines.join('\n')}\n`).toBe(pinned('general.txt'));
});

test('general is far stronger than the aggressor', async () => {
  const { low } = await playMatch('general', 'aggressor', { scenario: BATTLES, games: 48, seed: 14, workers: 1 });
  expect(low).toBeGreaterThan(0.7);
});
