# Six layers of two ReLUs make a sawtooth of 64 pieces. One layer needs a node for each piece:
# with fewer, its sup error is at least 1/2, which the constant 1/2 achieves too.
title: Depth separation
params: {k: 6}
target: iterate(t, x, k, 1 - abs(2*t - 1))
domain: [0, 1]
architecture:
  - kind: network
    layers:
      - {activation: relu, weights: [1, 1], bias: [0, -1/2]}
      - {activation: relu, weights: [[2, -4], [2, -4]], bias: [0, -1/2], repeat: k - 1}
      - weights: [2, -4]
    expect: [error == 0, nodes == 2*k, pieces == 2^k, lipschitz == 2^k]
  - kind: relu-hat
    cells: 2*k
    expect: [pieces <= nodes + 1, sup >= 1/2, l1 >= (1 - (pieces - 1)/2^(k - 1))/4]
  - {kind: relu-hat, cells: 2^k - 1, expect: sup >= 1/2}
  - {kind: relu-hat, cells: 2^k, expect: error == 0}
