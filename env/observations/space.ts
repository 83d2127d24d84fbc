// What an observation is made of: named matrices, each with a line for every entry of one axis.

export interface ArraySpace {
  /** -1 for a size that varies. */
  shape: number[];
  dtype: 'uint8' | 'float32';
  low: number;
  high: number;
}

export interface TensorSpace extends ArraySpace {
  /** `decision` for one line, `action` for one for each legal action, or an axis of the observation's own. */
  per: string;
  /** The most lines that one decision can have. */
  most: number;
  /** Set if its numbers are places along this axis, within the decision. -1 is none. */
  indexes?: string;
}

export type Space = Record<string, TensorSpace>;

export const widthOf = ({ shape }: ArraySpace) => shape[shape.length - 1];

/** The axes whose length varies, each with the most lines that one decision can have. */
export function raggedAxes(space: Space): [axis: string, most: number][] {
  const ragged = Object.values(space).filter(({ per }) => per !== 'decision');
  return [...new Map(ragged.map(({ per, most }) => [per, most]))];
}
