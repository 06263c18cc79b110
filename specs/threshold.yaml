# A staircase of ceil(L/epsilon) step units follows an L-Lipschitz function on [0, 1].
# Half the error takes twice the nodes.
title: Threshold networks in one variable
target: sin(3*x)
domain: [0, 1]
sweep: {epsilon: [0.1, 0.03, 0.01, 0.003]}
architecture: threshold
expect:
  - nodes == ceil(3/epsilon)
  - hidden_layers == 1
  - near(rate, -1, 0.01)
---
# The proof reads the target at each stair's left end. Its middle is twice as good.
title: Midpoints halve the count
target: sin(3*x)
domain: [0, 1]
epsilon: 0.01
architecture: {kind: threshold, values: midpoint}
expect: nodes == ceil(3/(2*epsilon))
