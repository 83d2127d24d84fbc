import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { DEFAULT_TEMPERATURE, exportJs, networkAgent } from '../../agents/index.ts';
import { CANDIDATE_LAYOUT, createGame, Rng } from '../../env/index.ts';
import { createModel } from '../../models/index.ts';
import { BUILT_IN_IDS, loadScenario } from '../../scenarios/index.ts';

const { contextSize, rowSize } = CANDIDATE_LAYOUT;
const model = createModel({ width: 12, depth: 2, contextSize, rowSize }, 3);
const akragas = await loadScenario('akragas');

async function exported(options) {
  const file = join(mkdtempSync(join(tmpdir(), 'acies-')), 'opponent.mjs');
  writeFileSync(file, await exportJs(model, options));
  return import(file);
}

test('P16, P28: in every battle an export plays the legal moves of its network, from either kind of view', async () => {
  const { default: opponent, info } = await exported();
  const agent = networkAgent(model);
  expect(info.temperature).toBe(DEFAULT_TEMPERATURE);
  for (const id of BUILT_IN_IDS) {
    const game = createGame(await loadScenario(id), { seed: 1 });
    for (let step = 0; step < 100 && game.toAct; step++) {
      const view = step % 10 === 0 ? JSON.parse(JSON.stringify(game.view())) : game.look();
      const action = opponent.act(view, new Rng(step));
      expect(opponent.judge(view)).toEqual(agent.judge(game.look()));
      expect(action).toBe(agent.act(game.look(), new Rng(step)));
      game.step(action);
    }
  }
});

test('P17: a side with no decision gets a refusal, never a move', async () => {
  const waiting = createGame(akragas).look('north');
  expect(() => networkAgent(model).act(waiting, new Rng(1))).toThrow('north has no decision to make');
  const { default: opponent } = await exported();
  expect(() => opponent.act(waiting.toJSON())).toThrow('north has no decision to make');
});

test('P29: moves are sampled by the softmax at the temperature, and 0 takes the best', () => {
  const view = createGame(akragas, { seed: 1 }).look();
  const { actions, logits } = networkAgent(model).judge(view);
  const temperature = (Math.max(...logits) - Math.min(...logits)) / 2;
  const odds = logits.map((logit) => Math.exp(logit / temperature));
  const [agent, rng] = [networkAgent(model, { temperature }), new Rng(1)];
  const taken = Array.from({ length: 8000 }, () => agent.act(view, rng));
  for (const [at, action] of actions.entries()) {
    const share = taken.filter((each) => each === action).length / taken.length;
    expect(Math.abs(share - odds[at] / odds.reduce((a, b) => a + b))).toBeLessThan(0.02);
  }
  expect(networkAgent(model, { temperature: 0 }).act(view, rng)).toBe(actions[logits.indexOf(Math.max(...logits))]);
  expect(() => networkAgent(model, { temperature: -1 })).toThrow('A temperature is a number from 0 up');
});

test('an export given no stream samples from its own seed', async () => {
  const { createOpponent } = await exported({ temperature: 100 });
  const view = createGame(akragas, { seed: 1 }).view();
  const moves = (seed) => {
    const opponent = createOpponent({ seed });
    return Array.from({ length: 20 }, () => opponent.act(view));
  };
  expect(moves(1)).toEqual(moves(1));
  expect(moves(1)).not.toEqual(moves(2));
});

test('an export needs no import and no Node API, and its name stays text', async () => {
  const name = "</script>'`\n";
  const source = await exportJs(model, { name });
  expect(source).not.toMatch(/<\/script|^import\b|\bimport\(|\brequire\(/m);
  const script = source.replace(/^export default /m, '').replace(/^export /gm, '');
  const opponent = runInNewContext(script, { atob, TextDecoder });
  const game = createGame(akragas);
  expect(opponent.name).toBe(name);
  expect(game.legalActions()).toContain(opponent.act(game.view()));
});
