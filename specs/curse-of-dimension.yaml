# Cells of side delta number 1/delta^d. In three variables the error falls only as the cube root
# of the nodes: eight times the network for half the error.
title: The rate is -1/d
target: x[1] + x[2] + x[3]
domain: [0, 1]
dim: 3
norm: L1
sweep: {n: [1, 2, 4]}
architecture: {kind: relu-box, cells: n, margin: 1e-4}
expect:
  - nodes == 13*n^3
  - near(rate, -1/3, 0.05)
---
# In twelve variables, two cells an axis are 4,096 cells and still coarse. Proof by subdivision meets
# the same curse, so the evidence is statistical: wrong with probability under 1e-9.
title: Twelve variables
params: {d: 12}
target: sum(k, 1, d, x[k])/d
domain: [0, 1]
dim: d
norm: L2
architecture: {kind: partition, cells: 2}
expect: near(error, 1/sqrt(48*d), 0.2)
