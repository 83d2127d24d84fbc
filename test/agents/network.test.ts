import { expect, test } from 'vitest';
import { networkAgent } from '../../agents/index.ts';
import { CANDIDATE_LAYOUT, createGame, Rng } from '../../env/index.ts';
import { createModel } from '../../models/index.ts';
import { loadScenario } from '../../scenarios/index.ts';

const { contextSize, rowSize } = CANDIDATE_LAYOUT;
const model = createModel({ width: 12, depth: 2, contextSize, rowSize }, 3);
const akragas = await loadScenario('akragas');

test('a side with no decision gets a refusal, never a move', () => {
  const waiting = createGame(akragas).look('north');
  expect(() => networkAgent(model).act(waiting, new Rng(1))).toThrow('north has no decision to make');
});

test('moves are sampled by the softmax at the temperature, and 0 takes the best', () => {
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
