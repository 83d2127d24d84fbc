// The files of a TensorFlow.js graph model. Writing them needs no tfjs.
import type { Model } from '../model.ts';
import { bytesOf, lower, type Tensor, tensorNamer } from './lowering.ts';
import { type ElementType, inputPorts, OUTPUT_PORTS, type Port } from './ports.ts';

export const WEIGHTS_FILE = 'weights.bin';

const TYPES = { float32: 'DT_FLOAT', int32: 'DT_INT32' };

const shapeOf = ({ shape }: Port) => ({ dim: shape.map((size) => ({ size: typeof size === 'string' ? -1 : size })) });

function declare(ports: Record<string, Port>) {
  return Object.fromEntries(
    Object.entries(ports).map(([name, port]) => [name, { name, dtype: TYPES[port.type], tensorShape: shapeOf(port) }]),
  );
}

/** The text of `model.json`, and the bytes of `WEIGHTS_FILE`. `description` becomes `metadata.acies` on loading. */
export function makeGraphModel(model: Model, description: object): { json: string; weights: Uint8Array } {
  const nodes: object[] = [];
  const manifest: { name: string; shape: number[]; dtype: ElementType }[] = [];
  const parts: Uint8Array[] = [];
  const nameFor = tensorNamer();

  function node(op: string, input: Tensor[], attr = {}, name = nameFor(op)) {
    nodes.push({ name, op, input, attr });
    return name;
  }
  function constant(data: Float32Array | Int32Array, shape: number[], label = 'constant') {
    const dtype = data instanceof Int32Array ? 'int32' : 'float32';
    const name = node('Const', [], { dtype: { type: TYPES[dtype] } }, nameFor(label));
    manifest.push({ name, shape, dtype });
    parts.push(bytesOf(data));
    return name;
  }
  const ints = (numbers: number[], shape = [numbers.length]) => constant(Int32Array.from(numbers), shape);
  const int = (number: number) => ints([number], []);
  const gather = (x: Tensor, indices: Tensor) => node('GatherV2', [x, indices, int(0)]);

  const inputs = inputPorts(model.architecture);
  for (const [name, port] of Object.entries(inputs))
    node('Placeholder', [], { dtype: { type: TYPES[port.type] }, shape: { shape: shapeOf(port) } }, name);
  const outputs = lower(model, {
    constant,
    matMul: (a, b) => node('BatchMatMulV2', [a, b]),
    add: (a, b) => node('AddV2', [a, b]),
    multiply: (a, b) => node('Mul', [a, b]),
    divide: (a, b) => node('RealDiv', [a, b]),
    less: (a, b) => node('Less', [a, b]),
    relu: (x) => node('Relu', [x]),
    sqrt: (x) => node('Sqrt', [x]),
    softmax: (x) => node('Softmax', [x]),
    transpose: (x) => node('Transpose', [x, ints([0, 2, 1])]),
    cast: (x, type) => node('Cast', [x], { DstT: { type: TYPES[type] } }),
    reshape: (x, shape) => node('Reshape', [x, ints(shape)]),
    columns: (x, start, end) => node('Slice', [x, ints([0, start]), ints([-1, end - start])]),
    concat: (a, b, axis) => node('ConcatV2', [a, b, int(axis)], { N: { i: 2 } }),
    gather,
    sum: (x, axis) => node('Sum', [x, ints([axis])], { keep_dims: { b: true } }),
    lineNumbers: (x) =>
      node('Range', [int(0), gather(node('Shape', [x]), int(0)), int(1)], { Tidx: { type: TYPES.int32 } }),
  });
  for (const [name, tensor] of Object.entries(outputs)) node('Identity', [tensor], {}, name);

  const weights = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let at = 0;
  for (const part of parts) {
    weights.set(part, at);
    at += part.length;
  }
  const json = JSON.stringify({
    generatedBy: 'acies',
    format: 'graph-model',
    signature: { inputs: declare(inputs), outputs: declare(OUTPUT_PORTS) },
    modelTopology: { node: nodes, versions: { producer: 1, minConsumer: 0 } },
    weightsManifest: [{ paths: [WEIGHTS_FILE], weights: manifest }],
    userDefinedMetadata: { structuredOutputKeys: Object.keys(outputs), acies: description },
  });
  return { json, weights };
}
