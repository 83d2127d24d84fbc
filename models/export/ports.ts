// The inputs and outputs of an exported graph.
import { type Batch, linesOf, ownersOf, tensorOf } from '../../env/observations/batch.ts';
import { raggedAxes, type Space, widthOf } from '../../env/observations/space.ts';
import { type InputSizes, spaceOf } from '../inputs.ts';

export type ElementType = 'float32' | 'int32';

export interface Port {
  type: ElementType;
  /** A word stands for a size that changes from call to call. */
  shape: (number | string)[];
  meaning: string;
}

export const OUTPUT_PORTS = {
  logits: { type: 'float32', shape: ['actions'], meaning: 'A score for each row, before the temperature.' },
  value: { type: 'float32', shape: ['decisions'], meaning: 'The result that the acting side expects, from -1 to 1.' },
} satisfies Record<string, Port>;

export const ownersPort = (axis: string) => (axis === 'action' ? 'owners' : `${axis}Owners`);
const entryOf = (axis: string) => (axis === 'action' ? 'legal action' : axis);

/** The observation's tensors, and for each ragged axis the decision that each line belongs to. */
export function inputPorts(sizes: InputSizes): Record<string, Port> {
  const space = spaceOf(sizes);
  const tensors = Object.entries(space).map(([name, tensor]) => {
    const meaning = `A line for each ${tensor.per === 'decision' ? '' : `${entryOf(tensor.per)} of each `}decision.`;
    return [name, { type: 'float32', shape: [`${tensor.per}s`, widthOf(tensor)], meaning }];
  });
  const owners = raggedAxes(space).map(([axis]) => {
    const meaning = `Each ${entryOf(axis)}'s line in context, in rising order: all 0 for one decision.`;
    return [ownersPort(axis), { type: 'int32', shape: [`${axis}s`], meaning }];
  });
  return Object.fromEntries([...tensors, ...owners]);
}

export interface Feed {
  type: ElementType;
  shape: number[];
  data: number[];
}

/** A batch that has no spare room, as the inputs of a graph. */
export function feedsOf(space: Space, batch: Batch): Record<string, Feed> {
  const tensors = Object.entries(space).map(([name, tensor]) => {
    const data = [...tensorOf(batch, name)];
    return [name, { type: 'float32', shape: [data.length / widthOf(tensor), widthOf(tensor)], data }];
  });
  const owners = raggedAxes(space).map(([axis]) => {
    const data = [...ownersOf(linesOf(batch, axis))];
    return [ownersPort(axis), { type: 'int32', shape: [data.length], data }];
  });
  return Object.fromEntries([...tensors, ...owners]);
}
