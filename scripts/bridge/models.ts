// Models for python/acies/torch. A network crosses as the list of its kernel calls, so Python implements the kernels
// once and knows no network and no board.

import { InputError } from '../../env/errors.ts';
import { OBSERVATION_SIZE } from '../../env/observations/planes-layout.ts';
import { contextPlaces, SCALED, writeRow } from '../../env/observations/planes-scaled.ts';
import { ACTION_COUNT } from '../../env/state/actions.ts';
import { bind } from '../../models/bind.ts';
import { featureSizesSchema, spaceOf } from '../../models/inputs.ts';
import { loadModel, loadShipped, saveModel } from '../../models/load.node.ts';
import { makeModel, type SizedNetwork } from '../../models/make.ts';
import { type Architecture, type Model, networkOf } from '../../models/model.ts';
import { type Kernels, NORMALISE_EPSILON } from '../../models/ops.ts';
import { blamed, loadFeatures, loadNetworkModule } from '../../models/own-code.node.ts';
import { layersOf } from '../../models/shapes.ts';
import { bytesOf } from './frames.ts';
import type { RequestTo } from './requests.ts';

/** Constants, by name. */
type Tables = Record<string, number[] | number[][]>;

const linesOf = (table: Float32Array, columns: number) =>
  Array.from({ length: table.length / columns }, (_, line) => [
    ...table.subarray(line * columns, (line + 1) * columns),
  ]);

/** A value is numbered by its place among the observation's tensors and then the calls. Constants are added to `tables`. */
function callsOf(architecture: Architecture, tables: Tables) {
  const names = Object.keys(spaceOf(architecture));
  const calls: { kernel: string; from: number[]; with: unknown[] }[] = [];
  const call = (kernel: string, from: number[], ...rest: unknown[]) =>
    names.length + calls.push({ kernel, from, with: rest }) - 1;
  const onValues =
    (kernel: string) =>
    (...from: number[]) =>
      call(kernel, from);
  const onOne =
    (kernel: string) =>
    (x: number, ...rest: unknown[]) =>
      call(kernel, [x], ...rest);
  const kernels: Kernels<number> = {
    dense(name, x, _units, options) {
      const y = call('dense', [x], name);
      return options?.activation === 'relu' ? call('relu', [y]) : y;
    },
    add: onValues('add'),
    multiply: onValues('multiply'),
    dot: onValues('dot'),
    scale: onOne('scale'),
    relu: onValues('relu'),
    normalise: (x) => call('normalise', [x], NORMALISE_EPSILON),
    columns: onOne('columns'),
    concat: onValues('concat'),
    repeat: onOne('repeat'),
    sum: onValues('sum'),
    mean: onValues('mean'),
    softmax: onValues('softmax'),
    gather: onValues('gather'),
    attend: onValues('attend'),
    unfold: onOne('unfold'),
    constant(table, columns) {
      const name = `constant${calls.length}`;
      tables[name] = linesOf(table, columns);
      return call('constant', [], name);
    },
  };
  const inputs = Object.fromEntries(names.map((name, place) => [name, place]));
  return { ...bind(networkOf(architecture), kernels, architecture)(inputs), calls };
}

/** What turns the bytes and the mask of `planes` into the floats that a network reads. */
function planesTables({ rowSize }: Architecture): Tables {
  const rows = new Float32Array(ACTION_COUNT * rowSize);
  for (let action = 0; action < ACTION_COUNT; action++) writeRow(action, rows, action * rowSize);
  return { places: contextPlaces(), floats: [...SCALED], rows: linesOf(rows, rowSize) };
}

function described({ architecture, weights }: Model, name: string) {
  if (architecture.value)
    throw new InputError(
      `${name} is a value model. It runs on a kernel of its own and not on the public operations, so it has no form in torch. ` +
        'Train it with "acies train --learner value", or take its moves with ask().',
    );
  if (architecture.tfjs) throw new InputError(`${name} is a tfjs model, not one on the public operations.`);
  const { encoding = 'candidates', features } = architecture;
  const isScaledInTorch = encoding === 'planes' && !features;
  const tables = isScaledInTorch ? planesTables(architecture) : {};
  return {
    architecture,
    encoding,
    action_count: ACTION_COUNT,
    space: spaceOf(architecture),
    planes_size: isScaledInTorch ? OBSERVATION_SIZE : null,
    layers: layersOf(networkOf(architecture), architecture),
    ...callsOf(architecture, tables),
    tables,
    weights: bytesOf(weights).toString('base64'),
  };
}

export async function openModel({ model: name }: RequestTo<'load_model'>) {
  const id = name.trim().toLowerCase();
  return described(await (id === 'general' || id === 'consul' ? loadShipped(id) : loadModel(name)), name);
}

export async function newModel({
  network: file,
  features,
  encoding,
  width,
  depth,
  critic,
  seed,
}: RequestTo<'new_model'>) {
  const own = file === null ? {} : await loadNetworkModule(file);
  if (own.tfjs) throw new InputError(`${file} is a tfjs model, not one on the public operations.`);
  if (own.network && critic > 0) throw new InputError(`critic is a size of the built-in network, not of ${file}.`);
  if (own.encoding && encoding !== null && encoding !== own.encoding)
    throw new InputError(`${file} reads the encoding "${own.encoding}", not "${encoding}".`);
  const model = makeModel({
    encoding: own.encoding ?? encoding ?? undefined,
    network: own.network && (blamed('network', String(file), own.network) as SizedNetwork),
    features: features === null ? undefined : featureSizesSchema.parse(await loadFeatures(features)),
    width,
    depth,
    critic,
    seed,
  });
  return described(model, 'The network');
}

export async function storeModel({ file, architecture, weights, notes }: RequestTo<'save_model'>): Promise<void> {
  if (!/\.safetensors$/i.test(file))
    throw new InputError(`Commands know a model by a name that ends in .safetensors, which ${file} does not.`);
  const floats = new Float32Array(new Uint8Array(Buffer.from(weights, 'base64')).buffer);
  await saveModel(file, { architecture: architecture as unknown as Architecture, weights: floats }, notes);
}
