# A universal approximator must come close everywhere, which the bumps do not. ReLU networks
# can: they hold the piecewise linear interpolant on a grid of triangles.
title: ReLU networks are universal in the sup norm
target: exp(-x^2 - y^2)
domain: {x: [-1, 1], y: [-1, 1]}
sweep: {n: [6, 10, 16]}
architecture: {kind: relu-simplex, cells: n}
expect:
  - error <= bound
  - near(rate, -1, 0.15)   # an error of h^2, for 1/h^2 nodes
---
# The definition asks for every continuous target, Lipschitz or not. This one has no constant
# to size the network with, so verify searches. The error on n cells is 1/(4*sqrt(n)).
title: Continuity is enough
target: sqrt(x)
domain: [0, 1]
sweep: {epsilon: [0.11, 0.035, 0.011]}
architecture: relu
expect: nodes == ceil(1/(4*epsilon)^2)
