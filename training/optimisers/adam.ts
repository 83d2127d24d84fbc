export interface Adam {
  steps: number;
  mean: Float32Array;
  meanSquare: Float32Array;
}

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

export function createAdam(size: number): Adam {
  return { steps: 0, mean: new Float32Array(size), meanSquare: new Float32Array(size) };
}

/** Moves `weights` one step down `gradient`. */
export function stepAdam(adam: Adam, weights: Float32Array, gradient: Float32Array, learningRate: number): void {
  const { mean, meanSquare } = adam;
  adam.steps++;
  const meanScale = learningRate / (1 - BETA1 ** adam.steps);
  const squareScale = 1 / (1 - BETA2 ** adam.steps);
  for (let at = 0; at < weights.length; at++) {
    mean[at] += (1 - BETA1) * (gradient[at] - mean[at]);
    meanSquare[at] += (1 - BETA2) * (gradient[at] * gradient[at] - meanSquare[at]);
    weights[at] -= (meanScale * mean[at]) / (Math.sqrt(squareScale * meanSquare[at]) + EPSILON);
  }
}
