// A user's network as plain data, so that its model loads, plays and exports with none of the user's code.
import * as z from 'zod';
import { InputError } from '../env/errors.ts';
import { type Inputs, type Kernels, type Network, opsOn } from './ops.ts';

export const MAX_WIDTH = 1024;
const MAX_NODES = 512;
const INPUTS = ['context', 'rows', 'hexes'] as const;
const UNARY = ['relu', 'toRows', 'meanOfRows', 'toHexes', 'meanOfHexes', 'atActions', 'neighbours'] as const;

/** A value is numbered by its place among the inputs and then the nodes. */
const value = z.int().min(0);
const nodeSchema = z.discriminatedUnion('op', [
  z.object({
    op: z.literal('dense'),
    from: z.tuple([value]),
    name: z.string().min(1).max(100),
    units: z.int().min(1).max(MAX_WIDTH),
    options: z.strictObject({ activation: z.enum(['relu', 'none']).optional(), gain: z.number().optional() }),
  }),
  z.object({ op: z.literal('add'), from: z.tuple([value, value]) }),
  z.object({ op: z.enum(UNARY), from: z.tuple([value]) }),
]);
type Node = z.output<typeof nodeSchema>;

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
  const record = (op: Node['op'], sources: unknown[], rest = {}) => {
    const from = sources.map((source) => numberOf(source, `What ${op} is given`));
    const { data, error } = nodeSchema.safeParse({ op, from, ...rest });
    if (error) throw new InputError(`The operation ${op} is used wrongly.\n${z.prettifyError(error)}`);
    if (nodes.push(data) > MAX_NODES) throw new InputError(`A network has at most ${MAX_NODES} operations.`);
    return new Traced(INPUTS.length + nodes.length - 1);
  };
  const kernels = {
    ...Object.fromEntries(UNARY.map((op) => [op, (x: Traced) => record(op, [x])])),
    add: (a, b) => record('add', [a, b]),
    dense: (name, x, units, options = {}) => record('dense', [x], { name, units, options }),
  } as Kernels<Traced>;
  const ops = new Proxy(opsOn(kernels), {
    get(known, name) {
      if (name in known) return Reflect.get(known, name);
      throw new InputError(
        `There is no operation "${String(name)}". They are: ${Object.keys(known).sort().join(', ')}.`,
      );
    },
  });
  const [context, rows, hexes] = INPUTS.map((_, number) => new Traced(number));
  const outputs = network(ops, { context, rows, hexes });
  const graph = { nodes, logits: numberOf(outputs?.logits, '`logits`'), values: numberOf(outputs.values, '`values`') };
  checkAllUsed(graph);
  return graph;
}

export function networkOfGraph({ nodes, logits, values }: Graph): Network {
  return <Value>(ops: Kernels<Value>, inputs: Inputs<Value>) => {
    const results = INPUTS.map((name) => inputs[name]);
    for (const node of nodes) {
      const x = results[node.from[0]];
      if (node.op === 'dense') results.push(ops.dense(node.name, x, node.units, node.options));
      else results.push(node.op === 'add' ? ops.add(x, results[node.from[1]]) : ops[node.op](x));
    }
    return { logits: results[logits], values: results[values] };
  };
}
