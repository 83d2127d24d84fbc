network: examples/hex-network.mjs
width: 16
depth: 2
# An observation in `planes` is large, so each update plays fewer steps.
games: 32
horizon: 64
minibatch: 256
learningRate: 0.002
