// Which lines of a matrix belong to which decision. On wasm, gatherND is a hundred times faster than gather.
import * as tf from '@tensorflow/tfjs-core';
import { type Batch, type Lines, linesOf, ownersOf } from '../../env/observations/batch.ts';
import type { Axis } from '../ops.ts';
import type { Matrix } from './step.tfjs.ts';

/** Its exponential is 0. */
const MASKED = -1e30;

// Made afresh for each use: a tensor from the forward pass is gone by the time of the backward one.
const indexOf = (lines: Int32Array) => tf.tensor2d(lines, [lines.length, 1], 'int32');

/** The lines of `x` with these numbers. The number of its lines stands for a line of zeros. */
export function pick(x: Matrix, lines: Int32Array): Matrix {
  return tf.gatherND(tf.concat([x, tf.zeros([1, x.shape[1]])]), indexOf(lines)) as Matrix;
}

/** The reverse of `pick`, for a matrix of `count` lines. */
export function scatter(picked: Matrix, lines: Int32Array, count: number): Matrix {
  return tf.slice(tf.scatterND(indexOf(lines), picked, [count + 1, picked.shape[1]]), 0, count) as Matrix;
}

function evenLines(decisions: number, each: number): Lines {
  const counts = new Int32Array(decisions).fill(each);
  return { counts, starts: counts.map((_, decision) => decision * each), rowCount: decisions * each };
}

/** One axis of a batch. If no decision has a line, there is a stray one that counts for nothing, since wasm takes no empty matrix. */
export class Segments {
  readonly lines: Lines;
  readonly owners: Int32Array;
  private readonly decisions: number;

  constructor(batch: Batch, axis: Axis) {
    this.decisions = batch.counts.length;
    this.lines = typeof axis === 'number' ? evenLines(this.decisions, axis) : linesOf(batch, axis);
    this.owners = this.lines.rowCount > 0 ? ownersOf(this.lines) : new Int32Array(1);
  }

  repeat(perDecision: Matrix): Matrix {
    return tf.gatherND(perDecision, indexOf(this.owners)) as Matrix;
  }

  sum(x: Matrix): Matrix {
    const shape: [number, number] = [this.decisions, x.shape[1]];
    return this.lines.rowCount > 0 ? (tf.scatterND(indexOf(this.owners), x, shape) as Matrix) : tf.zeros(shape);
  }

  /** Divides each decision's line by the number of its lines. */
  share(perDecision: Matrix): Matrix {
    const shares = Float32Array.from(this.lines.counts, (count) => 1 / Math.max(1, count));
    return tf.mul(perDecision, tf.tensor2d(shares, [this.decisions, 1]));
  }

  /** The line with this place in a decision, or the number for `pick`'s zeros. */
  lineAt(decision: number, place: number): number {
    const { starts, counts } = this.lines;
    return place >= 0 && place < counts[decision] ? starts[decision] + place : this.owners.length;
  }

  private get longest(): number {
    return this.lines.counts.reduce((most, count) => Math.max(most, count), 1);
  }

  private paddedLines(): Int32Array {
    const { longest } = this;
    return new Int32Array(this.decisions * longest).map((_, at) => this.lineAt(Math.floor(at / longest), at % longest));
  }

  /** As [decision, place, column], with zeros after each decision's last line. */
  pad(x: Matrix): tf.Tensor3D {
    return tf.reshape(pick(x, this.paddedLines()), [this.decisions, -1, x.shape[1]]);
  }

  unpad(padded: tf.Tensor3D): Matrix {
    const { longest, lines } = this;
    const places = this.owners.map((owner, line) => owner * longest + line - lines.starts[owner]);
    return tf.gatherND(tf.reshape(padded, [-1, padded.shape[2]]), indexOf(places)) as Matrix;
  }

  /** The softmax along the last dimension, which is this axis, padded. */
  softmaxAlong(scores: tf.Tensor3D): tf.Tensor3D {
    const mask = Float32Array.from(this.paddedLines(), (line) => (line === this.owners.length ? MASKED : 0));
    return tf.softmax(tf.add<tf.Tensor3D>(scores, tf.tensor3d(mask, [this.decisions, 1, this.longest])));
  }
}
