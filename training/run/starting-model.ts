// The network that a run begins with: a new one, or the one that `from` names.

import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../env/errors.ts';
import { deriveSeed } from '../../env/random.ts';
import { inputSizes, inputsFor } from '../../models/inputs.ts';
import { loadModel } from '../../models/load.node.ts';
import { checkOnlyRows, graphOf, makeModel } from '../../models/make.ts';
import type { Architecture, Model, OwnCode } from '../../models/model.ts';
import { checkOwnCode, featuresFor, loadFeatures, loadNetworkModule } from '../../models/own-code.node.ts';
import type { Learner } from '../learner.ts';
import type { Settings, SettingsInput } from '../settings.ts';

export const startBackend = async ({ backend }: Settings) =>
  (await import('../../models/tfjs/backend.tfjs.ts')).useBackend(backend);

/** The settings that describe a network, as they are for this one. */
export function shapeOf({ encoding = 'candidates', width, depth, critic = 0 }: Architecture) {
  return { encoding, width, depth, critic };
}

async function newModel(learner: Learner, settings: Settings, code: OwnCode): Promise<Model> {
  const { width, depth, critic } = settings;
  const seed = deriveSeed(settings.seed, 'weights');
  if (learner.firstModel) return learner.firstModel(seed);
  const own = code.network ? await loadNetworkModule(code.network) : undefined;
  const found = code.features ? await loadFeatures(code.features) : undefined;
  const features = found && {
    name: found.name,
    context: found.context,
    row: found.row,
    fingerprint: found.fingerprint,
  };
  const encoding = own?.encoding ?? settings.encoding;
  if (!own?.tfjs) return makeModel({ width, depth, critic, encoding, features, seed, network: own?.network });
  const architecture = { width, depth, features, ...inputSizes(encoding, features) };
  checkOnlyRows(architecture);
  await startBackend(settings);
  const { startRawModel } = await import('../../models/tfjs/raw.tfjs.ts');
  const { shapes, weights } = startRawModel(own.tfjs, architecture, seed);
  return { architecture: { ...architecture, tfjs: shapes }, weights };
}

async function modelToTune(file: string, code: OwnCode): Promise<Model> {
  const model = await loadModel(file);
  const { architecture } = model;
  checkOwnCode(architecture, { ...code, network: architecture.tfjs && code.network }, file);
  const features = await featuresFor(architecture, code);
  inputsFor(architecture, features);
  if (code.network) {
    const own = await loadNetworkModule(code.network);
    const isSame =
      !own.tfjs === !architecture.tfjs &&
      (own.encoding ?? architecture.encoding) === architecture.encoding &&
      isDeepStrictEqual(own.network && graphOf(own.network, architecture), architecture.graph);
    if (!isSame)
      throw new InputError(`${file} holds another network than ${code.network}. Leave out either from or network.`);
  }
  if (architecture.features) architecture.features.fingerprint = features?.fingerprint;
  return model;
}

/** `given` is what the user asked for, before any default. A size that the network would not have is refused. */
export async function startingModel(
  learner: Learner,
  settings: Settings,
  given: SettingsInput,
  code: OwnCode,
): Promise<Model> {
  const model = await (settings.from === undefined
    ? newModel(learner, settings, code)
    : modelToTune(settings.from, code));
  for (const [name, value] of Object.entries(shapeOf(model.architecture))) {
    const asked = given[name];
    if (asked !== undefined && asked !== value)
      throw new InputError(
        `${settings.from ?? settings.network ?? `The learner ${settings.learner}`} has ${name} ${value}, so ${name}=${asked} would have no effect. Leave it out.`,
      );
  }
  return model;
}
