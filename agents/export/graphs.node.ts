// Kept out of the build for browsers, where every front end would pay for the protobuf library.
import { makeGraphModel } from '../../models/export/graph-model.ts';
import { makeOnnx } from '../../models/export/onnx.ts';
import type { Model } from '../../models/model.ts';
import { type DescriptionOptions, describeGraph } from './description.ts';

/** An ONNX file, and the description in its metadata once more, for the runtimes that cannot read it there. */
export function exportOnnx(model: Model, options: DescriptionOptions = {}): { bytes: Uint8Array; json: string } {
  const description = describeGraph(model, options);
  return { bytes: makeOnnx(model, description), json: JSON.stringify({ acies: description }) };
}

/** The contents of `model.json` and `weights.bin`. */
export function exportTfjs(model: Model, options: DescriptionOptions = {}): { json: string; weights: Uint8Array } {
  return makeGraphModel(model, describeGraph(model, options));
}
