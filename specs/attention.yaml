# One softmax head is a soft look-up table: the query x attends to the keys near it, and averages
# their values. With enough keys it follows any Lipschitz function.
title: Attention is universal
target: sin(3*x)
domain: [-1, 1]
sweep: {n: [8, 16, 32, 64]}
architecture: {kind: attention, keys: n}
expect:
  - error <= bound
  - rate < -0.9
