// The value learner and its kernel.
import { compileBattle } from '../../env/battle/compile.ts';
import { loadConsul } from '../../models/load.node.ts';
import type { Model } from '../../models/model.ts';
import { fieldOf } from '../../models/value/field.ts';
import { ValueNetwork } from '../../models/value/network.ts';
import { addGradient } from '../../training/learners/value/descent.ts';
import { selfPlay } from '../../training/learners/value/self-play.ts';
import { train } from '../../training/run/run.ts';
import { type Benchmark, type BenchOptions, type Figure, perSecond } from './benchmark.ts';
import { inScratchFolder } from './command-line.ts';

const STYLE = { lambda: 0.9, exploration: 0.006, boldness: 0.01, gameTurns: 80 };

function trainFor({ scenarioName, seconds }: BenchOptions, workers: number) {
  const settings = {
    learner: 'value',
    scenario: scenarioName,
    steps: Math.ceil(400_000 * seconds),
    curveGames: 0,
    finalGames: 0,
  };
  return inScratchFolder(async (out) => (await train(settings, { out, workers })).stepsPerSecond);
}

/** Over one game's positions in their order. Those differ more than the options of a decision, which update more quickly still. */
function kernelFigures({ weights }: Model, { scenarios, seconds }: BenchOptions): Figure[] {
  const network = new ValueNetwork(weights);
  const task = { ...STYLE, set: { scenarios: scenarios.slice(0, 1), plugins: [] }, packed: network.packed };
  const [{ experience }] = selfPlay({ ...task, seeds: [0], positions: 1 });
  const { words, targets } = experience;
  const length = words.length / targets.length;
  const eachPosition = (work: (place: number) => void) =>
    perSecond(seconds, () => {
      for (let place = 0; place < targets.length; place++) work(place);
      return targets.length;
    });
  const evaluations = (isFresh: boolean) =>
    eachPosition((place) => {
      for (let word = 0; word < length; word++) network.words[word] = words[place * length + word];
      if (isFresh) network.kernel.forget();
      network.logit();
    });
  network.enter(fieldOf(compileBattle(scenarios[0])));
  let seed = 0;
  const play = () => selfPlay({ ...task, seeds: [++seed], positions: 4096 });
  return [
    { name: 'Value network, fresh', value: evaluations(true), unit: 'evaluations/s' },
    { name: 'Value network, updated', value: evaluations(false), unit: 'evaluations/s' },
    {
      name: 'Value network, gradient',
      value: eachPosition((place) => addGradient(network, experience, place, 0)),
      unit: 'positions/s',
    },
    { name: 'Value self-play, 1 core', value: perSecond(seconds, () => play().length), unit: 'games/s' },
  ];
}

export const value: Benchmark = async (options) => {
  const two = await trainFor(options, 2);
  const one = await trainFor(options, 1);
  return [
    { name: 'Value training, 2 workers', value: two, unit: 'positions/s' },
    { name: 'Value training, 2 workers over 1', value: two / one, unit: 'times' },
    ...kernelFigures(await loadConsul(), options),
  ];
};
