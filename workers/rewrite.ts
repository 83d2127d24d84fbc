// A task means the same on another machine once its weights and its paths have been exchanged.
import { InputError } from '../env/errors.ts';

type Holder = Record<string, unknown>;

/** These hold data only, some of it under names of a user's choosing. */
const LEFT_ALONE = new Set(['scenarios', 'table', 'architecture', 'options']);

/** A copy in which `change` has replaced each value for which it does not give `undefined`. */
function rewrite<Node>(node: Node, change: (value: unknown, key: string, holder: Holder) => unknown): Node {
  if (Array.isArray(node)) return node.map((item) => rewrite(item, change)) as Node;
  if (typeof node !== 'object' || node?.constructor !== Object) return node;
  const entries = Object.entries(node).map(([key, value]) => [
    key,
    LEFT_ALONE.has(key) ? value : (change(value, key, node as Holder) ?? rewrite(value, change)),
  ]);
  return Object.fromEntries(entries);
}

/** Exchanges the weights of every model for the key under which they travel, or the other way. */
export function mapWeights<Task, Weights>(task: Task, change: (weights: Weights) => unknown): Task {
  return rewrite(task, (value, key, holder) =>
    key === 'weights' && 'architecture' in holder ? change(value as Weights) : undefined,
  );
}

/** Exchanges the path of every module of the user's. A worker would refuse to import one that this had missed. */
export function mapOwnFiles<Task>(task: Task, change: (file: string) => string): Task {
  return rewrite(task, (value, key, { kind, name }) => {
    if (kind === 'program')
      throw new InputError(`${name} is a program, and a worker runs no command that came through Redis.`);
    if (key === 'plugins') return (value as string[]).map((file) => change(file));
    if (key === 'code') return rewrite(value, (file) => file && change(file as string));
    return key === 'module' || (key === 'file' && kind === 'module') ? change(value as string) : undefined;
  });
}
