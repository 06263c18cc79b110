# Earns every claim. One file may answer several problems.
problem: tent
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [-1, -1, -1], bias: [1, 0, -1]}
    - weights: [1, -2, 1]
---
problem: staircase
params: {h: 1/n}
architecture:
  kind: network
  layers:
    - {units: n-1, activation: step, weights: 1, bias: -i*h}
    - {weights: target((j+0.5)*h) - target((j-0.5)*h), bias: target(h/2)}
---
problem: bumps
params: {slope: 10000, edge: [0.1, 0.3, 0.5, 0.9], jump: [1, -1, 2, -2]}
architecture:
  kind: network
  layers:
    - units: 8
      activation: relu
      weights: slope
      bias: i % 2 - slope*edge[ceil(i/2)]
    - weights: (2*(j % 2) - 1) * jump[ceil(j/2)]
---
problem: square
architecture:
  kind: network
  layers:
    - {repeat: 1, activation: relu, weights: [1, 1], bias: [0, -0.5]}
    - {repeat: 3, activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -0.5]}
    - from: 0..4
      weights: [1, -2/4, 4/4, -2/16, 4/16, -2/64, 4/64, -2/256, 4/256]
---
problem: taylor
architecture:
  kind: formula
  formula: sum(k, 0, 2, x^k / factorial(k))
---
problem: larger
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [[-1, 1], [1, 0], [-1, 0]]}
    - weights: [1, 1, -1]
---
problem: folds
architecture:
  kind: network
  layers:
    - {activation: relu, weights: [2, -2], bias: [-1, 1]}
    - {repeat: 3, activation: relu, weights: [[2, 2], [-2, -2]], bias: [-1, 1]}
    - weights: [1, 1]
---
problem: readout
architecture: {kind: network, layers: [{weights: [0.25, 0.5, 0.5, 0.5], bias: -0.008}]}
---
problem: knots
architecture: {kind: relu-hat, knots: [0, 1/784, 9/784, 36/784, 100/784, 225/784, 441/784, 1]}
---
problem: product
architecture:
  kind: network
  layers:
    - {activation: z*z, weights: [[0.5, 0.5], [0.5, -0.5]]}
    - weights: [1, -1]
