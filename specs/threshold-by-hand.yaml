# The proof's own weights. Unit i switches on at (i - 1)*h and adds the target's rise since the
# unit before, so the sum telescopes to the target's value at the last step passed.
title: The staircase, written out
params:
  L: 2
  m: ceil(L/epsilon)
  h: epsilon/L
target: abs(2*x - 0.7)
domain: [0, 1]
epsilon: 0.05
architecture:
  kind: network
  layers:
    - {units: m, activation: step, weights: 1, bias: -(i - 1)*h}
    - weights: "target((j - 1)*h) - (j > 1 ? target((j - 2)*h) : 0)"
expect:
  - nodes == 40
  - near(error, epsilon)   # nothing to spare
