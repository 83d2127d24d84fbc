// What every export says about itself, so that a program with none of this library can use it and check it.

import { InputError } from '../../env/errors.ts';
import { createGame } from '../../env/game/game.ts';
import type { View } from '../../env/game/view.ts';
import { sliceOf } from '../../env/observations/batch.ts';
import { viewEncoder } from '../../env/observations/observation.ts';
import { Rng } from '../../env/random.ts';
import { ACTION_COUNT, actionName } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { feedsOf, inputPorts, OUTPUT_PORTS } from '../../models/export/ports.ts';
import { inputsFor } from '../../models/inputs.ts';
import type { Architecture, Model } from '../../models/model.ts';
import manifest from '../../package.json' with { type: 'json' };
import { builtIn } from '../../scenarios/built-in.ts';
import { DEFAULT_TEMPERATURE, networkAgent } from '../network.ts';

const EXPORT_FORMAT = 1;
const ACTION_NAMES = Array.from({ length: ACTION_COUNT }, (_, action) => actionName(action));

/** An export holds no network or features in the user's own code, so it takes only models that need none. */
export function checkExportable({ tfjs, features }: Architecture): void {
  if (tfjs) throw new InputError('A tfjs model cannot be exported. Write the network on the public operations.');
  if (features) throw new InputError(`A model with the features "${features.name}" cannot be exported.`);
}

export interface DescriptionOptions {
  name?: string;
  /** What the logits are meant to be divided by. */
  temperature?: number;
}

export function describeModel({ architecture }: Model, options: DescriptionOptions) {
  checkExportable(architecture);
  const { name = 'opponent', temperature = DEFAULT_TEMPERATURE } = options;
  const { name: encoding, columns } = inputsFor(architecture);
  return {
    format: EXPORT_FORMAT,
    environment: ENVIRONMENT_VERSION,
    version: manifest.version,
    name,
    temperature,
    encoding,
    inputs: inputPorts(architecture),
    outputs: OUTPUT_PORTS,
    columns,
    actions: ACTION_NAMES,
  };
}

const SAMPLED_DECISIONS = ['card', 'order', 'move', 'target'];

/** The first decision of each of a few kinds in a random game, for the two sides in turn. */
function samplePositions(): View[] {
  const rng = new Rng(1);
  const game = createGame(builtIn('akragas'), { seed: 1, log: false });
  return SAMPLED_DECISIONS.map((kind, place) => {
    while (game.view().decision?.name !== kind || game.state.chooser !== place % 2)
      game.step(rng.pick(game.legalActions()));
    return game.look();
  });
}

/** Views, each with what `judge` says of it. */
export function viewVectors(model: Model) {
  const agent = networkAgent(model);
  return samplePositions().map((view) => ({ view, ...agent.judge(view) }));
}

/** The description of a graph, with test vectors in which every tensor is flat. */
export function describeGraph(model: Model, options: DescriptionOptions) {
  const description = describeModel(model, options);
  const observation = inputsFor(model.architecture);
  const encode = viewEncoder(observation);
  const testVectors = viewVectors(model).map(({ view, actions, logits, value }) => {
    const feeds = Object.entries(feedsOf(observation.space, sliceOf(observation.space, encode(view))));
    const inputs = Object.fromEntries(feeds.map(([name, { data }]) => [name, data]));
    return { actions, inputs, outputs: { logits, value: [value] } };
  });
  return { ...description, testVectors };
}
