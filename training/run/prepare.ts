// From settings to the first checkpoint. Whatever can be refused is refused here, before anything is written.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../env/errors.ts';
import { deriveSeed } from '../../env/random.ts';
import { traceNetwork } from '../../models/graph.ts';
import { inputSizes } from '../../models/inputs.ts';
import { loadModel } from '../../models/load.node.ts';
import { type Architecture, createModel, type Model, type OwnCode } from '../../models/model.ts';
import {
  checkOwnCode,
  featuresFor,
  loadFeatures,
  loadNetworkModule,
  openRawNetwork,
} from '../../models/own-code.node.ts';
import { loadScenarioSet, type ScenarioSet } from '../../scenarios/set.ts';
import { battleArena } from '../battles/arena.ts';
import { resolveOpponents } from '../battles/rivals.ts';
import { createLearner } from '../ppo/ppo.ts';
import type { Settings } from '../settings.ts';
import type { Checkpoint } from './checkpoint.ts';

const startBackend = async ({ backend }: Settings) =>
  (await import('../../models/tfjs/backend.tfjs.ts')).useBackend(backend);

async function newModel(settings: Settings, code: OwnCode): Promise<Model> {
  const { width, depth } = settings;
  const seed = deriveSeed(settings.seed, 'weights');
  const own = code.network ? await loadNetworkModule(code.network) : undefined;
  const found = code.features ? await loadFeatures(code.features) : undefined;
  const features = found && { name: found.name, context: found.context, row: found.row };
  const architecture: Architecture = {
    width,
    depth,
    features,
    ...inputSizes(own?.encoding ?? settings.encoding, features),
  };
  const { network, tfjs } = own ?? {};
  if (!own && settings.critic > 0) architecture.critic = settings.critic;
  if (network) architecture.graph = traceNetwork((ops, inputs) => network(ops, inputs, { width, depth }));
  if (!tfjs) return createModel(architecture, seed);
  await startBackend(settings);
  const { shapes, weights } = (await import('../../models/tfjs/raw.tfjs.ts')).startRawModel(tfjs, architecture, seed);
  return { architecture: { ...architecture, tfjs: shapes }, weights };
}

async function modelToTune(file: string, code: OwnCode): Promise<Model> {
  const model = await loadModel(file);
  checkOwnCode(model.architecture, code, file);
  await featuresFor(model.architecture, code);
  return model;
}

async function battlesOf({ scenario, with: on, without, plugin: plugins, bothWays }: Settings): Promise<ScenarioSet> {
  const set = await loadScenarioSet(scenario, { with: on, without, plugins });
  if (!bothWays) return set;
  const full = await loadScenarioSet(scenario, { with: [...on, 'optional'], without, plugins });
  const differ = full.scenarios.filter((one, place) => {
    const usual = set.scenarios[place];
    return !('generated' in one || 'generated' in usual || isDeepStrictEqual(one.rules ?? [], usual.rules ?? []));
  });
  return { ...set, scenarios: [...set.scenarios, ...differ] };
}

/** A rollout's features are held twice over, so this is about 4 GB. */
const MAX_ROLLOUT_FLOATS = 2 ** 29;

/** A gradient keeps several copies of each unit's output for each of a decision's options, and wasm has only a few GB. */
const MAX_SHARD_UNITS = 2 ** 24;

function checkShardSize({
  backend,
  minibatch,
  games,
  horizon,
  steps = Infinity,
  shards,
  width,
  depth,
}: Settings): void {
  const most = shards * Math.floor(MAX_SHARD_UNITS / (width * depth));
  if (backend === 'wasm' && Math.min(minibatch, games * horizon, steps) > most)
    throw new InputError(`With this width and depth, minibatch must be at most ${most}, or there must be more shards.`);
}

export async function firstCheckpoint(given: Settings): Promise<Checkpoint> {
  const set = await battlesOf(given);
  const path = (file?: string) => (file === undefined ? undefined : resolve(file));
  const code = { network: path(given.network), features: path(given.features), lead: path(given.lead) };
  const model = await (given.from === undefined ? newModel(given, code) : modelToTune(given.from, code));
  const { architecture, weights } = model;
  const settings = { ...given, width: architecture.width, depth: architecture.depth, critic: architecture.critic ?? 0 };
  if (settings.games * settings.horizon * architecture.contextSize > MAX_ROLLOUT_FLOATS) {
    const most = Math.floor(MAX_ROLLOUT_FLOATS / architecture.contextSize);
    throw new InputError(`With this encoding, games × horizon must be at most ${most}.`);
  }
  checkShardSize(settings);
  if (architecture.tfjs) {
    if (settings.optimiser === 'soap') throw new InputError('A tfjs model is trained only by the optimiser "adam".');
    await startBackend(settings);
    (await openRawNetwork(architecture, weights, code)).checkTrainable();
  }
  const opponents = await resolveOpponents(settings.opponents);
  const battles = {
    set,
    maxTurns: settings.maxTurns,
    opponents,
    encoding: architecture.encoding,
    measuresLuck: settings.luck,
    code,
  };
  await battleArena(battles);
  const progress = { done: 0, steps: 0, seconds: 0, score: undefined };
  return { settings, battles, learner: createLearner(settings, architecture, model), progress, scored: progress };
}
