network: examples/attention-network.mjs
width: 16
depth: 2
games: 32
horizon: 64
minibatch: 256
learningRate: 0.004
