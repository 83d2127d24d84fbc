// The value network at work: one instance of the kernel, with its weights.
import type { Battle } from '../../env/battle/battle.ts';
import type { Side } from '../../env/board/side.ts';
import type { Roll } from '../../env/combat/roll.ts';
import { rewardOf } from '../../env/play/victory.ts';
import type { State } from '../../env/state/state.ts';
import { fieldOf } from './field.ts';
import { makeGeometry } from './geometry.ts';
import base64 from './kernel/index.ts?wasm';
import { WEIGHT_COUNT } from './layout.ts';
import * as at from './memory.ts';
import { writePosition } from './position.ts';

/** The logit of a game that is won. */
export const CERTAIN = 9;

/** kernel/index.ts describes each. */
export interface Kernel {
  memory: { buffer: ArrayBuffer };
  evaluate(): number;
  forget(): void;
  backward(slope: number): void;
  step(rate: number, decay: number, correction: number): void;
  average(share: number): void;
  pack(): void;
  VARIANCE_DECAY: { value: number };
}

// Node's types leave WebAssembly to the DOM's, which the rest of the library does without.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

let shared: { module: object; geometry: Uint8Array } | undefined;

export class ValueNetwork {
  readonly kernel: Kernel;
  readonly bytes: Uint8Array;
  /** The position that was evaluated last, and how many of the words it takes. */
  readonly words: Int32Array;
  wordCount = 0;
  private battle: Battle | undefined;

  constructor(weights?: Float32Array) {
    shared ??= {
      module: new WebAssembly.Module(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))),
      geometry: makeGeometry(),
    };
    this.kernel = new WebAssembly.Instance(shared.module).exports;
    this.bytes = new Uint8Array(this.kernel.memory.buffer);
    this.bytes.set(shared.geometry);
    this.words = new Int32Array(this.bytes.buffer, at.POSITION, at.MOST_WORDS);
    if (weights) this.floatsAt(at.WEIGHTS).set(weights);
    if (weights) this.kernel.pack();
  }

  /** One of the kernel's arrays with a number for each weight. */
  floatsAt(address: number): Float32Array {
    return new Float32Array(this.bytes.buffer, address, WEIGHT_COUNT);
  }

  /** A copy of the weights as play reads them, which is half their size. */
  get packed(): Uint8Array {
    return this.bytes.slice(at.PACKED, at.PACKED_END);
  }

  set packed(packed: Uint8Array) {
    this.bytes.set(packed, at.PACKED);
    this.kernel.forget();
  }

  /** Makes ready for positions of the battle that `fieldOf` described. */
  enter(field: Uint8Array): void {
    this.battle = undefined;
    this.bytes.set(field, at.FIELD);
    this.kernel.forget();
  }

  /** The logit of the position in `words`, for its seat. Its tanh is the expected result, from -1 to 1. */
  logit(): number {
    const logit = this.kernel.evaluate();
    return this.words[at.SEAT] === this.words[at.MOVER] ? logit : -logit;
  }

  /** The logit for a seat, from what that seat may know. With a roll, its dice are about to fall. */
  value(state: State, seat: Side, roll?: Roll): number {
    if (state.isOver) return CERTAIN * rewardOf(state, seat);
    if (state.battle !== this.battle) {
      this.enter(fieldOf(state.battle));
      this.battle = state.battle;
    }
    this.wordCount = writePosition(state, seat, this.words, roll);
    return this.logit();
  }
}

const loaded = new WeakMap<Float32Array, ValueNetwork>();

/** A kernel takes megabytes, so all who play by the same weights share one, unless the weights have been changed since. */
export function networkWith(weights: Float32Array): ValueNetwork {
  const known = loaded.get(weights);
  if (known?.floatsAt(at.WEIGHTS).every((weight, place) => weight === weights[place])) return known;
  const network = new ValueNetwork(weights);
  loaded.set(weights, network);
  return network;
}
