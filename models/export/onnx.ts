import { create, type MessageInitShape, toBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
} from 'onnx-buf';
import type { Model } from '../model.ts';
import { bytesOf, lower, type Tensor, tensorNamer } from './lowering.ts';
import { inputPorts, OUTPUT_PORTS, type Port } from './ports.ts';

/** Those of ONNX 1.8, old enough for any runtime in use. */
const IR_VERSION = 7n;
const OPSET = 13n;
const TYPES = { float32: DataType.FLOAT, int32: DataType.INT32 };

function declare(ports: Record<string, Port>) {
  return Object.entries(ports).map(([name, { type, shape, meaning }]) => {
    const dim = shape.map((size) => ({
      value:
        typeof size === 'string'
          ? { case: 'dimParam' as const, value: size }
          : { case: 'dimValue' as const, value: BigInt(size) },
    }));
    const value = { case: 'tensorType' as const, value: { elemType: TYPES[type], shape: { dim } } };
    return { name, docString: meaning, type: { value } };
  });
}

/** A model as an ONNX file. `description` is stored as JSON in its metadata, under `acies`. */
export function makeOnnx(model: Model, description: object): Uint8Array {
  const nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  const constants: MessageInitShape<typeof TensorProtoSchema>[] = [];
  const nameFor = tensorNamer();

  function node(
    opType: string,
    input: Tensor[],
    settings: Record<string, number | number[]> = {},
    name = nameFor(opType),
  ) {
    const attribute = Object.entries(settings).map(([key, value]) =>
      typeof value === 'number'
        ? { name: key, type: AttributeType.INT, i: BigInt(value) }
        : { name: key, type: AttributeType.INTS, ints: value.map(BigInt) },
    );
    nodes.push({ name, opType, input, output: [name], attribute });
    return name;
  }
  function constant(dataType: DataType, data: ArrayBufferView, shape: number[], label = 'constant') {
    const name = nameFor(label);
    constants.push({ name, dataType, dims: shape.map(BigInt), rawData: bytesOf(data) });
    return name;
  }
  const longs = (numbers: number[], shape = [numbers.length]) =>
    constant(DataType.INT64, BigInt64Array.from(numbers, BigInt), shape);
  const long = (number: number) => longs([number], []);

  const outputs = lower(model, {
    constant: (data, shape, label) =>
      constant(data instanceof Int32Array ? TYPES.int32 : TYPES.float32, data, shape, label),
    matMul: (a, b) => node('MatMul', [a, b]),
    add: (a, b) => node('Add', [a, b]),
    multiply: (a, b) => node('Mul', [a, b]),
    divide: (a, b) => node('Div', [a, b]),
    less: (a, b) => node('Less', [a, b]),
    relu: (x) => node('Relu', [x]),
    sqrt: (x) => node('Sqrt', [x]),
    softmax: (x) => node('Softmax', [x], { axis: -1 }),
    transpose: (x) => node('Transpose', [x], { perm: [0, 2, 1] }),
    cast: (x, type) => node('Cast', [x], { to: TYPES[type] }),
    reshape: (x, shape) => node('Reshape', [x, longs(shape)]),
    columns: (x, start, end) => node('Slice', [x, longs([start]), longs([end]), longs([1])]),
    concat: (a, b, axis) => node('Concat', [a, b], { axis }),
    gather: (x, indices) => node('Gather', [x, indices]),
    sum: (x, axis) => node('ReduceSum', [x, longs([axis])], { keepdims: 1 }),
    lineNumbers(x) {
      const count = node('Gather', [node('Shape', [x]), long(0)]);
      return node('Cast', [node('Range', [long(0), count, long(1)])], { to: TYPES.int32 });
    },
  });
  for (const [name, tensor] of Object.entries(outputs)) node('Identity', [tensor], {}, name);

  const file = create(ModelProtoSchema, {
    irVersion: IR_VERSION,
    producerName: 'acies',
    opsetImport: [{ version: OPSET }],
    metadataProps: [{ key: 'acies', value: JSON.stringify(description) }],
    graph: {
      name: 'acies',
      node: nodes,
      initializer: constants,
      input: declare(inputPorts(model.architecture)),
      output: declare(OUTPUT_PORTS),
    },
  });
  return toBinary(ModelProtoSchema, file);
}
