# One bump a cell, weighted by the target there, approximates in L1 with three layers.
# The lecture spends epsilon on the cells and again on the margins; verify gives each half.
title: Three ReLU layers in two variables
target: sin(x)*y
domain: {x: [0, 1], y: [0, 1]}
norm: L1
sweep: {epsilon: [0.4, 0.2, 0.1]}
architecture: relu-box
expect:
  - hidden_layers == 2
  - nodes == 9*size^2    # 4d + 1 for each cell
  - size <= ceil(lipschitz/epsilon)
