export { type Features, type InputSizes, inputSizes } from './inputs.ts';
export { loadConsul, loadGeneral, loadModel, saveModel } from './load.node.ts';
export { type ModelOptions, makeModel, type SizedNetwork } from './make.ts';
export {
  type Architecture,
  createModel,
  type Model,
  networkOf,
  startingWeights,
} from './model.ts';
export { MAX_MODEL_BYTES, MODEL_FORMAT, makeModelFile, parseModelFile } from './model-file.ts';
export type { Activation, Axis, DenseOptions, Inputs, Network, Ops, Outputs } from './ops.ts';
export { type Evaluate, plainEvaluator } from './plain.ts';
export { makeSafetensors, type NamedTensors, parseSafetensors } from './safetensors.ts';
export { candidateScorer, type ScorerOptions } from './scorer.ts';
export { type Layer, layersOf } from './shapes.ts';
