// A plain tfjs model over `candidates`. It needs `npm install @tensorflow/tfjs-layers`.
import * as tf from '@tensorflow/tfjs-layers';

const head = (input, width) =>
  tf.layers.dense({ units: 1 }).apply(tf.layers.dense({ units: width, activation: 'tanh' }).apply(input));

export default {
  encoding: 'candidates',
  tfjs({ contextSize, rowSize, width }) {
    const context = tf.input({ shape: [contextSize] });
    const candidate = tf.input({ shape: [rowSize + contextSize] });
    return tf.model({ inputs: [context, candidate], outputs: [head(candidate, width), head(context, width)] });
  },
};
