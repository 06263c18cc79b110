# The sigmoid bump, sigmoid(x + 1) - sigmoid(x - 1), is no hat. It peaks at 0.46, not 1,
# and is nowhere 0. So a sum of them does not interpolate.
title: The sigmoid bump
target: sinh(1)/(cosh(x) + cosh(1))
domain: [-6, 6]
architecture:
  - kind: network
    layers:
      - {activation: sigmoid, weights: 1, bias: [1, -1]}
      - weights: [1, -1]
    expect: error == 0
  - {kind: formula, formula: 0, expect: "near(error, tanh(1/2))"}
---
# Spaced 2 apart the bumps add up to 1, but only with those beyond the domain. Without them
# the ends stay 27% short, however many bumps there are.
title: Sigmoid bumps fall short at the ends
target: 1
domain: [-1, 1]
sweep: {m: [4, 16]}
architecture:
  kind: formula
  formula: sum(k, -m, m, sigmoid(2*(m*x - k) + 1) - sigmoid(2*(m*x - k) - 1))
expect: near(error, sigmoid(-1))
---
# The kind sigmoid folds the missing bumps into the two at the ends, and converges.
title: Sigmoid networks are universal
target: 1 + sin(2*x)
domain: [0, 2]
sweep: {n: [16, 32, 64]}
architecture: {kind: sigmoid, cells: n}
expect:
  - error <= bound
  - near(rate, -1, 0.05)
