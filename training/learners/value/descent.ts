// Gradient descent on stored positions. The arrays of a run's state are views of the kernel's memory, so no step copies them.
import type { Rng } from '../../../env/random.ts';
import { ROW_COUNT } from '../../../models/value/layout.ts';
import * as at from '../../../models/value/memory.ts';
import { ValueNetwork } from '../../../models/value/network.ts';
import type { LearnerState } from '../../learner.ts';
import type { Experience } from './self-play.ts';

export interface ValueState extends LearnerState {
  /** Adam's moments, the rows that it still visits, and its steps so far. */
  mean: Float32Array;
  variance: Float32Array;
  awake: Uint8Array;
  descents: number;
  /** The running mean of the weights, which is the run's result. */
  average: Float32Array;
  /** The latest games, oldest first. */
  replay: Experience[];
  /** How many positions are still to be drawn from them. */
  owed: number;
}

const ADDRESSES = [
  ['mean', at.MEAN],
  ['variance', at.VARIANCE],
  ['average', at.AVERAGE],
] as const;
const networks = new WeakMap<ValueState, ValueNetwork>();

/** The network that learns for a state. The first call moves the state's arrays into it. */
export function networkFor(state: ValueState): ValueNetwork {
  const known = networks.get(state);
  if (known) return known;
  const network = new ValueNetwork(state.model.weights);
  state.model = { ...state.model, weights: network.floatsAt(at.WEIGHTS) };
  for (const [name, address] of ADDRESSES) {
    network.floatsAt(address).set(state[name]);
    state[name] = network.floatsAt(address);
  }
  network.bytes.set(state.awake, at.AWAKE);
  state.awake = network.bytes.subarray(at.AWAKE, at.AWAKE + ROW_COUNT);
  networks.set(state, network);
  return network;
}

/** Adds `weight` times the gradient of one position's cross-entropy, and gives its error. */
export function addGradient(
  network: ValueNetwork,
  { field, words, targets }: Experience,
  place: number,
  weight: number,
) {
  const length = words.length / targets.length;
  network.enter(field);
  for (let word = 0; word < length; word++) network.words[word] = words[place * length + word];
  const error = Math.tanh(network.logit()) - targets[place];
  network.kernel.backward((network.words[at.SEAT] === network.words[at.MOVER] ? weight : -weight) * error);
  return error;
}

export const positionsIn = (games: Experience[]) => games.reduce((sum, { targets }) => sum + targets.length, 0);

/** One step of Adam on positions drawn evenly from the replay. Gives their mean squared error. */
export function descend(state: ValueState, size: number, rate: number, decay: number, rng: Rng): number {
  const network = networkFor(state);
  const total = positionsIn(state.replay);
  const places = Uint32Array.from({ length: size }, () => rng.below(total)).sort();
  let squares = 0;
  let game = 0;
  let start = 0;
  for (const place of places) {
    while (place >= start + state.replay[game].targets.length) start += state.replay[game++].targets.length;
    squares += addGradient(network, state.replay[game], place - start, 1 / size) ** 2;
  }
  network.kernel.step(rate, decay, 1 / (1 - network.kernel.VARIANCE_DECAY.value ** ++state.descents));
  return squares / size;
}
