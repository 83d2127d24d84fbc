// A user's network as plain data, so that its model loads, plays and exports with none of the user's code.
import * as z from 'zod';
import { InputError } from '../env/errors.ts';
import type { Inputs, Network, Ops } from './ops.ts';

export const MAX_WIDTH = 1024;
const MAX_NODES = 512;
/** These inputs have the first numbers. Any other is a node. */
const INPUTS = ['context', 'rows', 'hexes'];

/** A value is numbered by its place among the inputs and then the nodes. */
const value = z.int().min(0);
const count = z.int().min(0);
const name = z.string().min(1).max(100);
const one = z.tuple([value]);
const UNARY = ['relu', 'normalise', 'sum', 'mean', 'softmax'] as const;
const ON_ROWS_AND_HEXES = ['toRows', 'meanOfRows', 'toHexes', 'meanOfHexes', 'atActions', 'neighbours'] as const;
const BINARY = ['add', 'multiply', 'dot', 'concat', 'gather'] as const;

/** `from` are an operation's values, and `with` the plain arguments that follow them. */
const nodeSchema = z.discriminatedUnion('op', [
  z.object({
    op: z.literal('dense'),
    from: one,
    name,
    units: z.int().min(1).max(MAX_WIDTH),
    options: z.strictObject({ activation: z.enum(['relu', 'none']).optional(), gain: z.number().optional() }),
  }),
  z.object({ op: z.literal('input'), from: z.tuple([]), name }),
  z.strictObject({ op: z.enum([...UNARY, ...ON_ROWS_AND_HEXES]), from: one }),
  z.strictObject({ op: z.enum(BINARY), from: z.tuple([value, value]) }),
  z.strictObject({ op: z.literal('attend'), from: z.tuple([value, value, value]) }),
  z.object({ op: z.literal('scale'), from: one, with: z.array(z.number()).min(1).max(2) }),
  z.object({ op: z.literal('columns'), from: one, with: z.tuple([count, count]) }),
  z.object({ op: z.literal('repeat'), from: one, with: z.tuple([z.union([name, count.min(1)])]) }),
  z.object({ op: z.literal('unfold'), from: one, with: z.tuple([count.min(1)]) }),
]);
type Node = z.output<typeof nodeSchema>;
const PLAIN_OPS = [...UNARY, ...ON_ROWS_AND_HEXES, ...BINARY, 'attend', 'scale', 'columns', 'repeat', 'unfold'];

export const graphSchema = z
  .object({ nodes: z.array(nodeSchema).max(MAX_NODES), logits: value, values: value })
  .refine(({ nodes }) => nodes.every(({ from }, place) => from.every((source) => source < INPUTS.length + place)))
  .refine(({ nodes, logits, values }) => Math.max(logits, values) < INPUTS.length + nodes.length);
export type Graph = z.output<typeof graphSchema>;

class Traced {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

function numberOf(traced: unknown, what: string): number {
  if (traced instanceof Traced) return traced.number;
  throw new InputError(`${what} must be an input of the network or the result of an operation.`);
}

/** A layer that no output depends on would have no gradient. */
function checkAllUsed({ nodes, logits, values }: Graph): void {
  const used = new Set([logits, values]);
  for (let place = nodes.length - 1; place >= 0; place--) {
    const node = nodes[place];
    if (used.has(INPUTS.length + place)) for (const source of node.from) used.add(source);
    else if (node.op === 'dense') throw new InputError(`The layer "${node.name}" leads to neither logits nor values.`);
  }
}

/** Runs a network once, and writes down what it did. */
export function traceNetwork(network: Network): Graph {
  const nodes: Node[] = [];
  const record = (op: string, sources: unknown[], rest = {}) => {
    const from = sources.map((source) => numberOf(source, `What ${op} is given`));
    const { data, error } = nodeSchema.safeParse({ op, from, ...rest });
    if (error) throw new InputError(`The operation ${op} is used wrongly.\n${z.prettifyError(error)}`);
    if (nodes.push(data) > MAX_NODES) throw new InputError(`A network has at most ${MAX_NODES} operations.`);
    return new Traced(INPUTS.length + nodes.length - 1);
  };
  const plain = (op: string, given: unknown[]) => {
    const rest = given.filter((each) => typeof each === 'number' || typeof each === 'string');
    return record(op, given.slice(0, given.length - rest.length), rest.length > 0 ? { with: rest } : {});
  };
  const known = {
    ...Object.fromEntries(PLAIN_OPS.map((op) => [op, (...given: unknown[]) => plain(op, given)])),
    dense: (name, x, units, options = {}) => record('dense', [x], { name, units, options }),
    hexConv: (name, x, units, options) => known.dense(name, known.neighbours(x), units, options),
  } as Ops<Traced>;
  const ops = new Proxy(known, {
    get(_, name) {
      if (name in known) return Reflect.get(known, name);
      throw new InputError(
        `There is no operation "${String(name)}". They are: ${Object.keys(known).sort().join(', ')}.`,
      );
    },
  });
  const inputs = new Proxy(Object.fromEntries(INPUTS.map((name, number) => [name, new Traced(number)])), {
    get(read, name: string) {
      read[name] ??= record('input', [], { name });
      return read[name];
    },
  });
  const outputs = network(ops, inputs);
  const graph = { nodes, logits: numberOf(outputs?.logits, '`logits`'), values: numberOf(outputs.values, '`values`') };
  checkAllUsed(graph);
  return graph;
}

function inputNamed<Value>(inputs: Inputs<Value>, name: string): Value {
  if (Object.hasOwn(inputs, name)) return inputs[name];
  if (name === 'hexes') throw new InputError('The network reads hexes, which only the encoding "planes" has.');
  throw new InputError(`The network reads "${name}", but its encoding has only ${Object.keys(inputs).join(', ')}.`);
}

export function networkOfGraph({ nodes, logits, values }: Graph): Network {
  return <Value>(ops: Ops<Value>, inputs: Inputs<Value>) => {
    const results: Value[] = [];
    const numbered = (number: number) => results[number - INPUTS.length] ?? inputNamed(inputs, INPUTS[number]);
    for (const node of nodes) {
      const from = node.from.map(numbered);
      if (node.op === 'input') results.push(inputNamed(inputs, node.name));
      else if (node.op === 'dense') results.push(ops.dense(node.name, from[0], node.units, node.options));
      else results.push(Reflect.apply(ops[node.op], ops, [...from, ...('with' in node ? node.with : [])]));
    }
    return { logits: numbered(logits), values: numbered(values) };
  };
}
