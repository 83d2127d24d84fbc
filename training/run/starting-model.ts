// The network that a run begins with: a new one, or the one that `from` names.
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../env/errors.ts';
import { deriveSeed } from '../../env/random.ts';
import { traceNetwork } from '../../models/graph.ts';
import { inputSizes } from '../../models/inputs.ts';
import { loadModel } from '../../models/load.node.ts';
import { type Architecture, createModel, type Model, type OwnCode } from '../../models/model.ts';
import { checkOwnCode, featuresFor, loadFeatures, loadNetworkModule } from '../../models/own-code.node.ts';
import type { Settings, SettingsInput } from '../settings.ts';

type NetworkModule = Awaited<ReturnType<typeof loadNetworkModule>>;

export const startBackend = async ({ backend }: Settings) =>
  (await import('../../models/tfjs/backend.tfjs.ts')).useBackend(backend);

/** The settings that describe a network, as they are for this one. */
export function shapeOf({ encoding = 'candidates', width, depth, critic = 0 }: Architecture) {
  return { encoding, width, depth, critic };
}

function graphOf({ network }: NetworkModule, { width, depth }: Architecture) {
  return network && traceNetwork((ops, inputs) => network(ops, inputs, { width, depth }));
}

async function newModel(settings: Settings, code: OwnCode): Promise<Model> {
  const { width, depth, critic, encoding } = settings;
  const seed = deriveSeed(settings.seed, 'weights');
  const own = code.network ? await loadNetworkModule(code.network) : undefined;
  const found = code.features ? await loadFeatures(code.features) : undefined;
  const features = found && {
    name: found.name,
    context: found.context,
    row: found.row,
    fingerprint: found.fingerprint,
  };
  const architecture = { width, depth, features, ...inputSizes(own?.encoding ?? encoding, features) };
  if (!own && encoding === 'planes')
    throw new InputError('The built-in network reads no hexes. The encoding "planes" needs network=FILE.');
  if (!own) return createModel({ ...architecture, ...(critic > 0 && { critic }) }, seed);
  if (!own.tfjs) return createModel({ ...architecture, graph: graphOf(own, architecture) }, seed);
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
  if (code.network) {
    const own = await loadNetworkModule(code.network);
    const isSame =
      !own.tfjs === !architecture.tfjs &&
      (own.encoding ?? architecture.encoding) === architecture.encoding &&
      isDeepStrictEqual(graphOf(own, architecture), architecture.graph);
    if (!isSame)
      throw new InputError(`${file} holds another network than ${code.network}. Leave out either from or network.`);
  }
  if (architecture.features) architecture.features.fingerprint = features?.fingerprint;
  return model;
}

/** `given` is what the user asked for, before any default. A size that the network would not have is refused. */
export async function startingModel(settings: Settings, given: SettingsInput, code: OwnCode): Promise<Model> {
  const model = await (settings.from === undefined ? newModel(settings, code) : modelToTune(settings.from, code));
  for (const [name, value] of Object.entries(shapeOf(model.architecture))) {
    const asked = given[name as keyof SettingsInput];
    if (asked !== undefined && asked !== value)
      throw new InputError(
        `${settings.from ?? settings.network} has ${name} ${value}, so ${name}=${asked} would have no effect. Leave it out.`,
      );
  }
  return model;
}
