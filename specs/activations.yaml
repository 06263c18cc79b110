# Both activations are off on the left and on on the right. The ReLU is exactly 0 there, then linear.
title: The ReLU
target: (x + abs(x))/2
domain: [-5, 5]
epsilon: 0
architecture:
  kind: network
  layers: [{activation: relu, weights: 1}, {weights: 1}]
---
# The sigmoid is a soft step. Scaling its input by s leaves an area of 2*ln(2)/s between the two,
# though at 0 they stay 1/2 apart.
title: The sigmoid
target: step(x)
domain: [-5, 5]
norm: L1
measure: lebesgue
sweep: {s: [2, 8, 32]}
architecture:
  kind: network
  layers: [{activation: sigmoid, weights: s}, {weights: 1}]
expect:
  - near(l1, 2*ln(2)/s)
  - near(sup, 1/2)
