// The time to answer `advise` in process, from the parsed JSON to the ranking, over the decisions of real games.
import { loadAgent } from '../../agents/open.node.ts';
import { tactician } from '../../agents/scripted/index.ts';
import { Failure } from '../../env/errors.ts';
import { createGame } from '../../env/game/game.ts';
import { Rng } from '../../env/random.ts';
import type { Scenario } from '../../env/scenario.ts';
import { createGuest, type Guest, type Question } from '../../guest/index.ts';
import { type Benchmark, type Figure, secondsFor } from './benchmark.ts';
import { questionOf } from './questions.ts';

const AGENTS = ['consul:search=false', 'general', 'tactician'];
const GAMES = 4;

function questionsIn(scenario: Scenario, seed: number): Question[] {
  const game = createGame(scenario, { seed });
  const rng = new Rng(seed);
  const questions: Question[] = [];
  while (game.toAct) {
    const asked = questionOf(game);
    if (asked) questions.push(JSON.parse(JSON.stringify(asked.question)));
    game.step(tactician.act(game.look(), rng));
  }
  return questions;
}

/** The milliseconds of each answer, over whole passes through the questions. */
async function waitsFor(guest: Guest, questions: Question[], seconds: number): Promise<number[]> {
  const waits: number[] = [];
  const end = performance.now() + 1000 * seconds;
  const ask = async (question: Question) => {
    const reply = await guest.send(question);
    if (!reply.ok) throw new Failure(`A sound question was refused: ${reply.reason}`);
  };
  do for (const question of questions) waits.push(1000 * (await secondsFor(() => ask(question))));
  while (performance.now() < end);
  return waits.sort((one, other) => one - other);
}

export const advise: Benchmark = async ({ scenarios, seconds }) => {
  const questions = Array.from({ length: GAMES }, (_, seed) =>
    questionsIn(scenarios[seed % scenarios.length], seed),
  ).flat();
  const figures: Figure[] = [];
  for (const name of AGENTS) {
    const guest = createGuest({ agent: await loadAgent(name) });
    await waitsFor(guest, questions, seconds / 2);
    const waits = await waitsFor(guest, questions, seconds);
    const mean = waits.reduce((sum, wait) => sum + wait) / waits.length;
    figures.push(
      { name: `advise, ${name}, mean`, value: mean, unit: 'ms' },
      { name: `advise, ${name}, p95`, value: waits[Math.floor(0.95 * waits.length)], unit: 'ms' },
    );
  }
  return figures;
};
