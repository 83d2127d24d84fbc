# Trained in environment 1.
format: 1
preset: quick
scenario:
  - akragas
with: []
without: []
plugin: []
maxTurns: 200
steps: 200
seed: 1
backend: wasm
opponents:
  self: 1
  past: 1
pastSize: 8
pastEvery: 10
width: 2
depth: 1
games: 2
horizon: 50
shards: 2
minibatch: 50
epochs: 1
learningRate: 0.015
finalLearningRate: 0.0001
entropy: 0.06
finalEntropy: 0.005
shaping: 2
lambda: 0.92
clip: 0.2
valueWeight: 1
maxGradientNorm: 0.5
curveGames: 20
finalGames: 0
checkpointSeconds: 10
